"""Where the course's source is, and which of the files there belong to it."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]

PACKAGE = Path(__file__).parent.parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "lessons").is_dir()
SOURCE = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "lessons"
START_PAGE = "notebooks/00_start.ipynb"
NOTEBOOK_LINK = re.compile(r"\]\((?:\./)?([\w.-]+\.ipynb)[#)]")

# Named one by one, because the data folder may also hold someone's own inputs.
DATA = [
    "data/README.md",
    "data/day04-small.txt",
    "data/day04-full.txt",
    "data/day10-small.txt",
    "data/day10-full.txt",
    "data/day10-diamond.txt",
    "data/day10-broad.txt",
    "data/maze.txt",
]


def read_notebook(file: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(file.read_bytes())
    except ValueError as error:
        raise ValueError(f"{file} is damaged, perhaps by a merge in git: {error}") from None
    return notebook


def source_of(cell: NotebookCell) -> str:
    """A notebook may store it as one string or as a list of lines."""
    return "".join(cell["source"])


def lesson_names(source: Path = SOURCE) -> list[str]:
    """The start page, and the notebooks that it links to."""
    names = {START_PAGE}
    for cell in read_notebook(source / START_PAGE)["cells"]:
        for link in NOTEBOOK_LINK.findall(source_of(cell)):
            names.add(f"notebooks/{link}")
    return sorted(name for name in names if (source / name).is_file())


def other_files(source: Path = SOURCE) -> list[str]:
    """What lies among the course's files without being one of them."""
    ours = {*lesson_names(source), *DATA}
    others = []
    for file in sorted([*source.glob("notebooks/*"), *source.glob("data/*")]):
        name = file.relative_to(source).as_posix()
        if name not in ours and not file.name.startswith((".", "__pycache__")):
            others.append(name)
    return others


def file_names(names: Iterable[str]) -> str:
    """For a message, without their folders."""
    return ", ".join(Path(name).name for name in names)
