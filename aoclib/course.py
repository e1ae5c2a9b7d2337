"""The lessons and their data: where they are, copying them out, and opening them."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from aoclib.files import write_whole

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "lessons").is_dir()
ORIGINALS = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "lessons"
DEFAULT_FOLDER = ORIGINALS if IN_CHECKOUT else Path("aoclib-lessons")
START_PAGE = "notebooks/00_start.ipynb"
SOLUTION = re.compile(r"<details[^>]*><summary>Solution</summary>.*?</details>\s*", re.DOTALL)

# Named one by one, because a checkout's data folder may also hold a learner's own inputs.
GRIDS = [
    "day04-small",
    "day04-full",
    "day10-small",
    "day10-full",
    "day10-diamond",
    "day10-broad",
    "maze",
]
DATA = ["README.md", *(f"{name}.txt" for name in GRIDS)]


def lesson_files() -> list[Path]:
    """Relative to the course's folder."""
    notebooks = sorted(ORIGINALS.glob("notebooks/[0-9][0-9]_*.ipynb"))
    return [*(path.relative_to(ORIGINALS) for path in notebooks), *(Path("data", n) for n in DATA)]


def copy_lessons(folder: Path, solutions: bool = True) -> int:
    """Copy the files that `folder` lacks, and say how many that was."""
    missing = [file for file in lesson_files() if not os.path.lexists(folder / file)]
    for file in missing:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        data = (ORIGINALS / file).read_bytes()
        is_changed = file.suffix == ".ipynb" and not solutions
        write_whole({folder / file: without_solutions(data) if is_changed else data})
    return len(missing)


def without_solutions(data: bytes) -> bytes:
    notebook = json.loads(data)
    for cell in notebook["cells"]:
        cell["source"] = SOLUTION.sub("", "".join(cell["source"])).splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def lessons_with_solutions(folder: Path) -> list[Path]:
    copies = (folder / file for file in lesson_files())
    return [copy for copy in copies if copy.is_file() and b"<summary>Solution" in copy.read_bytes()]


def differing_lessons(folder: Path) -> list[str]:
    """The files in `folder` that say something other than ours do. Running one changes nothing."""
    return [file.name for file in lesson_files() if words(folder / file) != words(ORIGINALS / file)]


def words(file: Path) -> list[str] | None:
    try:
        text = file.read_text("utf-8")
        if file.suffix != ".ipynb":
            return text.splitlines()
        sources = (SOLUTION.sub("", "".join(cell["source"])) for cell in json.loads(text)["cells"])
        return list(filter(None, sources))
    except (OSError, ValueError, LookupError, TypeError):
        return None  # Damaged, which differs too.


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process, on the start page, until it is shut down."""
    from jupyterlab.labapp import main

    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
    ]
    main(argv=[*ours, *options])  # type: ignore[no-untyped-call]
