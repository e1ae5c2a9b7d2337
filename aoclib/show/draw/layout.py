"""What goes where in a picture: the choices that the browser's markup and the still share."""

import re
from collections.abc import Sequence

from aoclib.record.columns import NEVER
from aoclib.record.tracing import Source
from aoclib.show.timeline import Code, Timeline

# Never broken across lines. In a template, each number may still have to be filled in.
COORDINATES = re.compile(r"\((-?\d+|\{row\}), (-?\d+|\{col\})\)")
IN_BACKTICKS = re.compile(r"`([^`]+)`")
SOURCE_LINES = 16
SOURCE_COLUMNS = 62  # A longer line is wrapped.


def has_panel(timeline: Timeline) -> bool:
    """Is there anything to show beside the board?"""
    return bool(timeline.counters) or timeline.board.is_large


def board_share(timeline: Timeline) -> float:
    """The part of the width that the board takes."""
    if not has_panel(timeline):
        return 1
    if timeline.board.is_large:
        return 0.58 if timeline.code else 0.66
    is_a_wide_tree = not timeline.board.is_map and timeline.board.area.cols > 6
    return 0.46 if timeline.code and not is_a_wide_tree else 0.56


def room_for_source(timeline: Timeline) -> int:
    """How many lines fit under the shelves."""
    return SOURCE_LINES - max(0, len(timeline.shelves) - 2) * 3 // 2


def deciding_line(source: Source, lit: frozenset[int]) -> int | None:
    """Of the lines that ran, the one that settled the step: a return, or else the innermost."""
    ran = {n: text for n, text in enumerate(source.lines, start=source.first) if n in lit}

    def weight(number: int) -> tuple[bool, int, int]:
        indent = len(ran[number]) - len(ran[number].lstrip())
        return ran[number].lstrip().startswith("return"), indent, number if indent else -number

    return max(ran, key=weight, default=None)


def excerpt(code: Code, room: int) -> list[tuple[int, str, str]]:
    """The lines to show: number, text, and "decided", "ran" or "". A long function is cut."""
    source, lit = code
    deciding = deciding_line(source, lit)
    focus = (deciding or source.first) - source.first
    start = max(0, min(focus // 4 * 4 - 4, len(source.lines) - room))
    lines = enumerate(source.lines[start : start + room], start=source.first + start)
    roles = dict.fromkeys(lit, "ran") | {deciding: "decided"}
    return [(number, text, roles.get(number, "")) for number, text in lines]


def joint_legend(timelines: Sequence[Timeline], step: int = NEVER - 1) -> dict[str, str]:
    """One legend for timelines that are side by side, of the marks that are drawn by `step`."""
    meanings: dict[str, list[str]] = {}
    for timeline in timelines:
        for kind, meaning in timeline.legend.items():
            if timeline.first_step_of(kind) <= step:
                meanings.setdefault(kind, []).append(meaning)
    return {kind: either(list(dict.fromkeys(some))) for kind, some in meanings.items()}


def either(meanings: list[str]) -> str:
    """For example, "visited, near to far, or cheap to dear"."""
    first, *others = meanings
    shared = first.partition(", ")[0] + ", "
    return ", or ".join([first, *(other.removeprefix(shared) for other in others)])


def caption(source: Source) -> str:
    return f"in {source.name}" if source.lines else "Python kept no source for this code."
