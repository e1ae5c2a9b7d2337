"""The course as it goes into a copy, a site or a wheel: with nobody's own answers or outputs.

An author may have run the source, or tried a task in it. So `python start.py refresh` notes in
each cell what it stored there, and whatever has changed since can be told apart.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from aoclib.course.source import (
    DATA,
    SOURCE,
    START_PAGE,
    Notebook,
    NotebookCell,
    file_names,
    files_beside,
    is_in_the_course,
    linked_from,
    read_notebook,
    source_of,
)

FOLD = re.compile(r"<details[^>]*>\s*<summary[^>]*>(.*?)</summary>.*?</details>\s*", re.DOTALL)
TAG = re.compile(r"<[^>]*>")
GAP = re.compile(r"(?<!\S)\.\.\.(?=:|\s|$)|raise NotImplementedError")
CHECK = re.compile(r"\b(?:check|mark)\(.*", re.DOTALL)  # From there to the end of its cell.
COMMENT = re.compile(r"(?<!\S)#.*")
FUNCTION_NAME = re.compile(r"^def (\w+)", re.MULTILINE)
REFRESH = "python start.py refresh"


class Handout(NamedTuple):
    files: dict[str, bytes]
    left_out: list[str]
    missing: list[str]  # Linked to, but not there.
    kept_folds: list[str]  # In a handout with no solutions, the titles of those that are no hints.

    def account(self) -> str:
        """What was taken, and what was not."""
        notebooks_first = sorted(self.files, key=lambda name: (not name.endswith(".ipynb"), name))
        lines = [f"Took {file_names(notebooks_first)}."]
        lines += [f"Left out {thing}." for thing in self.left_out]
        if self.kept_folds:
            titles = ", ".join(f'"{title}"' for title in dict.fromkeys(self.kept_folds))
            lines.append(f'These folds go out, as their titles do not say "Solution": {titles}.')
        return "\n".join(lines)

    def write_to(self, scratch: Path) -> None:
        """For a build. A learner's folder is written by `copies.update_copy`."""
        for name, data in self.files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)


def hand_out(solutions: bool = True, source: Path = SOURCE) -> Handout:
    """The start page, all that can be reached from it by links, and the bundled grids."""
    files: dict[str, bytes] = {}
    left_out = [] if solutions else ["the folded solutions"]
    missing: list[str] = []
    kept_folds: list[str] = []
    wanted = [START_PAGE, *DATA]
    for name in wanted:  # It grows as the notebooks are read: a breadth-first search.
        if not is_in_the_course(name):
            left_out.append(f"{name}, which is outside notebooks/ and data/")
        elif (source / name).is_dir():
            continue  # A link to a folder takes none of its files, which are named below.
        elif not (source / name).exists() and name != START_PAGE:
            missing.append(name)
        elif name.endswith(".ipynb"):
            notebook = read_notebook(source / name)
            left_out += take_out_private_parts(name, notebook, solutions)
            if not solutions:
                kept_folds += [title for title in fold_titles(notebook) if "Hint" not in title]
            files[name] = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
            wanted += [n for n in dict.fromkeys(linked_from(name, notebook)) if n not in wanted]
        else:
            files[name] = (source / name).read_bytes()
    left_out += [f"{name}, as there is no such file" for name in missing]
    for name in files_beside([*files, *missing], source):
        left_out.append(f"{name}, as no link from the start page leads there")
    return Handout(files, left_out, missing, kept_folds)


def take_out_private_parts(name: str, notebook: Notebook, solutions: bool) -> list[str]:
    """Gives a line on each thing that was taken out."""
    left_out = []
    if not solutions:
        refuse_answers(name, notebook)
        remove_solutions(notebook)
    for number in reopen_tasks(notebook):
        left_out.append(
            f"your changes to the task in cell {number} of {name}; "
            f"if they are not an answer, run `{REFRESH}`"
        )
    if clear_own_outputs(notebook):
        left_out.append(f"the outputs in {name} that `{REFRESH}` did not store")
    return left_out


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def code_cells(notebook: Notebook) -> dict[int, NotebookCell]:
    """By their number among all the cells, counted from 1 as JupyterLab's status bar does."""
    cells = enumerate(notebook["cells"], start=1)
    return {number: cell for number, cell in cells if cell["cell_type"] == "code"}


def noted(cell: NotebookCell, key: str) -> str:
    """The digest of a cell's "outputs", or the source of its "task" while that was still open."""
    return str(cell["metadata"].get("aoclib", {}).get(key, ""))


def refuse_answers(name: str, notebook: Notebook) -> None:
    cells = code_cells(notebook)
    tasks = "\n".join(noted(cell, "task") for cell in cells.values())
    task_functions = set(FUNCTION_NAME.findall(tasks)) | names_checked_in(notebook)
    for number, cell in cells.items():
        if may_hold_an_answer(cell, task_functions):
            first_line = source_of(cell).strip().partition("\n")[0]
            raise ValueError(
                f"cell {number} of {name} ({first_line}) may hold the answer to a task. "
                f"Take the answer out or, if you have only reworded the task, run `{REFRESH}`"
            )


def names_checked_in(notebook: Notebook) -> set[str]:
    """A function and its check may be in different cells."""
    sources = map(source_of, code_cells(notebook).values())
    checks = " ".join(call for source in sources for call in CHECK.findall(source))
    return set(re.findall(r"\w+", checks))


def may_hold_an_answer(cell: NotebookCell, task_functions: set[str]) -> bool:
    source = source_of(cell)
    if task := noted(cell, "task"):
        return source.strip() != task.strip()
    if "BEGIN SOLUTION" in source or "BEGIN HIDDEN TESTS" in source:
        return True  # It is nbgrader's source, and not what nbgrader releases.
    # An answer may also have been written in a cell of its own.
    functions = set(FUNCTION_NAME.findall(source))
    if not functions or GAP.search(source):
        return False
    return "check(" in source or bool(functions & task_functions)


def remove_solutions(notebook: Notebook) -> None:
    def unless_a_solution(fold: re.Match[str]) -> str:
        return "" if "solution" in fold[1].lower() else fold[0]

    for cell in notebook["cells"]:
        cell["source"] = FOLD.sub(unless_a_solution, source_of(cell)).splitlines(keepends=True)


def fold_titles(notebook: Notebook) -> list[str]:
    titles = [title for cell in notebook["cells"] for title in FOLD.findall(source_of(cell))]
    return [TAG.sub("", title).strip() for title in titles]


def words_of(code: str) -> list[str]:
    return COMMENT.sub("", code).split()


def reopen_tasks(notebook: Notebook) -> list[int]:
    """Put back each task whose code has been changed, and give the numbers of those cells."""
    reopened = []
    for number, cell in code_cells(notebook).items():
        task = noted(cell, "task")
        if task and words_of(source_of(cell)) != words_of(task):
            cell["source"] = task.splitlines(keepends=True)
            reopened.append(number)
    return reopened


def clear_own_outputs(notebook: Notebook) -> bool:
    """They may show an answer, or a private input. True if there were any."""
    notebook["metadata"].pop("widgets", None)
    had_some = False
    for cell in code_cells(notebook).values():
        if cell["outputs"] and digest(cell["outputs"]) != noted(cell, "outputs"):
            cell["outputs"], cell["execution_count"] = [], None
            had_some = True
    return had_some
