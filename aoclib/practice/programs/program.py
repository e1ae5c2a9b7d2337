"""A program that can be given grids, and each of its answers as a candidate."""

import pickle
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aoclib.grid import as_text
from aoclib.practice.exercises import samples
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.output import Slot
from aoclib.practice.programs.process import Limits
from aoclib.practice.programs.project import Input
from aoclib.practice.programs.workshop import HERE, Launch, Outcome, Workshop
from aoclib.practice.trials import Arguments, Budget, CannotJudge, Recorder
from aoclib.puzzles import Puzzle
from aoclib.record.learner.steps import SMALL_GRID, Recording
from aoclib.running.guard import Run
from aoclib.running.limits import MEMORY_LIMIT, SECONDS

LARGE_GRID_SECONDS, OWN_INPUT_SECONDS = 10, 30
COMPILING = Limits(seconds=15, memory=4 * MEMORY_LIMIT)  # Until a run has shown what it takes.
RECORDING = Limits(seconds=30, memory=4 * MEMORY_LIMIT)
BUDGET = Budget(samples=18, unusual=2, any_shape=0, shrinking=20)


@dataclass(frozen=True)
class Program:
    workshop: Workshop
    puzzle: Puzzle
    launch: Launch
    own: Input | None = None
    start_up: float | None = None  # The seconds that it takes on a small grid.

    @property
    def command(self) -> Command:
        return self.workshop.command

    @property
    def first_grid(self) -> Any:
        return samples.puzzle_like(self.puzzle)[4]

    @property
    def middling_grid(self) -> Any:
        """Its answers differ from those of the first."""
        return samples.square(self.puzzle, samples.MIDDLING_SIDE)

    def with_launch(self, **changes: Any) -> "Program":
        return replace(self, launch=replace(self.launch, **changes))

    def limits(self, grid: Any) -> Limits:
        seconds = SECONDS if len(grid) * len(grid[0]) <= SMALL_GRID else LARGE_GRID_SECONDS
        if self.own and grid is self.own.grid:
            seconds = OWN_INPUT_SECONDS
        if not self.command.may_compile:
            return Limits(seconds, MEMORY_LIMIT)
        if self.start_up is None:
            return COMPILING
        return Limits(seconds + 3 * self.start_up, COMPILING.memory)

    def data_for(self, grid: Any) -> bytes:
        """Their own input goes over byte for byte."""
        if self.own and self.own.data and grid is self.own.grid:
            return self.own.data
        return self.launch.ending.saved(grid)

    def outcome(self, grid: Any) -> Outcome:
        return self.workshop.outcome(self.launch, self.data_for(grid), self.limits(grid))

    def first_outcome(self) -> Outcome:
        """On a small grid, which shows an endless loop soonest."""
        return self.outcome(self.first_grid)

    def outcomes(self, grids: Sequence[Any]) -> Iterator[Outcome]:
        """In order, though they are run side by side."""
        self.workshop.drop_waiting()
        for grid in grids:
            self.workshop.start(self.launch, self.data_for(grid), self.limits(grid))
        return map(self.outcome, grids)

    def right_answers(self, grid: Any) -> dict[int, int]:
        part1, part2 = self.puzzle.both_parts(as_text(grid), "")
        return {1: part1, 2: part2}

    def parts_printed(self, grid: Any) -> list[int]:
        """The parts whose right answers are somewhere in what it prints."""
        printed = self.outcome(grid).whole_numbers()
        return [part for part, answer in self.right_answers(grid).items() if answer in printed]

    def record(self, arguments: Arguments) -> Recording | None:
        """This may be long after the check, so it makes a copy of its own."""
        [grid] = arguments
        python, *script_and_arguments = self.launch.words
        with Workshop(self.command) as workshop:
            request, result = workshop.scratch / "request", workshop.scratch / "recording"
            request.write_bytes(pickle.dumps(as_text(grid).split()))
            recording = [python, str(HERE / "record_script.py"), str(request), str(result)]
            launch = replace(self.launch, words=(*recording, *script_and_arguments))
            workshop.outcome(launch, self.data_for(grid), RECORDING)
            return pickle.loads(result.read_bytes()) if result.exists() else None


@dataclass(frozen=True)
class ProgramPart:
    """One of a program's answers. With no `slot`, it can only be seen to crash."""

    program: Program
    slot: Slot | None
    with_asides: bool = False

    budget = BUDGET
    parameters = None

    @property
    def name(self) -> str:
        """A long command would not read well in a sentence."""
        name = self.program.command.name
        return name if len(name.split()) <= 2 else "your program"

    @property
    def recorder(self) -> Recorder | None:
        return self.program.record if self.program.command.script else None

    def runs(self, calls: Sequence[Arguments]) -> Iterator[Run | None]:
        for outcome in self.program.outcomes([grid for (grid,) in calls]):
            refuse_to_go_on(outcome)
            if not outcome.is_clean:
                yield outcome.as_run  # Whatever it had printed by then.
            elif self.slot and (printed := outcome.numbers(self.with_asides).get(self.slot)):
                yield Run(printed.value)
            else:
                yield None


def refuse_to_go_on(outcome: Outcome) -> None:
    """For the ends that say nothing of whether its answers are right."""
    if outcome.would_change:
        raise CannotJudge(
            f"It was stopped before it could change {outcome.would_change}, which is outside the "
            "copy that it runs in. Give that file a path relative to the program, and check again."
        )
    if outcome.exceeded == "waiting" and re.search(r"\bsleep\(", outcome.line):
        raise CannotJudge(
            f"It was stopped after {SECONDS:g} seconds of sleep. Take that line out, and check "
            f"again: {outcome.line}"
        )
