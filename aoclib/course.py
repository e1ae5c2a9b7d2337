"""The lessons and their data: where they are, copying them out, and opening them."""

import shutil
from collections.abc import Sequence
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "lessons").is_dir()
ORIGINALS = PACKAGE.parent if IN_CHECKOUT else PACKAGE / "lessons"
DEFAULT_FOLDER = ORIGINALS if IN_CHECKOUT else Path("aoclib-lessons")
START_PAGE = "notebooks/00_start.ipynb"

# Named one by one, because a checkout's data folder may also hold a learner's own inputs.
GRIDS = ["day04-small", "day04-full", "day10-small", "day10-full", "day10-diamond", "maze"]
DATA = ["README.md", *(f"{name}.txt" for name in GRIDS)]


def copy_lessons(folder: Path) -> int:
    """Copy the files that `folder` lacks, and say how many that was."""
    originals = [
        *ORIGINALS.glob("notebooks/[0-9][0-9]_*.ipynb"),
        *(ORIGINALS / "data" / name for name in DATA),
    ]
    copied = 0
    for original in originals:
        copy = folder / original.relative_to(ORIGINALS)
        if not copy.exists() and not copy.is_symlink():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
            copied += 1
    return copied


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process, on the start page, until it is shut down."""
    from jupyterlab.labapp import main

    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
    ]
    main(argv=[*ours, *options])  # type: ignore[no-untyped-call]
