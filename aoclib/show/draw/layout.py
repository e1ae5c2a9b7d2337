"""What goes where in a picture: the choices that the browser's markup and the still share."""

import re
from collections.abc import Iterable, Iterator, Sequence

from aoclib.record.tracing import Source
from aoclib.show.draw.shapes import BADGES
from aoclib.show.scene import Mark, Reel, Scene, in_use

COORDINATES = re.compile(r"\(-?\d+, -?\d+\)")  # Never broken across lines.
IN_BACKTICKS = re.compile(r"`([^`]+)`")
SOURCE_LINES = 16
SOURCE_COLUMNS = 62  # A longer line is wrapped.


def layers(marks: Sequence[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Marks lie under the letters, so that these stay readable. Only badges lie over them."""
    under = [mark for mark in marks if mark.kind not in BADGES]
    over = [mark for mark in marks if mark.kind in BADGES]
    return under, over


def has_panel(reel: Reel) -> bool:
    """A plain picture has nothing beside its board."""
    return bool(reel.scenes[0].counters) or reel.board.is_large


def board_share(reel: Reel) -> float:
    """The part of the width that the board takes."""
    if not has_panel(reel):
        return 1
    return 0.44 if reel.scenes[0].source and reel.board.is_map else 0.56


def room_for_source(scene: Scene) -> int:
    """How many lines fit under the scene's shelves."""
    return SOURCE_LINES - max(0, len(scene.shelves) - 2) * 3 // 2


def deciding_line(source: Source, lit: frozenset[int]) -> int | None:
    """Of the lines that ran, the one that settled the step: a return, or else the innermost."""
    ran = {n: text for n, text in enumerate(source.lines, start=source.first) if n in lit}

    def weight(number: int) -> tuple[bool, int, int]:
        indent = len(ran[number]) - len(ran[number].lstrip())
        return ran[number].lstrip().startswith("return"), indent, number if indent else -number

    return max(ran, key=weight, default=None)


def excerpt(source: Source, lit: frozenset[int], room: int) -> list[tuple[int, str, str]]:
    """The lines to show: number, text, and "decided", "ran" or "". A long function is cut."""
    deciding = deciding_line(source, lit)
    focus = (deciding or source.first) - source.first
    start = max(0, min(focus // 4 * 4 - 4, len(source.lines) - room))
    lines = enumerate(source.lines[start : start + room], start=source.first + start)
    roles = dict.fromkeys(lit, "ran") | {deciding: "decided"}
    return [(number, text, roles.get(number, "")) for number, text in lines]


def joint_legend(reels: Iterable[Reel]) -> dict[str, str]:
    """One legend for reels that are side by side."""
    meanings: dict[str, list[str]] = {}
    for reel in reels:
        for kind, meaning in reel.legend.items():
            meanings.setdefault(kind, []).append(meaning)
    return {kind: ", or ".join(dict.fromkeys(some)) for kind, some in meanings.items()}


def growing_legend(reels: Sequence[Reel], steps: int) -> Iterator[dict[str, str]]:
    """For each step, only the marks that have been shown, so as to tell nothing ahead of time."""
    meanings, shown = joint_legend(reels), {}
    for step in range(steps):
        for reel in reels:
            scene = reel.scene(step)
            backdrop = () if scene.bare else reel.backdrop
            shown.update(in_use(meanings, [scene], *backdrop))
        yield dict(shown)


def caption(source: Source) -> str:
    return f"in {source.name}" if source.lines else "Python kept no source for this code."
