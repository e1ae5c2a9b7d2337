"""A learner's own function, read by read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from aoclib.record.learner.recorder import LineStep, Replay
from aoclib.record.learner.variables import Positions
from aoclib.record.wording import count
from aoclib.show.scene import Board, Chip, Mark, Reel, Scene, Shelf, Window, in_use
from aoclib.show.views.shelves import cell_chip
from aoclib.show.views.view import View

COLLECTIONS = 4
VARIABLES = 8
RECENT_READS = 8
LEGEND = {
    "current": "read now",
    "recent": "read lately",
    "off": "asked for, off the grid",
    "wrap": "wraps round",
}


@dataclass(frozen=True)
class Replayed(View):
    name: str
    grid: Any
    board: Board
    replay: Replay

    def reels(self) -> list[Reel]:
        steps, run = self.replay
        # A collection gets its row from the start, so that nothing moves when it first fills.
        uses = Counter(name for step in steps for name, held in step.positions.items() if held.size)
        names = [name for name, _ in uses.most_common(COLLECTIONS)]
        scenes = list(self.scenes(names))
        legend = LEGEND | {f"corner-{index}": f"in {name}" for index, name in enumerate(names)}
        wraps = [k for k, scene in enumerate(scenes) if any(m.kind == "wrap" for m in scene.marks)]
        reads = sum(bool(read_marks(step, self.board)) for step in steps)
        reel = Reel(
            title=f"Replay of {self.name}",
            board=self.board,
            scenes=scenes,
            steps=steps,
            legend=in_use(legend, scenes),
            work=f"In all: {count(reads, 'read')} shown",
            result=run.result,
            poster=len(scenes) - 1 if run.error or run.timed_out else [*wraps, len(scenes) // 2][0],
        )
        return [reel]

    def scenes(self, names: list[str]) -> Iterator[Scene]:
        nested = any(step.depth > 1 for step in self.replay.steps)
        window, reads = self.board.window(), 0
        recent: list[Mark] = []
        for step in self.replay.steps:
            if now := read_marks(step, self.board):
                window = self.board.following(window, now[0].cell)
                reads += 1
            yield Scene(
                step.sentence,
                window,
                [*dict.fromkeys(recent), *now, *held_marks(step, names, window)],
                counters={"reads": f"{reads:,}"} | ({"depth": str(step.depth)} if nested else {}),
                shelves=[*variable_shelves(step), *(position_shelf(name, step) for name in names)],
                source=step.source,
                lit=frozenset([step.line]),
            )
            recent += (mark._replace(kind="recent") for mark in now if mark.kind == "current")
            recent = recent[-RECENT_READS:]


def held_marks(step: LineStep, names: list[str], window: Window) -> list[Mark]:
    return [
        Mark(f"corner-{index}", cell)
        for index, name in enumerate(names)
        for cell in dict.fromkeys(step.positions.get(name, Positions((), 0)).cells)
        if window.holds(cell)
    ]


def read_marks(step: LineStep, board: Board) -> list[Mark]:
    if step.read is None:
        return []
    cells, _, asked = step.read
    marks = [Mark("current", cell) for cell in cells]
    if asked is None or (cells and not step.read.wraps):
        return marks
    row, col = asked
    if col is None:
        return [Mark("off", board.extent.nearest((row, col))) for col in range(board.area.cols)]
    outside = board.extent.nearest((row, col))
    return [*marks, Mark("off", outside), *(Mark("wrap", outside, cell) for cell in cells)]


def clipped(value: str, room: int = 12) -> str:
    return value if len(value) <= room else value[: room - 1] + "…"


def variable_shelves(step: LineStep) -> list[Shelf]:
    """Always two rows, so that the panel keeps its height."""
    chips = [Chip(f"{name}={clipped(value)}") for name, value in step.variables.items()][
        -VARIABLES:
    ]
    half = (len(chips) + 1) // 2 if len(chips) > 4 else 4
    return [Shelf("locals", tuple(chips[:half])), Shelf("", tuple(chips[half:]))]


def position_shelf(name: str, step: LineStep) -> Shelf:
    if name not in step.positions:
        return Shelf(name, ())
    cells, size = step.positions[name]
    chips = [cell_chip(cell) for cell in cells[:5]]
    rest = [Chip(f"{size - len(chips):,} more", "gap")] if size > len(chips) else []
    return Shelf(name, (*chips, *rest) if size else (Chip("empty", "gap"),))
