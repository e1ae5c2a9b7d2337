"""Run a program on its own input, and so find out how to hand it another grid."""

import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aoclib.common.puzzles import Puzzle
from aoclib.grid import GridError
from aoclib.practice.exercises import samples
from aoclib.practice.programs.command import GRID_FILE
from aoclib.practice.programs.inputs import (
    Input,
    input_in,
    is_an_input,
    name_for,
    saved,
    saved_like,
)
from aoclib.practice.programs.jobs import Outcome
from aoclib.practice.programs.program import Program
from aoclib.practice.programs.runner import Runner
from aoclib.practice.trials import CannotJudge

HEAD_START = 1  # Seconds that a script's own input has, before a small grid is tried beside it.


def hand_over(
    runner: Runner, puzzle: Puzzle, given: Input | None, reads: Path | None
) -> tuple[Program, Outcome]:
    """The program, ready for any grid, and the outcome of its ordinary run."""
    command, named = runner.command, [reads] if reads else []
    near = [file for file in runner.inputs if file == reads or command.is_near(file)]
    # Which input is theirs shows only in the first run, so until then it is the nearest.
    guess = given or next(whole_inputs(near, puzzle), None)
    own = guess or stand_in_of(puzzle, samples.MAKERS[puzzle].real_sides[-1])
    inputs = (*named, *runner.inputs) if given else tuple(named)
    as_given = Program(runner, puzzle, command.words, command.folders[0], own, inputs)
    program, first = way_that_reaches_it(as_given)

    read = program.inputs_read(first)
    theirs = [file for file in read if is_an_input(file, puzzle)]
    if given:  # If it came as a grid, a file that holds it shows how it is saved.
        holders = [each for each in whole_inputs(theirs, puzzle) if each.grid == given.grid]
        own = holders[0] if holders and not given.file else given
    elif theirs:
        own = whole_input(max(theirs, key=lambda file: file.stat().st_size), puzzle)
    elif near and not guess and not read:
        own = whole_input(near[0], puzzle)  # It is damaged, and this says how.

    if first.exceeded or not read:  # Any of them may be the one that it reads.
        read = [*program.inputs, *runner.inputs, *read]
    pace = 0 if first.exceeded else first.seconds
    program = replace(program, own=own, inputs=tuple(dict.fromkeys(read)), pace=pace)
    if not own.file and not first.exceeded:
        program = with_the_best_stand_in(program)
    return program, first


def stand_in_of(puzzle: Puzzle, side: int) -> Input:
    grid = samples.square(puzzle, side, seed=2)
    return Input("a full-size grid of ours", grid, saved(grid), is_theirs=False)


def whole_input(file: Path, puzzle: Puzzle) -> Input:
    try:
        return input_in(name_for(file), puzzle)
    except GridError as error:
        raise CannotJudge(f"What I took for its input is no whole grid.\n{error}") from None


def whole_inputs(files: Iterable[Path], puzzle: Puzzle) -> Iterator[Input]:
    for file in files:
        with suppress(CannotJudge):
            yield whole_input(file, puzzle)


def way_that_reaches_it(as_given: Program) -> tuple[Program, Outcome]:
    """The first way of running the program in which it reads its input, or else as given."""
    for program in ways(as_given):
        outcome = ordinary_run(program)
        # A program may open another file after it has looked at its standard input.
        took_stdin = outcome.read_stdin and not outcome.error
        if program.read_a_file(outcome) or took_stdin or outcome.exceeded:
            return program, outcome
    return as_given, ordinary_run(as_given)


def ways(as_given: Program) -> Iterator[Program]:
    yield as_given
    command, outcome = as_given.command, as_given.outcome(as_given.own.grid)
    for folder in command.folders[1:]:
        yield replace(as_given, folder=folder)
    if command.script:
        option = re.findall(r"arguments are required: (-[\w-]+)", outcome.error)
        yield replace(as_given, words=(*as_given.words, *option, GRID_FILE))
    # Python shows which file it wants, though that is missing or holds only an example.
    missing = [file for file in outcome.opened if not os.path.lexists(file)]
    others = set(command.project.files) - {command.script}
    present = [file for file in outcome.opened if file in others]
    if missing:
        yield replace(as_given, inputs=(*as_given.inputs, missing[-1]))
    if present and not outcome.read_stdin:
        whole_input(present[-1], as_given.puzzle)  # One that is damaged is named, and not replaced.
        yield replace(as_given, inputs=(*as_given.inputs, present[-1]))


def ordinary_run(program: Program) -> Outcome:
    """Run it on its own input. A script that cannot finish even a small grid is stopped early."""
    runner, job = program.runner, program.job(program.own.grid)
    before, own_run = program.command.stamps(), runner.start(job)
    if program.command.script and wait([own_run], HEAD_START).not_done:
        small = replace(program, inputs=(*program.inputs, *runner.inputs)).outcome(program.small)
        if small.exceeded and not own_run.done():
            return small
    outcome = runner.outcome(job)
    runner.ordinary = None if outcome.exceeded else job
    if changes := before ^ program.command.stamps():
        raise CannotJudge(
            f"While it ran on {program.own.name}, {name_for(min(file for file, _ in changes))} "
            "changed in your real project, so I went no further.\nIf your program writes that by "
            "its full path, give it a path relative to the program, and check again."
        )
    return outcome


def with_the_best_stand_in(program: Program) -> Program:
    """With no input file of theirs, choose the size and the ending that the program takes."""

    def merit(option: Program) -> tuple[int, bool]:
        return len(option.parts_printed(option.own.grid)), option.outcome(option.own.grid).is_clean

    own = program.own
    no_newline = own._replace(data=saved(own.grid, end_of_file=""))
    program = max([program, replace(program, own=no_newline)], key=merit)
    if not own.is_theirs and not program.parts_printed(own.grid):
        sides = samples.MAKERS[program.puzzle].real_sides[:-1]
        grids = [stand_in_of(program.puzzle, side).grid for side in sides]
        for grid, _ in zip(grids, program.outcomes(grids), strict=True):
            if program.parts_printed(grid):
                data = saved_like(program.own.data, grid)
                return replace(program, own=own._replace(grid=grid, data=data))
    return program
