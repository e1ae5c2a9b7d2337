"""A program that can be given grids, and each of its answers as a candidate."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aoclib.common.puzzles import Puzzle
from aoclib.grid import as_text
from aoclib.practice.examination import small_grids
from aoclib.practice.exercises import samples
from aoclib.practice.programs import record_script
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.inputs import Input, is_an_input, saved_like
from aoclib.practice.programs.jobs import Job, Outcome
from aoclib.practice.programs.printout import Slot
from aoclib.practice.programs.process import Limits
from aoclib.practice.programs.runner import Runner, running
from aoclib.practice.trials import Arguments, Recorder, cell_count
from aoclib.record.learner.steps import SMALL_GRID, Recording
from aoclib.running.guard import Run
from aoclib.running.limits import MEMORY_LIMIT, SECONDS

SAMPLES = 18  # Small grids like a real input. Each costs a start of the program.
LARGE_GRID_SECONDS, OWN_INPUT_SECONDS = 10, 30
ROOMY = 4 * MEMORY_LIMIT  # For a command, which may start a compiler, and for a recording.


@dataclass(frozen=True)
class Program:
    runner: Runner
    puzzle: Puzzle
    words: tuple[str, ...]
    folder: Path
    own: Input
    inputs: tuple[Path, ...]  # In the copy, these files hold the grid.
    pace: float = 0  # The seconds that their own input took, with any compiling.

    @property
    def command(self) -> Command:
        return self.runner.command

    @property
    def small(self) -> Any:
        return samples.puzzle_like(self.puzzle)[4]

    @property
    def small_grids(self) -> list[Any]:
        return small_grids(self.puzzle, SAMPLES)

    def job(self, grid: Any) -> Job:
        memory = MEMORY_LIMIT if self.command.script else ROOMY
        if grid is self.own.grid:
            data, seconds = self.own.data, float(OWN_INPUT_SECONDS)
            replaced = tuple(file for file in self.inputs if file != self.own.file)
        else:
            data, replaced = saved_like(self.own.data, grid), self.inputs
            is_small = cell_count(grid) <= SMALL_GRID
            seconds = (SECONDS if is_small else LARGE_GRID_SECONDS) + 2 * self.pace
        return Job(self.words, self.folder, data, replaced, Limits(seconds, memory))

    def outcome(self, grid: Any) -> Outcome:
        return self.runner.outcome(self.job(grid))

    def outcomes(self, grids: Sequence[Any], repeat: int = 0) -> Iterator[Outcome]:
        return self.runner.outcomes([replace(self.job(grid), repeat=repeat) for grid in grids])

    def inputs_read(self, outcome: Outcome) -> list[Path]:
        opened = dict.fromkeys(outcome.opened)
        return [file for file in opened if file in self.inputs or is_an_input(file, self.puzzle)]

    def read_a_file(self, outcome: Outcome) -> bool:
        return outcome.read_argument or bool(self.inputs_read(outcome))

    def has_read(self, outcome: Outcome) -> bool:
        return outcome.read_stdin or self.read_a_file(outcome)

    def right_answers(self, grid: Any) -> dict[int, int]:
        part1, part2 = self.puzzle.both_parts(as_text(grid), "")
        return {1: part1, 2: part2}

    def parts_printed(self, grid: Any) -> list[int]:
        """The parts whose right answers are somewhere in what it prints."""
        printed = self.outcome(grid).printout.values
        return [part for part, answer in self.right_answers(grid).items() if answer in printed]

    def record(self, arguments: Arguments) -> Recording | None:
        """Record a run for a replay. That may be long after the check, so it makes a new copy."""
        [grid] = arguments
        script_and_arguments = self.words[self.words.index(str(self.command.script)) :]
        with running(self.command, []) as runner:
            runner.ordinary = self.runner.ordinary
            request, result = runner.scratch / "request", runner.scratch / "recording"
            request.write_bytes(pickle.dumps(as_text(grid).split()))
            words = self.words[0], record_script.__file__, str(request), str(result)
            job = replace(self.job(grid), limits=Limits(OWN_INPUT_SECONDS, ROOMY))
            runner.outcome(replace(job, words=(*words, *script_and_arguments)))
            return pickle.loads(result.read_bytes()) if result.exists() else None


@dataclass(frozen=True)
class ProgramPart:
    """One of a program's answers. With no `slot`, it can only be seen to crash."""

    program: Program
    slot: Slot | None = None

    shrinking = 20
    parameters = None

    @property
    def name(self) -> str:
        """What a sentence calls it: its command, if that is short."""
        name = self.program.command.name
        return name if len(name.split()) <= 2 else "your program"

    @property
    def recorder(self) -> Recorder | None:
        return self.program.record if self.program.command.script else None

    def runs(self, calls: Sequence[Arguments]) -> Iterator[Run | None]:
        for outcome in self.program.outcomes([grid for (grid,) in calls]):
            if not outcome.is_clean:
                yield outcome.as_run  # Whatever it had printed by then.
            elif self.slot is None:
                yield None
            else:
                value = outcome.printout.value(self.slot)
                yield None if value is None else Run(value)
