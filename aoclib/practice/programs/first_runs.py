"""The first runs of a program, which show whether it can be judged and where its answers are."""

import re
from typing import Any, NamedTuple

from aoclib.grid import as_text
from aoclib.practice.examination import real_side, small_grids
from aoclib.practice.exercises import samples
from aoclib.practice.programs import obstacles
from aoclib.practice.programs.answers import Choice, Chooser
from aoclib.practice.programs.columns import Sample
from aoclib.practice.programs.output import part_in_name
from aoclib.practice.programs.program import BUDGET, Program, refuse_to_go_on
from aoclib.practice.programs.project import Ending
from aoclib.practice.programs.workshop import Outcome
from aoclib.practice.trials import CannotJudge

NO_LAST_NEWLINE = Ending(of_file="")


def needs_the_last_newline_gone(program: Program) -> bool:
    """With no file of theirs to go by, an input may end either way."""
    if (program.own and program.own.data) or program.first_outcome().exceeded:
        return False

    def merit(each: Program) -> tuple[int, bool]:
        grid = program.middling_grid
        return len(each.parts_printed(grid)), each.outcome(grid).is_clean

    return merit(program.with_launch(ending=NO_LAST_NEWLINE)) > merit(program)


class FirstRuns(NamedTuple):
    """From small grids to large, with their own input last, or up to one that had to be stopped."""

    program: Program
    grids: list[Any]
    outcomes: list[Outcome]

    @property
    def last(self) -> Outcome:
        return self.outcomes[-1]

    @property
    def has_read(self) -> bool:
        return any(outcome.read_a_file or outcome.read_stdin for outcome in self.outcomes)

    @property
    def clean(self) -> list[tuple[Any, Outcome]]:
        runs = zip(self.grids, self.outcomes, strict=True)
        return [(grid, outcome) for grid, outcome in runs if outcome.is_clean]

    def refuse_what_is_no_verdict(self) -> None:
        """A crash is a verdict only if it came of a grid, and could come of their own input."""
        program, last = self.program, self.last
        for outcome in self.outcomes:
            refuse_to_go_on(outcome)
        if not last.is_clean and (reason := obstacles.unjudged(program, last, self.has_read)):
            raise CannotJudge(reason)
        if self.depends_on_what_is_typed():
            raise CannotJudge(obstacles.ASKS_A_QUESTION)
        if program.own:
            ours = self.outcomes[:-1]
            if last.is_clean and all(outcome.error for outcome in ours):
                raise CannotJudge(obstacles.only_on_its_own(program, ours[-1]))
        elif re.search("assert", last.error, re.IGNORECASE):
            raise CannotJudge(obstacles.only_on_its_own(program, last))
        elif last.error and (side := self.side_that_it_is_right_at()):
            raise CannotJudge(obstacles.only_at_one_size(side, last))

    def depends_on_what_is_typed(self) -> bool:
        """A program that has its grid from a file takes our standard input for a reply."""
        if not (self.last.read_a_file and self.last.read_stdin) or self.last.exceeded:
            return False
        answered = self.program.with_launch(typed=b"1\n" * 20).outcome(self.grids[-1])
        return (
            answered.whole_numbers() != self.last.whole_numbers()
            or answered.error != self.last.error
        )

    def side_that_it_is_right_at(self) -> int | None:
        """Real maps differ in size, and it may be written for that of an input we have not seen."""
        program, puzzle = self.program, self.program.puzzle
        if program.parts_printed(program.middling_grid):
            return None
        grids = [samples.square(puzzle, side) for side in samples.MAKERS[puzzle].real_sides]
        for grid, outcome in zip(grids, program.outcomes(grids), strict=True):
            if outcome.is_clean and program.parts_printed(grid):
                return len(grid)
        return None

    def find_answers(self, wanted: int | None) -> tuple[Choice, bool]:
        """Also gives whether its logs, and the files that it writes, had to be searched."""
        program, clean = self.program, self.clean
        (_, first), (grid, last) = clean[0], clean[-1]
        # Its own answer has been written into it, or kept from an earlier run.
        is_fixed = first.whole_numbers() == last.whole_numbers() and program.parts_printed(grid)
        named, varies = part_in_name(program.command.name), False
        for with_asides in False, True:
            made = [self.sample(grid, outcome, with_asides) for grid, outcome in clean]
            chooser = Chooser(made, wanted, named, self.has_read and not is_fixed)
            choice = chooser.choose()
            if choice.answers or choice.doubts:
                return choice, with_asides
            varies = varies or bool(chooser.varying)
        raise CannotJudge(obstacles.no_answer(program, last, self.has_read, varies, wanted))

    def sample(self, grid: Any, outcome: Outcome, with_asides: bool) -> Sample:
        counts = [as_text(grid).count(symbol) for symbol in self.program.puzzle.symbols]
        answers = self.program.right_answers(grid)
        return Sample(outcome.numbers(with_asides), answers, len(grid), counts)


def first_runs(program: Program) -> FirstRuns:
    """The examination will want these grids again, and so they cost nothing."""
    if program.first_outcome().exceeded:
        return FirstRuns(program, [program.first_grid], [program.first_outcome()])
    puzzle = program.puzzle
    own = program.own.grid if program.own else None
    side = real_side(puzzle, own)
    grids = [*small_grids(puzzle, BUDGET.samples), samples.square(puzzle, side)]
    grids.append(own or samples.square(puzzle, side, seed=1))
    outcomes = []
    for outcome in program.outcomes(grids):
        if outcome.error.startswith("AssertionError") and program.launch.runs_asserts:
            return first_runs(program.with_launch(runs_asserts=False))
        outcomes.append(outcome)
        if outcome.exceeded:
            break
    return FirstRuns(program, grids[: len(outcomes)], outcomes)
