"""Which of a learner's files a program may need, and which of them hold a puzzle input."""

import codecs
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bs4.dammit import EncodingDetector

from aoclib.files import decode, home_path
from aoclib.grid import FilePath, GridError, as_text
from aoclib.practice.exercises.samples import REAL_FROM, REAL_UP_TO
from aoclib.puzzles import Puzzle

LEVELS_UP = 3  # How far a project reaches above its program, if it is not a repository.
MOST_FILES = 2000  # Folders count too.
MOST_BYTES = 100_000_000
LARGE_FILE = 1_000_000  # These wait until all the small ones have had their turn.
LARGEST_INPUT = 3 * REAL_UP_TO**2  # In bytes.
AROUND_CELLS = b"\r\n\t \0" + codecs.BOM_UTF8 + codecs.BOM_UTF16


class Project(NamedTuple):
    """Everything in it is listed nearest first."""

    root: Path
    folders: list[Path]
    files: list[Path]
    is_whole: bool  # False if a bound was reached.


def is_crowded(folder: Path) -> bool:
    """Does it hold all sorts of things, like a home or a downloads folder?"""
    home, temporary = Path.home().resolve(), Path(tempfile.gettempdir()).resolve()
    usual = [home / name for name in ("Desktop", "Documents", "Downloads")]
    return folder in [*usual, home, *home.parents, temporary, *temporary.parents]


def is_repository(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (".git", ".hg", ".jj"))


def root_above(start: Path) -> Path:
    way_up = [start]
    for folder in start.parents:
        if is_crowded(folder) or is_crowded(start):
            break
        way_up.append(folder)
    for folder in way_up:
        if is_repository(folder):
            return folder
    return way_up[min(LEVELS_UP, len(way_up) - 1)]


def is_for_tools(folder: Path) -> bool:
    """Such as .git or a virtual environment. In the copy it is there, but empty."""
    is_hidden = folder.name.startswith(".") and folder.name not in (".cargo", ".mvn")
    return is_hidden or folder.name == "__pycache__" or os.path.lexists(folder / "pyvenv.cfg")


def entries_in(folder: Path) -> Iterator[tuple[Path, int | None]]:
    """Each file with its size, and each folder with None. A link is taken for what it leads to."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir():
                    yield Path(entry.path), None
                elif entry.is_file():
                    yield Path(entry.path), entry.stat().st_size


def smallest_first(entry: tuple[Path, int | None]) -> tuple[int, Path]:
    path, size = entry
    return size or 0, path


def survey(starts: list[Path], named: Iterable[Path]) -> Project:
    """A breadth-first search of the folders, out from `starts`. `named` files are always taken."""
    roots = [root_above(start) for start in starts]
    folders: list[Path] = []
    sizes = dict.fromkeys(named, 0)
    queue, seen = deque(starts), set()
    while queue and len(folders) + len(sizes) < MOST_FILES:
        folder = queue.popleft()
        # A link may lead back to a folder that holds it.
        if folder in seen or (folder.is_symlink() and folder.is_relative_to(folder.resolve())):
            continue
        seen.add(folder)
        folders.append(folder)
        if folder in starts or folder in roots or not is_for_tools(folder):
            for path, size in sorted(entries_in(folder), key=smallest_first):
                if size is not None:
                    sizes.setdefault(path, size)
                elif not is_crowded(folder):
                    queue.append(path)
        if any(folder.parent.is_relative_to(root) for root in roots):
            queue.append(folder.parent)
    files: list[Path] = []
    room = MOST_BYTES
    for file in sorted(sizes, key=lambda file: sizes[file] > LARGE_FILE):
        if sizes[file] <= room and len(files) < MOST_FILES:
            files.append(file)
            room -= sizes[file]
    return Project(roots[0], folders, files, is_whole=not queue and len(files) == len(sizes))


def grid_in(file: Path, puzzle: Puzzle) -> Any:
    """The grid of this day that a file holds, or None."""
    try:
        if not file.is_file() or file.stat().st_size > LARGEST_INPUT:
            return None
        # Most files give themselves away at once, and need not be decoded.
        cells = file.read_bytes().translate(None, AROUND_CELLS)
        if not cells or cells.translate(None, f"{puzzle.symbols}.".encode()):
            return None
        return puzzle.solver.load(file)
    except (OSError, GridError):
        return None


def real_inputs(files: Iterable[Path], puzzle: Puzzle) -> list[Path]:
    """The files that hold a grid of this day which is too large to be an example."""
    found = []
    for file in files:
        grid = grid_in(file, puzzle)
        if grid and min(len(grid), len(grid[0])) >= REAL_FROM:
            found.append(file)
    return found


class Input(NamedTuple):
    """A learner's own input."""

    name: str  # For a report.
    grid: Any
    data: bytes = b""  # As it was saved, if it came from a file.


def input_in(path: FilePath, puzzle: Puzzle) -> Input:
    grid = puzzle.solver.load(path)
    return Input(str(path), grid, home_path(path).read_bytes())


class Ending(NamedTuple):
    """How a file is saved, above all how its lines end. Our grids are saved as theirs was."""

    of_line: str = "\n"
    of_file: str = "\n"
    marked_as: str | None = None  # The encoding that its byte-order mark names, if it has one.

    def saved(self, grid: Any) -> bytes:
        text = self.of_line.join(as_text(grid).split()) + self.of_file
        return f"\ufeff{text}".encode(self.marked_as) if self.marked_as else text.encode()


def ending_of(data: bytes) -> Ending:
    text = decode(data)
    _, marked_as = EncodingDetector.strip_byte_order_mark(data)
    return Ending("\r\n" if "\r\n" in text else "\n", text[len(text.rstrip()) :], marked_as)
