"""A learner's copy of the course, which follows new editions and never loses their work."""

import json
import os
import sqlite3
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from aoclib.course.handout import digest
from aoclib.course.source import IN_CHECKOUT, SOURCE, file_names, source_of
from aoclib.files import write_whole

DEFAULT_FOLDER = SOURCE / "aoclib-lessons" if IN_CHECKOUT else Path("aoclib-lessons")
# In the copy: the edition of each file that we put there, and under "source" who "we" were.
RECORD = ".aoclib-editions.json"
# The editions that went out before copies kept such a record.
UNRECORDED = Path(__file__).with_name("unrecorded_editions.json")
# Lessons that now go out under another number.
OLD_NAMES = ["notebooks/06_loops_to_arrays.ipynb", "notebooks/07_classroom_demo.ipynb"]


@dataclass
class Update:
    """What became of each file."""

    added: list[str] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # By the learner, and so kept.
    behind: list[str] = field(default_factory=list)  # Changed, and not known to be this edition.

    def account(self, folder: Path) -> str:
        lines = [f"The lessons are in {folder}"]
        if len(self.added) > 3:
            lines.append(f"Added {len(self.added)} files.")
        elif self.added:
            lines.append(f"Added: {file_names(self.added)}.")
        if self.renewed:
            lines.append(f"Updated to the new edition: {file_names(self.renewed)}.")
        if self.removed:
            lines.append(f"Removed, as they have new numbers: {file_names(self.removed)}.")
        return "\n".join(lines)

    def advice(self, verb: str) -> str:
        """The names come last, since JupyterLab cuts a notice short at 140 characters."""
        if not self.behind:
            return ""
        return (
            f"Kept as they are. For the newest edition too, rename yours and {verb} again: "
            f"{file_names(self.behind)}"
        )


def is_the_source(folder: Path) -> bool:
    return folder.exists() and folder.samefile(SOURCE)


def update_copy(folder: Path, files: dict[str, bytes]) -> Update:
    """Add what `folder` lacks, and renew what is still as it was handed out."""
    update, record = Update(), read_record(folder)
    unrecorded = json.loads(UNRECORDED.read_bytes())
    for name, data in files.items():
        file, newest = folder / name, edition_of(name, data)
        theirs = edition_in(file)
        if not os.path.lexists(file):
            write_lesson(file, data, overwrite=False)
            update.added.append(name)
        elif theirs == newest:
            pass  # Up to date. Writing it again would only lose their outputs.
        elif theirs in (record.get(name), *unrecorded.get(name, [])):
            write_lesson(file, data, overwrite=True)
            update.renewed.append(name)
        else:
            if record.get(name) == newest:
                update.changed.append(name)
            else:
                update.behind.append(name)
            continue  # The record goes on naming the edition that they started from.
        if record.get(name) != newest:
            record[name] = newest
            write_whole({folder / RECORD: json.dumps(record, indent=1).encode()}, overwrite=True)
    for name in OLD_NAMES:
        is_untouched = edition_in(folder / name) in (record.get(name), *unrecorded.get(name, []))
        if is_untouched and name not in files and not is_linked_to(folder / name):
            (folder / name).unlink()
            update.removed.append(name)
    return update


def is_linked_to(lesson: Path) -> bool:
    """An older lesson that the learner has kept must still lead somewhere."""
    link = f"]({lesson.name}".encode()
    notebooks = filter(Path.is_file, lesson.parent.glob("*.ipynb"))
    return any(link in file.read_bytes() for file in notebooks)


def read_record(folder: Path) -> dict[str, str]:
    """With no record, whatever we do not recognise is kept.

    Another aoclib's record counts as none. It may be a teacher's, with lessons of their own.
    """
    is_in_the_checkout = folder.resolve().parent == SOURCE.resolve()  # It then moves with it.
    fresh = {"source": ".." if is_in_the_checkout else digest(str(SOURCE))}
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return fresh
    return record if record.get("source") == fresh["source"] else fresh


def edition_of(name: str, data: bytes) -> str:
    """A digest of what a file says. Running a notebook and saving it leaves this the same.

    site/extension/edition.js works out the same digest in the browser.
    """
    if not name.endswith(".ipynb"):
        # Latin-1 can read any bytes, and the file may be a picture.
        return digest([line.decode("latin-1") for line in data.removeprefix(BOM_UTF8).splitlines()])
    cells = [(cell["cell_type"], source_of(cell)) for cell in json.loads(data)["cells"]]
    # Shift+Enter in the last cell adds an empty one.
    return digest([(kind, source) for kind, source in cells if source])


def edition_in(file: Path) -> str:
    try:
        return edition_of(file.name, file.read_bytes())
    except (OSError, ValueError, LookupError, TypeError):
        return "unreadable"


def write_lesson(file: Path, data: bytes, overwrite: bool) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole({file: data}, overwrite)
    if file.suffix == ".ipynb":
        sign(data)


def sign(notebook: bytes) -> None:
    """Have this user's Jupyter trust a notebook that we have just made.

    Jupyter saves a notebook as trusted only if all its outputs are. Unsigned, the outputs that
    we stored would spoil that for a lesson until every cell had been run.
    """
    import nbformat  # Slow to import, and most starts write nothing.
    from nbformat.sign import NotebookNotary

    # A lesson works unsigned too, so it is no error if Jupyter's own folder cannot be written.
    with suppress(OSError, sqlite3.Error), NotebookNotary() as notary:  # type: ignore[no-untyped-call]
        notary.sign(nbformat.reads(notebook.decode(), as_version=4))  # type: ignore[no-untyped-call]


def lessons_holding(folder: Path, fold: str) -> list[Path]:
    """The notebooks in a copy that have a folded "Hint", or a folded "Solution"."""
    summary = f"<summary>{fold}".encode()
    notebooks = sorted(folder.glob("notebooks/*.ipynb"))
    return [file for file in notebooks if file.is_file() and summary in file.read_bytes()]


def is_without_solutions(folder: Path) -> bool:
    """Was this copy made with --no-solutions? Then an update must not bring them."""
    return bool(lessons_holding(folder, "Hint")) and not lessons_holding(folder, "Solution")
