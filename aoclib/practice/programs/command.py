"""What the learner asked to have checked: a Python script or notebook, or any command."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from aoclib.common.files import home_path
from aoclib.grid import FilePath
from aoclib.practice.programs import notebook
from aoclib.practice.programs.project import (
    Project,
    Stamp,
    entries_in,
    is_for_tools,
    is_repository,
    located,
    root_above,
    survey,
)

GRID_FILE = "{}"  # In a command, this stands for a file that holds the grid.
HELPER_FOLDERS = 50
USE_A_COMMAND = "put -- before the command that runs it, as in: check 4 -- ./a.out input.txt"


class Command(NamedTuple):
    name: str
    words: tuple[str, ...]
    folders: Sequence[Path]  # Where it may be meant to run, the likeliest first.
    project: Project
    script: Path | None = None  # If aoclib's own Python runs it.

    def is_near(self, path: Path) -> bool:
        """Is this path part of the program's project?

        Outside a repository, only its folders are.
        """
        root = self.project.root
        return any(map(path.is_relative_to, [root] if is_repository(root) else self.folders))

    def stamps(self) -> set[tuple[Path, Stamp | None]]:
        """The state of each real file near the program, to see afterwards whether one changed."""
        folders = [f for f in self.project.folders if f in self.folders or not is_for_tools(f)]
        return {entry for folder in filter(self.is_near, folders) for entry in entries_in(folder)}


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
    here, root = Path.cwd(), root_above(file.parent)
    folders = [file.parent]
    if here.is_relative_to(root) or here in file.parents:
        folders.insert(0 if file.suffix != ".ipynb" else 1, here)
    if is_repository(root):
        folders.append(root)
    folders = list(dict.fromkeys(folders))
    words = [sys.executable, str(file)]
    if file.suffix == ".ipynb":
        notebook.cells_in(file)  # A damaged one is refused now.
        words = [sys.executable, "-P", notebook.__file__, str(file)]
    project = survey([file.parent, *folders], [file])
    # An editor may have arranged for it to import from any of these.
    above = [folder for folder in file.parents if folder.is_relative_to(project.root)]
    with_code = [each.parent for each in project.files if each.suffix == ".py"]
    helpers = list(dict.fromkeys([*folders, *above, *with_code]))[:HELPER_FOLDERS]
    return Command(file.name, tuple(words), folders, project._replace(helpers=helpers), file)


def command(words: Sequence[str]) -> Command:
    if not shutil.which(words[0]):
        raise FileNotFoundError(f"there is no program {words[0]!r} that can be run")
    here, program = Path.cwd(), located(words[0])
    named = [located(word) for word in words[1:] if os.path.isfile(word)]  # noqa: PTH113 (never raises)
    named = [file for file in named if not file.is_relative_to("/dev")]
    starts = [here, *(file.parent for file in named)]
    # Their own program is copied with the rest. One in a virtual environment must stay there.
    is_installed = any(is_for_tools(folder) for folder in program.parents[:2])
    is_a_path = Path(words[0]).name != words[0]
    if is_a_path and program.is_relative_to(root_above(here)) and not is_installed:
        named.append(program)
    first = str(program) if is_a_path else words[0]
    return Command(" ".join(words), (first, *words[1:]), [here], survey(starts, named))
