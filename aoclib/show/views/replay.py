"""A learner's own code, line by line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from aoclib.grid import Cell
from aoclib.record.learner.steps import LineStep, Positions, Recording, Touch
from aoclib.show.scene import Board, Chip, Mark, Reel, Scene, Shelf, Window, in_use
from aoclib.show.views.shelves import clipped
from aoclib.show.views.view import View
from aoclib.wording import count

COLLECTIONS = 4
VARIABLES = 8
RECENT_READS = 8
RULES = (
    "This is a recording of some code at work on the grid. Each step is one of its lines, with the "
    "cells that the line read or wrote and the values that the variables then had."
)
LEGEND = {
    "current": "read now",
    "recent": "read lately",
    "written": "written",
    "off": "asked for, off the grid",
    "wrap": "wraps round",
}


@dataclass(frozen=True)
class Replayed(View):
    name: str
    grid: Any
    recording: Recording
    backdrop: Sequence[Mark] = ()  # What a check found wrong, and what those marks mean.
    meanings: Mapping[str, str] = field(default_factory=dict)

    def reels(self) -> list[Reel]:
        board, (steps, run, stops) = Board(self.grid, margin=1), self.recording
        # A collection gets its row from the start, so that nothing moves when it first fills.
        uses = Counter(name for step in steps for name, held in step.positions.items() if held.size)
        busiest = dict(uses.most_common(COLLECTIONS))
        names = [name for name in uses if name in busiest]  # As they first appear.
        counted = first_with_amounts(names, steps)
        scenes = list(self.scenes(board, names, counted))
        legend = LEGEND | {f"corner-{index}": f"in {name}" for index, name in enumerate(names)}
        legend["count"] = f"its number in {counted}"
        wraps = [k for k, scene in enumerate(scenes) if any(m.kind == "wrap" for m in scene.marks)]
        poster = wraps[0] if wraps else len(scenes) // 2
        reel = Reel(
            title=f"Replay of {self.name}",
            board=board,
            scenes=scenes,
            steps=steps,
            legend={**self.meanings, **in_use(legend, scenes)},
            rules=[RULES],
            stops=list(stops),
            touching=touching(steps, board),
            backdrop=self.backdrop,
            work=f"In all: {count(len(steps), 'step')} shown",
            result=run.result,
            poster=len(scenes) - 1 if run.error or run.exceeded else poster,
        )
        return [reel]

    def scenes(self, board: Board, names: list[str], counted: str | None) -> Iterator[Scene]:
        steps = self.recording.steps
        is_nested = any(step.depth > 1 for step in steps)
        prints = any(step.printed.strip() for step in steps)
        window, reads = board.window(), 0
        recent: list[Mark] = []
        for number, step in enumerate(steps):
            caption = self.recording.stops.get(number, "")
            now = step_marks(step, board)
            if now:
                window = board.following(window, now[-1].cell)
            near = window.grown(1)
            marks = [mark for mark in dict.fromkeys(recent + now) if near.holds(mark.cell)]
            for index, name in enumerate(names):
                held = held_in(step, name)
                amounts = held.amounts if name == counted else ()
                marks += held_marks(held.cells, amounts, index, window)
            if step.fold and not step.fold.wrote:
                reads += len(step.fold.cells)
            reads += sum(not touch.wrote for touch in step.touches)
            counters = {"reads": f"{reads:,}"}
            if is_nested:
                counters["depth"] = str(step.depth)
            shelves = [variable_shelf(step), *(position_shelf(name, step) for name in names)]
            yield Scene(
                f"{caption} {step.sentence}".strip(),
                window,
                marks,
                counters=counters,
                shelves=[*shelves, printed_shelf(step)] if prints else shelves,
                source=step.source,
                lit=step.fold.lines if step.fold else frozenset([step.line]),
                rewritten=tuple(pair for pair in step.rewritten.items() if window.holds(pair[0])),
                stressed=caption,
                numbers_lines=True,
            )
            recent += (mark._replace(kind="recent") for mark in now if mark.kind == "current")
            recent = [] if len(step.touches) > RECENT_READS or step.fold else recent[-RECENT_READS:]


def first_with_amounts(names: list[str], steps: Sequence[LineStep]) -> str | None:
    """A cell has room for the number of just one collection."""
    for name in names:
        if any(held_in(step, name).amounts for step in steps):
            return name
    return None


def step_marks(step: LineStep, board: Board) -> list[Mark]:
    marks = [mark for touch in step.touches for mark in touch_marks(touch, board)]
    if len(marks) > max(RECENT_READS + 1, board.area.rows * board.area.cols // 2):
        return [mark for mark in marks if mark.kind != "current"]  # It would hide the grid.
    return marks


def touching(steps: Sequence[LineStep], board: Board) -> dict[Cell, list[int]]:
    """The steps that touch each cell, also in the margin. A fold counts if no other step does."""
    shown, folded = defaultdict(list), defaultdict(list)
    for number, step in enumerate(steps):
        for cell in dict.fromkeys(map(board.extent.nearest, step.cells)):
            shown[cell].append(number)
        if step.fold and not board.is_large:
            for cell in step.fold.cells:
                folded[cell].append(number)
    return folded | shown


def held_in(step: LineStep, name: str) -> Positions:
    return step.positions.get(name, Positions())


@lru_cache(maxsize=8)
def held_marks(
    cells: tuple[Cell, ...], amounts: tuple[int, ...], index: int, window: Window
) -> list[Mark]:
    marks = [Mark("count", cell, None, short(n)) for cell, n in zip(cells, amounts, strict=False)]
    marks = marks or [Mark(f"corner-{index}", cell) for cell in dict.fromkeys(cells)]
    return [mark for mark in marks if window.holds(mark.cell)]


def short(number: int) -> str:
    return str(number) if abs(number) < 10_000 else "many"


def touch_marks(touch: Touch, board: Board) -> list[Mark]:
    marks = [Mark("written" if touch.wrote else "current", touch.cell)] if touch.cell else []
    if touch.asked is None:
        return marks
    row, col = touch.asked
    if col is None:
        return [Mark("off", board.extent.nearest((row, col))) for col in range(board.area.cols)]
    outside = board.extent.nearest((row, col))
    return [*marks, Mark("off", outside), *(Mark("wrap", outside, m.cell) for m in marks)]


def variable_shelf(step: LineStep) -> Shelf:
    """If there are too many, those that the line names, and then the newest."""
    named = re.findall(r"\w+", step.text)
    kept = sorted(step.variables, key=lambda name: name in named)[-VARIABLES:]
    values = [(name, value) for name, value in step.variables.items() if name in kept]
    return Shelf("values", tuple(Chip(f"{name}={clipped(value, 16)}") for name, value in values))


def printed_shelf(step: LineStep) -> Shelf:
    text = " ⏎ ".join(step.printed.strip().splitlines())
    return Shelf("prints", (Chip(clipped(text, 90)),) if text else ())


def position_shelf(name: str, step: LineStep) -> Shelf:
    if name not in step.positions:
        return Shelf(name, ())
    held = step.positions[name]
    if not held.size:
        return Shelf(name, (Chip("empty", "gap"),))
    labels = [clipped(label, 20) for label in held.labels]
    if held.amounts:
        labels = [f"{label}: {short(n)}" for label, n in zip(labels, held.amounts, strict=False)]
    chips = [Chip(label) for label in labels]
    if held.size > len(chips):
        chips.append(Chip(f"{held.size - len(chips):,} more", "gap"))
    return Shelf(name, tuple(chips))
