"""The course as it goes into a copy, a site or a wheel: with nobody's own answers or outputs."""

import json
from pathlib import Path
from typing import NamedTuple

from aoclib.course import source as course
from aoclib.course.solutions import REFERENCE, USE_ANSWERS, refuse_answers, remove_solutions
from aoclib.course.source import REFRESH, SOURCE, Notebook, code_cells, digest, noted, source_of


class Handout(NamedTuple):
    files: dict[str, bytes]
    remarks: list[str]  # A line on each thing that was left out, or that may give too much away.
    missing: list[str]  # Linked to, but not there.

    def account(self) -> str:
        notebooks_first = sorted(self.files, key=lambda name: (not name.endswith(".ipynb"), name))
        return "\n".join([f"Took {course.file_names(notebooks_first)}.", *self.remarks])

    def write_to(self, scratch: Path) -> None:
        """Write the files into a build's scratch folder, replacing whatever is there."""
        for name, data in self.files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)


def hand_out(solutions: bool = True, source: Path = SOURCE) -> Handout:
    """What `gather` finds, unless a lesson's code names a file that would stay behind."""
    handout = gather(solutions, source)
    for name in [name for name in handout.files if name.endswith(".ipynb")]:
        for number, cell in code_cells(json.loads(handout.files[name])).items():
            for file in course.named_by(name, cell, source):
                if file not in handout.files and file not in noted(cell, "runs without"):
                    raise ValueError(
                        f"cell {number} of {name} names {file}, which would not go out. If it is "
                        "for everyone, link to it in a text cell. If it is private, take it out "
                        f"of the cell. If the lesson runs without it, run `{REFRESH}`"
                    )
    return handout


def gather(solutions: bool, source: Path) -> Handout:
    """The start page, all that can be reached from it by links, and the bundled grids."""
    files: dict[str, bytes] = {}
    remarks = [] if solutions else ["Left out the folded solutions."]
    missing = []
    wanted = [course.START_PAGE, *course.DATA]
    for name in wanted:  # It grows as the notebooks are read: a breadth-first search.
        if name.partition("/")[0] not in course.FOLDERS:
            remarks.append(f"Left out {name}, which is outside notebooks/ and data/.")
        elif not (source / name).exists() and name != course.START_PAGE:
            remarks.append(f"Left out {name}, as there is no such file.")
            missing.append(name)
        elif name.endswith(".ipynb"):
            notebook = course.read_notebook(source / name)
            if not solutions:
                refuse_answers(name, notebook)
                remarks += remove_solutions(name, notebook)
            remarks += put_back_as_stored(name, notebook)
            files[name] = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
            wanted += [link for link in course.linked_from(name, notebook) if link not in wanted]
        elif (source / name).is_file():  # A link to a folder takes none of its files.
            files[name] = (source / name).read_bytes()
            if not solutions and name.endswith(".py") and REFERENCE.search(str(files[name])):
                raise ValueError(f"{name} {USE_ANSWERS}")
    for name in course.files_beside([*files, *missing], source):
        remarks.append(f"Left out {name}, as no link from the start page leads there.")
    return Handout(files, remarks, missing)


def put_back_as_stored(name: str, notebook: Notebook) -> list[str]:
    """Undo an author's answers and outputs since `refresh`. Gives a line on each."""
    remarks, has_own_outputs = [], False
    notebook["metadata"].pop("widgets", None)
    for number, cell in code_cells(notebook).items():
        cell["metadata"].pop(course.KEPT_GRIDS, None)
        task = noted(cell, "task")
        if task and source_of(cell).strip() != task.strip():
            cell["source"] = task.splitlines(keepends=True)
            remarks.append(
                f"Left out your changes to the task in cell {number} of {name}; "
                f"if they are not an answer, run `{REFRESH}`."
            )
        if cell["outputs"] and digest(cell["outputs"]) != noted(cell, "outputs"):
            cell["outputs"], cell["execution_count"] = [], None
            has_own_outputs = True
    if has_own_outputs:
        remarks.append(f"Left out the outputs in {name} that `{REFRESH}` did not store.")
    return remarks
