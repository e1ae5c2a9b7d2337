"""Run a program on a few grids of one size, and again if need be, to find its answers."""

from functools import partial
from statistics import StatisticsError, correlation
from typing import Any

from aoclib.practice.examination import real_side
from aoclib.practice.exercises import samples
from aoclib.practice.programs import refusals
from aoclib.practice.programs.answers import Choice, choose
from aoclib.practice.programs.columns import PARTS, Column, Sample, columns_of
from aoclib.practice.programs.printout import parts_in, with_marks
from aoclib.practice.programs.program import Program
from aoclib.practice.trials import CannotJudge

# A clock that shows only a few ticks may show the same twice, so such a number is tried more.
FEW_TICKS, REPEATS = 100, 3


def grids_to_compare(program: Program, is_slow: bool) -> list[Any]:
    """Their input and two of its size or, for a program too slow for those, smaller ones."""
    puzzle, own = program.puzzle, program.own
    ours = [samples.square(puzzle, real_side(puzzle, own.grid), seed) for seed in (0, 1)]
    outcomes = [] if is_slow else list(program.outcomes([program.small, *ours]))
    if is_slow or any(outcome.exceeded for outcome in outcomes[1:]):
        return [samples.square(puzzle, samples.MIDDLING_SIDE, seed) for seed in (0, 1, 2)]
    # It may assert its own answer, in a way that cannot be switched off.
    refuses_ours = own.is_theirs and all(outcome.error for outcome in outcomes)
    return [own.grid] if refuses_ours else [own.grid, *ours]


def parts_named(program: Program, grid: Any) -> dict[int, str]:
    """The parts that the command or its output speaks of, each with the text that does."""
    alike = program.outcome(grid).printout.lines.values()
    texts = [program.command.name, *(lines[-1].text for lines in alike if len(lines) <= 2)]
    return {part: text for text in texts for part in parts_in(with_marks(text))}


def likelier_part(program: Program, column: Column) -> int:
    """For a number that is right for neither part, the part that it correlates with."""
    grids, values, answers = program.small_grids, [], []
    for grid, outcome in zip(grids, program.outcomes(grids), strict=True):
        if outcome.exceeded:
            break
        if (value := outcome.printout.value(column.slot)) is not None:
            values.append(value)
            answers.append(program.right_answers(grid))

    def likeness(part: int) -> float:
        try:
            return correlation(values, [right[part] for right in answers])
        except StatisticsError:  # It gives no answers on small grids, or always the same.
            return -abs(column.value - program.right_answers(program.own.grid)[part])

    return max(PARTS, key=likeness)


def find_answers(program: Program, grids: list[Any], wanted: int | None) -> Choice:
    puzzle, named = program.puzzle, parts_named(program, grids[0])
    made = [Sample([], program.right_answers(grid)) for grid in grids]
    half = program.outcome(samples.square(puzzle, max(len(grids[-1]) // 2, samples.LEAST_SIDE)))
    for repeat in range(1 + REPEATS):
        for sample, outcome in zip(made, program.outcomes(grids, repeat), strict=True):
            sample.runs.append(outcome.printout)
        columns = list(columns_of(made, [half.printout] if half.is_clean else []))
        choice = choose(columns, named, wanted, partial(likelier_part, program))
        if all(repeat and column.value > FEW_TICKS for column in choice.unsure):
            break
    if not any(column.is_candidate for column in columns):
        # If it is right there, their own answer was written into it or kept from an earlier run.
        first = program.outcome(grids[0])
        if not choice.answers or not program.has_read(first) or program.parts_printed(grids[0]):
            raise CannotJudge(refusals.nothing_changes(program, first))
    return choice
