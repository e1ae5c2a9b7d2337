"""Hand a grid to a program so that it reads it: first as it is, and then by what it asked for."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aoclib.practice.programs.command import GRID_FILE
from aoclib.practice.programs.program import Program
from aoclib.practice.programs.project import (
    Input,
    ending_of,
    grid_in,
    input_in,
    is_repository,
    real_inputs,
)
from aoclib.practice.programs.workshop import Launch, Workshop
from aoclib.puzzles import Puzzle

MISSING_FILES = 3  # A script may ask for an example or two before its input.
SETTINGS_AND_CACHES = ".json", ".toml", ".ini", ".cfg", ".yaml", ".pkl", ".pickle"


def hand_over(workshop: Workshop, puzzle: Puzzle, own: Input | None, reads: Path | None) -> Program:
    """If no way is seen to reach it, this is the program as it was given."""
    command = workshop.command
    inputs = real_inputs(command.project.files, puzzle)
    if reads:
        inputs.insert(0, reads)
    launch = Launch(tuple(command.words), command.folders[0], tuple(inputs))
    program = first_way_that_reaches_it(Program(workshop, puzzle, launch))
    if not own:
        own = own_input(program)
    elif not own.data:
        # It came as a grid. If a file of theirs holds that grid, we also know how it is saved.
        found = own_input(program)
        if found and found.grid == own.grid:
            own = found
    program = replace(program, own=own, start_up=program.first_outcome().seconds)
    return program.with_launch(ending=ending_of(own.data)) if own and own.data else program


def first_way_that_reaches_it(as_given: Program) -> Program:
    for way in ways(as_given):
        program = past_its_asserts(way)
        if is_reached(program):
            return program
    return past_its_asserts(as_given)


def past_its_asserts(program: Program) -> Program:
    """An assert may be about one input, or stop a bug before it can be seen and described."""
    if program.first_outcome().error.startswith("AssertionError"):
        return program.with_launch(runs_asserts=False)
    return program


def is_reached(program: Program) -> bool:
    first = program.first_outcome()
    if first.read_a_file or first.exceeded:
        return True
    if first.error:
        return False  # A program may open another file after it has looked at its standard input.
    return first.whole_numbers() != program.outcome(program.middling_grid).whole_numbers()


def ways(as_given: Program) -> Iterator[Program]:
    yield as_given
    command, puzzle, launch = as_given.command, as_given.puzzle, as_given.launch
    first = past_its_asserts(as_given).first_outcome()
    if by_full_path := real_inputs(first.opened_outside, puzzle):
        yield as_given.with_launch(redirected=tuple(by_full_path))
    for folder in command.folders[1:]:
        yield as_given.with_launch(folder=folder)
    if command.script:
        option = re.findall(r"arguments are required: (-[\w-]+)", first.error)
        yield as_given.with_launch(words=(*launch.words, *option, GRID_FILE))
    # A Python program with no real input beside it still shows which file it wants.
    program = as_given
    for _ in range(MISSING_FILES):
        outcome = past_its_asserts(program).first_outcome()
        wanted = [file for file in outcome.opened if could_be_the_input(file, puzzle)]
        if not wanted:
            return
        if wanted[-1] in outcome.opened_outside:
            program = program.with_launch(redirected=(*program.launch.redirected, wanted[-1]))
        else:
            program = program.with_launch(inputs=(*program.launch.inputs, wanted[-1]))
        yield program


def could_be_the_input(file: Path, puzzle: Puzzle) -> bool:
    if os.path.lexists(file):
        return grid_in(file, puzzle) is not None
    is_pythons_own = file.name.startswith("<")  # It looks for "<string>" to print a traceback.
    return not is_pythons_own and file.suffix not in SETTINGS_AND_CACHES


def own_input(program: Program) -> Input | None:
    """The largest that it read or, if it is given the grid in another way, that is near it."""
    files = [*program.launch.redirected, *program.first_outcome().read]
    if not files:
        root, folders = program.command.project.root, program.command.folders
        near = [root] if is_repository(root) else folders
        files = [f for f in program.launch.inputs if any(map(f.is_relative_to, near))]
    grids = {file: grid for file in files if (grid := grid_in(file, program.puzzle))}
    if not grids:
        return None
    largest = max(grids, key=lambda file: len(grids[file]))
    return input_in(largest, program.puzzle)._replace(name=name_for(largest))


def name_for(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
