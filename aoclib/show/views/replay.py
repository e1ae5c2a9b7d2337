"""A learner's own code, line by line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from aoclib.common.wording import count
from aoclib.grid import Cell
from aoclib.record.columns import NEVER, Coded, coded, plain
from aoclib.record.learner.steps import LineStep, Positions, Recording, Touch
from aoclib.show.board import Board, written
from aoclib.show.marks import Mark, layers_of, over_time
from aoclib.show.timeline import Chip, Code, Shelf, Timeline
from aoclib.show.views.shelves import clipped
from aoclib.show.views.view import View

COLLECTIONS = 4
VARIABLES = 8
RECENT_READS = 8
MOST_READS = 400  # That are drawn in one step.
BLANK = Shelf("", ())  # Where nothing was seen. A bare name would read as an empty collection.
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

    def timelines(self) -> list[Timeline]:
        board, (steps, run, stops, _) = Board(self.grid, margin=1), self.recording
        board.is_faint = board.is_large
        # A collection gets its row from the start, so that nothing moves when it first fills.
        uses = Counter(name for step in steps for name, held in step.positions.items() if held.size)
        busiest = dict(uses.most_common(COLLECTIONS))
        names = [name for name in uses if name in busiest]  # As they first appear.
        counted = first_with_amounts(names, steps)
        touched = [step_marks(step, board) for step in steps]
        rewritten = over_time(rewritten_frames(steps, board))
        marks = [*self.backdrop, *over_time(with_recent_reads(steps, touched)), *rewritten]
        for index, name in enumerate(names):
            marks += over_time(held_frames(steps, name, index, is_counted=name == counted))
        legend = LEGEND | {f"corner-{index}": f"in {name}" for index, name in enumerate(names)}
        legend["count"] = f"its number in {counted}"
        counters: dict[str, list[int]] = {"reads": list(accumulate(map(reads_in, steps)))}
        if any(step.depth > 1 for step in steps):
            counters["depth"] = [step.depth for step in steps]
        wraps = [mark.since for mark in marks if mark.kind == "wrap"]
        poster = min(wraps, default=len(steps) // 2)
        timeline = Timeline(
            title=f"Replay of {self.name}",
            board=board,
            layers=layers_of(marks),
            letters_until=first_writes(rewritten, board),
            sentences=plain(
                f"{stops.get(k, '')} {s.sentence}".strip() for k, s in enumerate(steps)
            ),
            counters=counters,
            shelves=shelves_of(steps, names),
            code=coded(map(code_of, steps)),
            focus=last_touched(touched),
            numbers_lines=True,
            stressed={step: caption for step, caption in stops.items() if caption},
            steps=steps,
            legend={**self.meanings, **legend},
            rules=[RULES],
            stops=list(stops),
            touching=touching(steps, board),
            work=f"In all: {count(len(steps), 'step')} shown",
            result=run.result,
            poster=len(steps) - 1 if run.error or run.exceeded else poster,
        )
        return [timeline]


def reads_in(step: LineStep) -> int:
    folded = len(step.fold.cells) if step.fold and not step.fold.wrote else 0
    return folded + sum(not touch.wrote for touch in step.touches)


def code_of(step: LineStep) -> Code:
    return Code(step.source, step.fold.lines if step.fold else frozenset([step.line]))


def last_touched(touched: Sequence[list[Mark]]) -> list[Any]:
    """For each step, the cell that was last touched or, before any is, the first."""
    cells = [next((marks[-1].cell for marks in touched if marks), (0, 0))]
    for marks in touched:
        cells.append(marks[-1].cell if marks else cells[-1])
    return cells[1:]


def with_recent_reads(steps: Sequence[LineStep], touched: list[list[Mark]]) -> Iterator[list[Mark]]:
    recent: list[Mark] = []
    for step, now in zip(steps, touched, strict=True):
        yield recent + now
        recent += (mark._replace(kind="recent") for mark in now if mark.kind == "current")
        recent = [] if len(step.touches) > RECENT_READS or step.fold else recent[-RECENT_READS:]


def rewritten_frames(steps: Sequence[LineStep], board: Board) -> Iterator[list[Mark]]:
    """What stands in each cell that has been written to, even if it has been put back."""
    marks: list[Mark] = []
    changed: dict[Cell, str] = {}
    previous: Mapping[Cell, str] = {}
    for step in steps:
        if step.rewritten != previous:
            previous = step.rewritten
            changed = {(row, col): board.text[row][col] for row, col in changed} | dict(previous)
            marks = [Mark("ground", c, colour=board.ground_of(t)) for c, t in changed.items()]
            marks += (Mark("letter", c, label=written(t)) for c, t in changed.items() if written(t))
        yield marks


def first_writes(rewritten: Sequence[Mark], board: Board) -> Any:
    """For each of the board's cells, the step at which its own letter goes."""
    steps = np.full(len(board.cells), NEVER)
    cells = board.index_of([mark.cell for mark in rewritten])
    np.minimum.at(steps, cells, np.array([mark.since for mark in rewritten], int))
    return steps


def held_frames(
    steps: Sequence[LineStep], name: str, index: int, is_counted: bool
) -> Iterator[list[Mark]]:
    """The cells in one collection. A step that changes nothing gives the same list again."""
    marks: list[Mark] = []
    previous = Positions()
    for step in steps:
        if (held := held_in(step, name)) != previous:
            amounts = zip(held.cells, held.amounts if is_counted else (), strict=False)
            marks = [Mark("count", cell, None, short(n)) for cell, n in amounts]
            marks, previous = marks or [Mark(f"corner-{index}", c) for c in held.cells], held
        yield marks


def shelves_of(steps: Sequence[LineStep], names: list[str]) -> list[Coded[Shelf]]:
    shelves = [coded(map(variable_shelf, steps))]
    shelves += [coded(position_shelf(name, step) for step in steps) for name in names]
    if any(step.printed.strip() for step in steps):
        shelves.append(coded(map(printed_shelf, steps)))
    return shelves


def first_with_amounts(names: list[str], steps: Sequence[LineStep]) -> str | None:
    """The first dict of numbers. A cell has room for the number of only one."""
    for name in names:
        if any(held_in(step, name).amounts for step in steps):
            return name
    return None


def step_marks(step: LineStep, board: Board) -> list[Mark]:
    marks = [mark for touch in step.touches for mark in touch_marks(touch, board)]
    if len(marks) > min(max(RECENT_READS + 1, len(board.cells) // 2), MOST_READS):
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
    """A step's variables. Of too many, those that its line names are kept, and the newest."""
    named = re.findall(r"\w+", step.text)
    kept = sorted(step.variables, key=lambda name: name in named)[-VARIABLES:]
    values = [(name, value) for name, value in step.variables.items() if name in kept]
    chips = tuple(Chip(f"{name}={clipped(value, 16)}") for name, value in values)
    return Shelf("values", chips) if chips else BLANK


def printed_shelf(step: LineStep) -> Shelf:
    text = " ⏎ ".join(step.printed.strip().splitlines())
    return Shelf("prints", (Chip(clipped(text, 90)),)) if text else BLANK


def position_shelf(name: str, step: LineStep) -> Shelf:
    if name not in step.positions:
        return BLANK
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
