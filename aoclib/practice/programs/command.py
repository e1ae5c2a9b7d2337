"""What the learner asked to have checked: a Python script or notebook, or any command."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoclib.files import home_path
from aoclib.grid import FilePath
from aoclib.practice.programs.notebook import as_script
from aoclib.practice.programs.project import (
    Project,
    is_for_tools,
    is_repository,
    root_above,
    survey,
)

GRID_FILE = "{}"  # In a command, this stands for a file that holds the grid.
USE_A_COMMAND = "put -- before the command that runs it, as in: check 4 -- ./a.out input.txt"
INTERPRETERS = re.compile(r"(python|pypy|py|node|perl|ruby|php|lua|a\.out)[\d.]*(\.exe)?")


class Command(NamedTuple):
    name: str
    words: Sequence[str]
    folders: Sequence[Path]  # Where it may be meant to run, the likeliest first.
    project: Project
    script: Path | None = None  # If aoclib's own Python runs it.
    source: str = ""  # For a notebook, the text of that script.

    @property
    def may_compile(self) -> bool:
        return not INTERPRETERS.fullmatch(Path(self.words[0]).name)


def is_python_without_a_suffix(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.readline(200)
    is_another_script = start.startswith(b"#!") and b"python" not in start
    return not file.suffix and b"\0" not in start and not is_another_script


def script(path: FilePath) -> Command:
    file = home_path(path).resolve()
    if not file.is_file():
        raise FileNotFoundError(f"there is no script {str(path)!r}; looked for {file}")
    if file.suffix not in (".py", ".ipynb") and not is_python_without_a_suffix(file):
        raise ValueError(f"{file.name} is not a Python script; {USE_A_COMMAND}")
    name, source = file.name, ""
    here, root = Path.cwd(), root_above(file.parent)
    folders = [file.parent]
    if here.is_relative_to(root) or here in file.parents:
        folders.insert(0 if file.suffix != ".ipynb" else 1, here)
    if is_repository(root):
        folders.append(root)
    folders = list(dict.fromkeys(folders))
    project = survey([file.parent, *folders], [file])
    if file.suffix == ".ipynb":
        file, source = file.with_name(f"{name}.py"), as_script(file)
    return Command(name, [sys.executable, str(file)], folders, project, file, source)


def command(words: Sequence[str]) -> Command:
    if not shutil.which(words[0]):
        raise FileNotFoundError(f"there is no program {words[0]!r} that can be run")
    here = Path.cwd()
    named = [located(word) for word in words[1:] if os.path.isfile(word)]  # noqa: PTH113 (never raises)
    named = [file for file in named if not file.is_relative_to("/dev")]
    starts = [here, *(file.parent for file in named)]
    program = located(words[0])
    is_a_path = Path(words[0]).name != words[0]
    # Their own program is copied with the rest. One in a virtual environment must stay there.
    if is_a_path and program.is_relative_to(root_above(here)) and not is_installed(program):
        named.append(program)
    first = str(program) if is_a_path else words[0]
    return Command(" ".join(words), [first, *words[1:]], [here], survey(starts, named))


def located(word: str) -> Path:
    """Its full path. A link is left as one, since a virtual environment's python is a link."""
    path = Path(word).absolute()
    return path.parent.resolve() / path.name


def is_installed(program: Path) -> bool:
    return any(is_for_tools(folder) for folder in program.parents[:2])
