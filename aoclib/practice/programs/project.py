"""Which of a learner's files a program may need."""

import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LEVELS_UP = 3  # How far a project reaches above its program, if it is not a repository.
MOST_FILES = 2000  # Folders count too.
MOST_BYTES = 100_000_000
LARGE_FILE = 1_000_000  # These wait until all the small ones have had their turn.


class Stamp(NamedTuple):
    """A file's size, date and mode, of which one differs once it is changed or replaced."""

    size: int
    changed: int
    mode: int


class Project(NamedTuple):
    """The folders and files to copy for a program, each listed nearest first."""

    root: Path
    folders: list[Path]
    files: list[Path]
    is_whole: bool  # False if a bound was reached.
    helpers: Sequence[Path] = ()  # Where a script's imports are looked for last.


def located(word: str) -> Path:
    """A word's full path. A link stays a link, as a virtual environment's python is one."""
    path = Path(word).absolute()
    return path.parent.resolve() / path.name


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
    """Is this a folder such as .git or a virtual environment? In the copy it is left empty."""
    is_hidden = folder.name.startswith(".") and folder.name not in (".cargo", ".mvn")
    return is_hidden or folder.name == "__pycache__" or os.path.lexists(folder / "pyvenv.cfg")


def stamp_of(facts: os.stat_result) -> Stamp:
    return Stamp(facts.st_size, facts.st_mtime_ns, facts.st_mode)


def entries_in(folder: Path) -> Iterator[tuple[Path, Stamp | None]]:
    """Each file with its stamp, and each folder with None. A link stands for what it leads to."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir():
                    yield Path(entry.path), None
                elif entry.is_file():
                    yield Path(entry.path), stamp_of(entry.stat())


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
            for path, stamp in sorted(entries_in(folder)):
                if stamp:
                    sizes.setdefault(path, stamp.size)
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
