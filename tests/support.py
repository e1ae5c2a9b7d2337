"""Cases and paths that several test files share."""

import ast
import csv
import json
import linecache
import os
import time
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest

from aoclib import day04, day10

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
# Named one by one, since a fork may add notebooks of its own.
NUMBERED = [
    "00_start", "01_day04_word_search", "02_day04_practice", "03_day10_trails", "04_day10_practice",
    "05_why_breadth_first", "06_search_anything", "06b_when_moves_cost", "07_loops_to_arrays",
    "08_classroom_demo",
]  # fmt: skip
NOTEBOOKS = [ROOT / f"notebooks/{name}.ipynb" for name in [*NUMBERED, "day04", "day10"]]
LESSONS, DEMO, READ_ALONG = NOTEBOOKS[1:9], NOTEBOOKS[9], NOTEBOOKS[10:]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
DAYS = {4: day04, 10: day10}


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def mistake_cases():
    lines = (ROOT / "tests/cases/mistakes.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def text_of(case):
    return "\n".join(case["rows"])


def size_of(case):
    return f"{len(case['rows'])}x{len(case['rows'][0])}"


def answers(day, grid):
    return day.part1(grid), day.part2(grid)


LETTERS = day04.load(DATA / "day04-small.txt")
HEIGHTS = day10.load(DATA / "day10-small.txt")


def give_up(reason):
    """Skip a test whose tools are missing, except in CI."""
    (pytest.fail if os.environ.get("AOCLIB_REQUIRE_BROWSER") else pytest.skip)(reason)


def code_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def without_feedback(outputs):
    """What is said of a task that is still open is not stored: it would look like live feedback."""
    kept = []
    for output in outputs:
        if "text" in output:
            lines = "".join(output["text"]).splitlines(keepends=True)
            output = deepcopy(output)
            output["text"] = "".join(line for line in lines if "stands in for yours" not in line)
        headline = "".join(output.get("data", {}).get("text/plain", "")).partition("\n")[0]
        if output.get("text") != "" and not headline.endswith(": not attempted"):
            kept.append(output)
    return kept


def as_a_cell(source, names):
    """Run `source` with its lines kept, as IPython does, and give its last line's value."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, name, "exec"), names)
    return eval(compile(ast.Expression(last.value), name, "eval"), names) if last else None


def defined_by(source):
    """The names that a cell defines."""
    names = {}
    as_a_cell(source, names)
    return names


def run_and_show(sources):
    """Run a notebook's cells without a kernel, and give each one's value in all its forms."""
    names, shown = {}, []
    for source in sources:
        value = as_a_cell(source, names)
        methods = ["__repr__", "_repr_mimebundle_", "_repr_png_", "_repr_markdown_"]
        methods = [] if value is None else methods
        shown.append([getattr(value, method)() for method in methods if hasattr(value, method)])
    return shown


@contextmanager
def editing(path):
    """The notebook at `path`, which is saved again afterwards."""
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    nbformat.write(notebook, path)


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if cell.cell_type == "code" and text in cell.source)


def wait_until(condition):
    """The limit is only a backstop."""
    deadline = time.monotonic() + 60
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result
