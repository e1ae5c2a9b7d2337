"""Taking the solutions out of a lesson, or refusing it if one would still get out."""

import re

from aoclib.course.source import REFRESH, Notebook, code_cells, noted, source_of

FOLD_EDGE = re.compile(r"(?=<details)|(?<=</details>)", re.IGNORECASE)
FOLD_TITLE = re.compile(r"<summary[^>]*>(.*?)</summary>", re.IGNORECASE | re.DOTALL)
GAP = re.compile(r"(?<!\S)\.\.\.(?=:|\s|$)|raise NotImplementedError")
CHECK = re.compile(r"\b(?:check|mark)\(.*", re.DOTALL)  # From there to the end of its cell.
FUNCTION_NAME = re.compile(r"^def (\w+)", re.MULTILINE)
COMMENT = re.compile(r"(?<!\S)#.*")
# From the colon of a def to the next line of code that is not indented.
BODY = re.compile(r"^def .*?:(.*?)(?=^[^\s#]|\Z)", re.MULTILINE | re.DOTALL)
REFERENCE = re.compile(r"\bExercise\s*\(")
HARMLESS = r"Hint|Were you right\?"  # The titles of the course's other folds.
USE_ANSWERS = "holds an Exercise with its reference solution. Use Exercise.from_answers"


def fold_titles(text: str) -> list[str]:
    return [re.sub("<[^>]*>", "", title).strip() for title in FOLD_TITLE.findall(text)]


def remove_solutions(name: str, notebook: Notebook) -> list[str]:
    """Remove each fold with "solution" in its title. Gives a line on each doubtful fold."""
    titles = set()
    for number, cell in enumerate(notebook["cells"], start=1):
        kept, depth = "", 0  # How many folds are open, from the solution's inwards.
        for piece in FOLD_EDGE.split(source_of(cell)):
            if depth or "solution" in " ".join(fold_titles(piece)).lower():
                depth += piece.lower().count("<details") - piece.lower().count("</details>")
            else:
                kept += piece
        if depth:
            raise ValueError(f"the solution's fold in cell {number} of {name} must end in its cell")
        cell["source"] = kept.splitlines(keepends=True)
        for picture in [picture for picture in cell.get("attachments", {}) if picture not in kept]:
            del cell["attachments"][picture]
        titles |= {title for title in fold_titles(kept) if not re.search(HARMLESS, title)}
    return [f'In {name}, the fold "{title}" is kept.' for title in sorted(titles)]


def names_checked_in(notebook: Notebook) -> set[str]:
    """Every name that appears in or after a call of `check` or `mark`, in any cell."""
    sources = map(source_of, code_cells(notebook).values())
    checks = " ".join(call for source in sources for call in CHECK.findall(source))
    return set(re.findall(r"\w+", checks))


def refuse_answers(name: str, notebook: Notebook) -> None:
    cells = code_cells(notebook)
    tasks = "\n".join(noted(cell, "task") for cell in cells.values())
    task_functions = set(FUNCTION_NAME.findall(tasks)) | names_checked_in(notebook)
    for number, cell in cells.items():
        source = source_of(cell)
        where = f"cell {number} of {name}"
        if REFERENCE.search(source):
            raise ValueError(f"{where} {USE_ANSWERS}")
        if may_hold_an_answer(source, noted(cell, "task"), task_functions):
            raise ValueError(
                f"{where} may hold the answer to a task. "
                f"Take the answer out or, if the task is open, run `{REFRESH}`"
            )


def may_hold_an_answer(source: str, task: str, task_functions: set[str]) -> bool:
    if "BEGIN SOLUTION" in source or "BEGIN HIDDEN TESTS" in source:
        return True  # It is nbgrader's source, and not what nbgrader releases.
    if task:
        return source.strip() != task.strip()
    # `refresh` has not seen this cell to be an open task, so any code beside a gap is in doubt.
    bodies = COMMENT.sub("", "\n".join(BODY.findall(source)))
    has_code = any(line.strip() and not GAP.search(line) for line in bodies.splitlines())
    return has_code and bool(set(FUNCTION_NAME.findall(source)) & task_functions)
