"""A learner's copy of the course, which follows new editions and never loses their work."""

import json
import os
import sqlite3
from codecs import BOM_UTF8
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from aoclib.common.files import remove_abandoned_drafts, write_whole
from aoclib.course.source import IN_CHECKOUT, SOURCE, digest, source_of

DEFAULT_FOLDER = SOURCE / "aoclib-lessons" if IN_CHECKOUT else Path("aoclib-lessons")
# In a copy: its "source", whether it has "solutions", and the edition of each file put there.
RECORD = ".aoclib-editions.json"
# In a checkout: the "source" of each copy that it has made.
HANDED_OUT = ".aoclib-handed-out"
# The editions that went out before copies kept a record, and then before it gave their mode.
UNRECORDED = json.loads(Path(__file__).with_name("unrecorded_editions.json").read_bytes())
RELEASED = json.loads(Path(__file__).with_name("released_editions.json").read_bytes())
# Lessons that now go out under another number.
OLD_NAMES = ["notebooks/06_loops_to_arrays.ipynb", "notebooks/07_classroom_demo.ipynb"]

Record = dict[str, Any]


def read_record(folder: Path) -> Record:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        record = {}
    if "solutions" not in record:  # An older copy. What was put there shows how it was made.
        has_only_hints = lessons_holding(folder, "Hint") and not lessons_holding(folder, "Solution")
        modes = map(RELEASED.get, editions_in(record))
        record["solutions"] = not has_only_hints and "without solutions" not in modes
    return record


def editions_in(record: Record) -> set[str]:
    return {str(edition) for name, edition in record.items() if "/" in name}


def lessons_holding(folder: Path, fold: str) -> list[Path]:
    """The notebooks in a copy that have a folded "Hint", or a folded "Solution"."""
    notebooks = filter(Path.is_file, sorted(folder.glob("notebooks/*.ipynb")))
    return [file for file in notebooks if f"<summary>{fold}".encode() in file.read_bytes()]


def is_ours(record: Record, files: dict[str, bytes]) -> bool:
    """Did this aoclib make the copy, or does it hold nothing but this aoclib's lessons?"""
    known = {edition_of(name, data) for name, data in files.items()} | set(RELEASED)
    return record.get("source") in own_sources() or editions_in(record) <= known


def own_sources() -> list[str]:
    """The "source" values that mark a copy as this aoclib's: its path, and its hand-outs."""
    listed = (SOURCE / HANDED_OUT).read_text().split() if (SOURCE / HANDED_OUT).exists() else []
    return [digest(str(SOURCE)), *listed]


def register(editions: dict[str, str]) -> str:
    """The "source" by which this aoclib will know a copy of these editions."""
    if not IN_CHECKOUT or not os.access(SOURCE, os.W_OK):
        return digest(str(SOURCE))
    if digest(editions) not in own_sources():
        with (SOURCE / HANDED_OUT).open("a") as listing:
            print(digest(editions), file=listing)
    return digest(editions)


def update_copy(folder: Path, files: dict[str, bytes], solutions: bool) -> dict[str, str]:
    """Add what `folder` lacks, and renew what is still as it was handed out.

    Gives what became of each file that was not up to date: "added", "renewed", "removed", or, if
    it has been worked in, "changed" or "behind" (which is not known to be from this edition).
    """
    newest = {name: edition_of(name, data) for name, data in files.items()}
    record = read_record(folder)
    # An older record says only that the copy was made inside some checkout.
    was_made_here = record.get("source") == ".." and folder.resolve().parent == SOURCE.resolve()
    if not was_made_here and not is_ours(record, files):
        record = {}  # It may hold a teacher's lessons, which ours must not replace.
    record |= {"source": register(newest), "solutions": solutions}
    write_record(folder, record)  # First, so that a copy which is cut short keeps its mode.

    def is_untouched(name: str) -> bool:
        return edition_in(folder / name) in {record.get(name), *UNRECORDED.get(name, []), *RELEASED}

    fates = {}
    for name, data in files.items():
        is_there = os.path.lexists(folder / name)
        if edition_in(folder / name) == newest[name]:
            record[name] = newest[name]  # Writing it again would only lose their outputs.
        elif not is_there or is_untouched(name):
            write_lesson(folder / name, data, overwrite=is_there)
            record[name], fates[name] = newest[name], "renewed" if is_there else "added"
        else:  # The record goes on naming the edition that they started from.
            fates[name] = "changed" if record.get(name) == newest[name] else "behind"
    write_record(folder, record)
    for name in OLD_NAMES:
        if is_untouched(name) and name not in files and not is_linked_to(folder / name):
            (folder / name).unlink()
            fates[name] = "removed"
    remove_abandoned_drafts({folder, *((folder / name).parent for name in files)})
    return fates


def write_record(folder: Path, record: Record) -> None:
    data = json.dumps(record, indent=1).encode()
    if not (folder / RECORD).exists() or (folder / RECORD).read_bytes() != data:
        write_lesson(folder / RECORD, data, overwrite=True)


def is_linked_to(lesson: Path) -> bool:
    """Does a notebook beside `lesson` link to it? If so, removing it would break that link."""
    notebooks = filter(Path.is_file, lesson.parent.glob("*.ipynb"))
    return any(f"]({lesson.name}".encode() in file.read_bytes() for file in notebooks)


def edition_of(name: str, data: bytes) -> str:
    """A digest of what a file says. Running a notebook and saving it leaves this the same.

    site/extension/edition.js works out the same digest in the browser.
    """
    if not name.endswith(".ipynb"):
        # Latin-1 can read any bytes, and the file may be a picture.
        return digest([line.decode("latin-1") for line in data.removeprefix(BOM_UTF8).splitlines()])
    cells = []
    for cell in json.loads(data)["cells"]:
        metadata = cell.get("metadata", {})
        labels = [*metadata.get("tags", []), metadata.get("slideshow", {}).get("slide_type")]
        if source_of(cell):  # Shift+Enter in the last cell adds an empty one.
            cells.append([cell["cell_type"], source_of(cell), *filter(None, labels)])
    return digest(cells)


def edition_in(file: Path) -> str:
    try:
        return edition_of(file.name, file.read_bytes())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return "unreadable"


def write_lesson(file: Path, data: bytes, overwrite: bool) -> None:
    """Write a file of the course. A notebook is also signed, so that Jupyter trusts it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole({file: data}, overwrite)
    if file.suffix == ".ipynb":
        import nbformat.sign  # Slow to import, and most starts write nothing.

        # A lesson works unsigned too, so it is no error if Jupyter's own folder cannot be written.
        with suppress(OSError, sqlite3.Error):
            notary = nbformat.sign.NotebookNotary()  # type: ignore[no-untyped-call]
            with closing(notary.store):
                notary.sign(nbformat.reads(data.decode(), as_version=4))  # type: ignore[no-untyped-call]
