"""Where the course's source is, and which of the files there belong to it."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]

PACKAGE = Path(__file__).parent.parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "lessons").is_dir()
SOURCE = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "lessons"
START_PAGE = "notebooks/00_start.ipynb"
FOLDERS = "notebooks", "data"
KEPT_MAZE = "data/my-maze.txt"  # Lesson 5 makes it.
REFRESH = "python start.py refresh"
# The ways to write a link in a text cell. Each has the address as its one group.
LINK_FORMS = [
    r"\]\(\s*<([^>]+)>",  # [words](<an address>)
    r"""\]\(((?:[^()\n]|\([^()\n]*\))+?)(?:\s+["'].*?["'])?\s*\)""",  # [words](address "title")
    r"^\[.+\]:\s*(\S+)",  # [name]: address
    r"""\b(?:href|src)=["']([^"']+)""",  # In HTML.
]
LINK = re.compile("|".join(LINK_FORMS), re.MULTILINE)
NOT_LINKS = re.compile(r"<!--.*?-->|```.*?```|`[^`\n]*`", re.DOTALL)
STRING = re.compile(r"""(["'])(.*?)\1""")  # Its quotation mark, and its text.
KEPT_FILE = re.compile(r"\.keep\(.*?\)")  # A player makes that file, so no lesson needs it.
IMPORT = re.compile(r"^ *(?:from|import) (\w+)", re.MULTILINE)

KEPT_GRIDS = "aoclib kept"  # In a cell's metadata: a learner's mazes and hunts, by file name.

# These go out with no link to them. They are named one by one,
# because the data folder may also hold someone's own inputs.
DATA = [
    "data/README.md",
    "data/day04-small.txt",
    "data/day04-full.txt",
    "data/day10-small.txt",
    "data/day10-full.txt",
    "data/day10-diamond.txt",
    "data/day10-broad.txt",
    "data/maze.txt",
    "data/maze-large.txt",
    "data/marsh.txt",
]


def read_notebook(file: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(file.read_bytes())
    except ValueError as error:
        raise ValueError(f"{file} is damaged, perhaps by a merge in git: {error}") from None
    return notebook


def source_of(cell: NotebookCell) -> str:
    """A cell's text, which a notebook may store as one string or as a list of lines."""
    return "".join(cell["source"])


def code_cells(notebook: Notebook) -> dict[int, NotebookCell]:
    """The code cells by their number among all cells, from 1 as in JupyterLab's status bar."""
    cells = enumerate(notebook["cells"], start=1)
    return {number: cell for number, cell in cells if cell["cell_type"] == "code"}


def noted(cell: NotebookCell, key: str) -> Any:
    """What `refresh` noted in a cell: its "outputs", its open "task", or what it "runs without"."""
    return cell["metadata"].get("aoclib", {}).get(key, "")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def seen_from(name: str, path: str) -> str:
    """A path in the notebook `name`, as a name from the top of the course."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def named_by(name: str, cell: NotebookCell, source: Path) -> list[str]:
    """The files that a cell's strings and imports may stand for: in data/, or seen to be there."""
    paths = [text for _, text in STRING.findall(KEPT_FILE.sub("", source_of(cell)))]
    paths += [f"{module}.py" for module in IMPORT.findall(source_of(cell))]
    files = sorted({seen_from(name, path) for path in paths} - {KEPT_MAZE})
    return [f for f in files if f.partition("/")[0] == "data" or os.path.isfile(source / f)]  # noqa: PTH113


def linked_from(name: str, notebook: Notebook) -> list[str]:
    """The files that a notebook's text links to, named from the top of the course."""
    names = []
    for cell in notebook["cells"]:
        text = NOT_LINKS.sub("", source_of(cell)) if cell["cell_type"] == "markdown" else ""
        for link in LINK.finditer(text):
            address = link[link.lastindex or 0].strip().partition("#")[0]
            is_a_file = address and ":" not in address and not address.startswith("/")
            if is_a_file:
                names.append(seen_from(name, unquote(address)))
    return list(dict.fromkeys(names))


def files_beside(names: Iterable[str], source: Path) -> list[str]:
    """What else lies in the course's folders. A folder with none of `names` is named as a whole."""
    taken = {source / name for name in names}
    folders = {source / folder for folder in FOLDERS}
    folders |= {parent for file in taken for parent in file.parents if source in parent.parents}
    others = {file for folder in folders for file in folder.glob("*")} - taken - folders
    shown = [file for file in others if not file.name.startswith((".", "__pycache__"))]
    return sorted(file.relative_to(source).as_posix() for file in shown)


def file_names(names: Iterable[str]) -> str:
    """The names of some files without their folders, for a message."""
    return ", ".join(Path(name).name for name in names)


def is_the_source(folder: Path) -> bool:
    return folder.exists() and folder.samefile(SOURCE)
