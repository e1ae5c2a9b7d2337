"""What nbval cannot see: cleared outputs, stale widgets, and the folded solutions."""

import json
import linecache
import re
from itertools import pairwise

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


@pytest.mark.parametrize("path", NOTEBOOKS[1:7], ids=lambda path: path.stem)
def test_every_exercise_starts_unattempted_and_its_folded_solution_works(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    cells = nbformat.read(path, as_version=4).cells
    names, solved, sources = {}, 0, []
    for cell, after in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type != "code":
            continue
        definitions, _, last = cell.source.rpartition("\n")
        if not last.startswith(("check(", "hunt(")):
            sources.append(as_a_cell(cell.source, names))
            continue
        as_a_cell(definitions, names)
        assert "<summary>Hint</summary>" in after.source
        solution = re.search(r"Solution</summary>.*?```\w+\n(.*?)```", after.source, re.S)[1]
        untouched = eval(last, names)
        if last.startswith("check("):
            assert untouched.verdict == "not attempted"
            sources.append(as_a_cell(solution, names))
            assert (report := eval(last, names)).passed, report
            steps = report.replay().steps if report.replayed else ()
            lines = {line.strip() for source in sources for line in source.splitlines()}
            assert (len(steps) > 1 or "-read" in last) and all(
                s.source.line(s.line).strip() in lines - {""} for s in steps
            )
        else:
            assert untouched.result is False
            untouched.controls["text"].value = solution
            assert untouched.result is True
        solved += 1
    assert solved >= (7 if "practice" in path.name else 3)


def test_the_step_numbers_in_the_guide_and_the_lesson_are_those_of_the_pictures():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    lesson = " ".join(cell.source for cell in nbformat.read(NOTEBOOKS[3], as_version=4).cells)
    grid = day10.load(DATA / "day10-broad.txt")
    steps, forgetful = show.bfs(grid).steps, show.bfs(grid, memory=False).steps
    skip, repeat = next((n, step.current) for n, step in enumerate(steps) if step.skipped)
    joins = [n for n, step in enumerate(steps) if repeat in step.added]
    assert joins == [n for n, step in enumerate(forgetful) if repeat in step.added]
    assert [s.front for s in steps[:skip]] == [s.front for s in forgetful[:skip]]
    assert f"Stop at step {joins[0]}: will `{repeat}` join again?" in guide
    assert f"Stop at step {skip - 1} and ask" in guide and f"see step {joins[1]} of" in guide
    assert f"Watch `{repeat}` at steps {joins[0]} and {joins[1]}" in lesson
    assert f"the first is at step {skip}." in lesson
    assert len(forgetful[9].waiting) == 8 and "step 9 the frontier is eight places" in lesson
    assert (steps[-1].found, forgetful[-1].found) == (3, 5) and len(forgetful) <= 60


def test_the_guides_plans_fill_a_class_and_follow_the_demo():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+)-(\d+) \| (.*?) ?\|", guide, re.MULTILINE)
    assert all(a[1] == b[0] or (a[1], b[0]) == ("50", "0") for a, b in pairwise(rows))
    named = [heading for *_, show in rows for heading in re.findall('"(.+?)"', show)]
    demo = " ".join(cell.source for cell in nbformat.read(NOTEBOOKS[7], as_version=4).cells)
    assert named == re.findall(r'Slide\(\s*"(.+?)"', demo)


RELEASED = json.loads((ROOT / "tests/released/0.1.0.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_learners_copies_of_the_released_notebooks_still_run(name):
    # The one step that the changelog asks for.
    sources = [source.replace("fast.summit_bits, fast.pull, ", "") for source in RELEASED[name]]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    resources = {"metadata": {"path": ROOT / "notebooks"}}
    notebook = nbformat.v4.new_notebook(cells=cells)
    cells = NotebookClient(notebook, resources=resources).execute().cells
    # IPython prints an error in drawing an output, and goes on.
    assert [o for cell in cells for o in cell.outputs if o.output_type == "error"] == []
