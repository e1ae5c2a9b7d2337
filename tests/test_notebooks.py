"""What nbval cannot see: cleared outputs, stale widgets, and the folded solutions."""

import json
import linecache
import re

import nbformat
import pytest
from nbclient import NotebookClient

from aoclib import day10, show
from tests.refresh import WIDGET_VIEW, executed
from tests.support import DATA, NOTEBOOKS, ROOT

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def as_a_cell(source, names):
    """Run `source` with its lines kept, as IPython does."""
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), names)
    return source


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def output_kinds(notebook):
    return [
        [(output.output_type, sorted(output.get("data", ()))) for output in cell.outputs]
        for cell in code_cells(notebook)
    ]


@each_notebook
def test_stored_outputs_are_whole_and_hold_no_widget(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1)), "run: python start.py refresh"
    assert "widgets" not in notebook.metadata and WIDGET_VIEW not in path.read_text("utf-8")
    assert output_kinds(notebook) == output_kinds(executed(path))
    assert path.stat().st_size < 1_000_000


@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_local_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)[^)]*\)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize(
    "path", [p for p in NOTEBOOKS if "practice" in p.name], ids=lambda p: p.stem
)
def test_every_exercise_starts_unattempted_and_its_folded_solution_works(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    cells = nbformat.read(path, as_version=4).cells
    names, solved, sources = {}, 0, []
    for cell, after in zip(cells, cells[1:], strict=False):
        if cell.cell_type != "code":
            continue
        definitions, _, last = cell.source.rpartition("\n")
        if not last.startswith(("check(", "hunt(")):
            exec(cell.source, names)
            continue
        exec(definitions, names)
        assert "<summary>Hint</summary>" in after.source
        solution = re.search(r"Solution</summary>.*?```\w+\n(.*?)```", after.source, re.S)[1]
        untouched = eval(last, names)
        if last.startswith("check("):
            assert untouched.verdict == "not attempted"
            sources.append(as_a_cell(solution, names))
            assert (report := eval(last, names)).passed, report
            steps = report.replay().steps
            lines = {line.strip() for source in sources for line in source.splitlines()}
            assert len(steps) > 1 and all(
                s.source.line(s.line).strip() in lines - {""} for s in steps
            )
        else:
            assert untouched.result is False
            untouched.controls["text"].value = solution
            assert untouched.result is True
        solved += 1
    assert solved >= 7


def test_step_numbers_and_figures_quoted_in_the_day10_lesson():
    grid = day10.load(DATA / "day10-small.txt")
    steps, forgetful = show.bfs(grid).steps, show.bfs(grid, memory=False).steps
    assert [n for n, step in enumerate(steps) if (4, 1) in step.added] == [3, 4]
    assert [n for n, step in enumerate(steps) if step.skipped] == [6]
    assert [s.front for s in steps[:6]] == [s.front for s in forgetful[:6]]
    assert max(s.length for s in show.bfs(day10.load(DATA / "day10-diamond.txt")).steps) < 70


RELEASED = json.loads((ROOT / "tests/released/0.1.0.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_learners_copies_of_the_released_notebooks_still_run(name):
    cells = [nbformat.v4.new_code_cell(source) for source in RELEASED[name]]
    resources = {"metadata": {"path": ROOT / "notebooks"}}
    notebook = nbformat.v4.new_notebook(cells=cells)
    cells = NotebookClient(notebook, resources=resources).execute().cells
    # IPython prints an error in drawing an output, and goes on.
    assert [o for cell in cells for o in cell.outputs if o.output_type == "error"] == []
