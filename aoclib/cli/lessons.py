"""`aoclib lab` and `aoclib copy`: make or update a copy of the lessons, and say what was done."""

import argparse
import sys
from pathlib import Path

from aoclib.course import copies, handout, lab, source

UPDATES = {
    "added": "Added",
    "renewed": "Updated to the new edition",
    "removed": "Removed, as they have new numbers",
    "behind": "Not updated, as yours differs",
}


def run_lab(options: argparse.Namespace) -> None:
    folder = options.folder.resolve()
    if source.is_the_source(folder):
        notice = "This is the course's source: what you save here changes the course."
    else:
        try:
            notice = update_if_ours(folder)
        except (ValueError, OSError) as error:
            if not (folder / source.START_PAGE).exists():
                raise
            notice = f"Your lessons could not be updated, and open as they are: {error}"
    notice = f"{notice} {lab.advice_on_widgets()}".strip()
    if notice:
        print(notice)
    sys.stdout.flush()
    lab.open_lab(folder, options.rest, notice)


def update_if_ours(folder: Path) -> str:
    """Update a copy that this aoclib made. Gives any notice to show in JupyterLab."""
    record = copies.read_record(folder)
    # A reader may have named a file of their own in the source, which must not stop their start.
    course = handout.gather(record["solutions"], source.SOURCE)
    if not copies.is_ours(record, course.files):
        print("If these lessons are not a teacher's, the copy command has them follow this aoclib.")
        return "This aoclib has no record of handing out these lessons, so they open as they are."
    fates = copies.update_copy(folder, course.files, record["solutions"])
    print_update(folder, fates)
    return advice_on_kept(fates, "start")


def run_copy(options: argparse.Namespace) -> None:
    folder = options.folder.resolve()
    if source.is_the_source(folder):
        raise ValueError(f"{folder} is the course's source; name another folder")
    if options.no_solutions and (kept := copies.lessons_holding(folder, "Solution")):
        raise ValueError(f"{kept[0]} is there already, with its solutions; copy to a new folder")
    solutions = not options.no_solutions and copies.read_record(folder)["solutions"]
    course = handout.hand_out(solutions)
    fates = copies.update_copy(folder, course.files, solutions)
    print(course.account())
    print_update(folder, fates)
    if changed := files_that_are("changed", fates):
        print(f"Kept with your changes: {changed}.")
    if advice := advice_on_kept(fates, "copy"):
        print(advice)


def files_that_are(fate: str, fates: dict[str, str]) -> str:
    return source.file_names(name for name in fates if fates[name] == fate)


def print_update(folder: Path, fates: dict[str, str]) -> None:
    print(f"The lessons are in {folder}")
    for fate, words in UPDATES.items():
        if names := files_that_are(fate, fates):
            print(f"{words}: {names}.")


def advice_on_kept(fates: dict[str, str], verb: str) -> str:
    """A notice about the files that were not updated. JupyterLab shows 140 characters at most."""
    kept = [name for name in fates if fates[name] == "behind"]
    if not kept:
        return ""
    names = source.file_names(kept) if len(kept) <= 2 else f"{len(kept)} files"
    return f"Kept your version of {names}. For the new edition too, rename yours and {verb} again."
