"""Which of a learner's files hold a puzzle input, and how to save a grid of ours like theirs."""

import codecs
import re
from pathlib import Path
from typing import Any, NamedTuple

from bs4.dammit import EncodingDetector

from aoclib.common.files import decode, home_path
from aoclib.common.puzzles import Puzzle
from aoclib.grid import FilePath, as_text
from aoclib.practice.exercises.samples import REAL_FROM, REAL_UP_TO

LARGEST_INPUT = 3 * REAL_UP_TO**2  # In bytes.
DAMAGED_LINES = 2  # A file with more that are no rows is something else, such as a program.
AROUND_CELLS = b"\t \0" + codecs.BOM_UTF8 + codecs.BOM_UTF16


class Input(NamedTuple):
    """A learner's own input, or a grid of ours that stands in for it."""

    name: str  # For a report.
    grid: Any
    data: bytes  # As it is saved.
    file: Path | None = None
    is_theirs: bool = True


def input_in(path: FilePath, puzzle: Puzzle) -> Input:
    """The input in a file. For a damaged one, this raises the reader's GridError."""
    grid, file = puzzle.solver.load(path), home_path(path)
    return Input(str(path), grid, file.read_bytes(), file.resolve())


def name_for(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def is_an_input(file: Path, puzzle: Puzzle) -> bool:
    """Does it hold a grid of this day, perhaps damaged, that is too large to be an example?"""
    try:
        if not file.is_file() or file.stat().st_size > LARGEST_INPUT:
            return False
        lines = file.read_bytes().translate(None, AROUND_CELLS).split()
    except OSError:
        return False
    row = re.compile(f"[{puzzle.symbols}.]{{{REAL_FROM},}}".encode())
    rows = sum(bool(row.fullmatch(line)) for line in lines)
    return rows >= REAL_FROM and len(lines) - rows <= DAMAGED_LINES


def saved(grid: Any, end_of_file: str = "\n", end_of_line: str = "\n") -> bytes:
    return (end_of_line.join(as_text(grid).split()) + end_of_file).encode()


def saved_like(theirs: bytes, grid: Any) -> bytes:
    """A grid as bytes, with the line ends, byte-order mark and encoding of their own file."""
    text = decode(theirs)
    data = saved(grid, text[len(text.rstrip()) :], "\r\n" if "\r\n" in text else "\n")
    _, encoding = EncodingDetector.strip_byte_order_mark(theirs)
    return f"\ufeff{data.decode()}".encode(encoding) if encoding else data
