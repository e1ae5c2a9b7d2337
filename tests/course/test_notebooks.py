"""What nbval cannot see: stale widgets, the folded solutions, and learners' older copies."""

import inspect
import json
import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from aoclib import day04, day10, search, show
from aoclib.common.require import is_grid
from aoclib.course.handout import hand_out
from tests.record.oracle import compare
from tests.support import (
    DATA,
    DEMO,
    LESSONS,
    NOTEBOOKS,
    READ_ALONG,
    ROOT,
    WIDGET_VIEW,
    as_a_cell,
    code_of,
    mistake_cases,
    run_and_show,
)


@pytest.fixture
def in_a_copy(tmp_path, monkeypatch):
    """Work where the notebooks do, among the course's files and no others."""
    hand_out().write_to(tmp_path)
    monkeypatch.chdir(tmp_path / "notebooks")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_outputs_are_whole_and_hold_no_widget(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1)), "run: python start.py refresh"
    assert "widgets" not in notebook.metadata and WIDGET_VIEW not in path.read_text("utf-8")
    assert path.stat().st_size < 1_000_000
    assert not re.search("not attempted|stands in|or_ours", path.read_text("utf-8"))


@pytest.mark.slow
def test_nbval_fails_a_mistyped_magic_and_a_lost_picture(tmp_path):
    chart = "from aoclib import show\nshow.bfs('012')"
    text = nbformat.v4.new_output(
        "execute_result", {"text/plain": repr(show.bfs("012"))}, execution_count=3
    )
    cells = [
        nbformat.v4.new_code_cell("%time_it 1 + 1"),
        nbformat.v4.new_code_cell("%precision 3\npass", execution_count=2),
        nbformat.v4.new_code_cell(chart, execution_count=3, outputs=[text]),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "slips.ipynb")
    command = [sys.executable, "-m", "pytest", "-n0", "-c", "pyproject.toml", tmp_path]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert "2 failed, 1 passed" in said and "`%time_it` not found" in said
    assert "not the stored ones" in said


def anchors_in(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_local_links_lead_somewhere(path):
    text = re.sub("```markdown.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)  # Examples.
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)[^)]*\)", text)
    assert [target for target in targets if not (path.parent / target).exists()] == []
    if path.suffix == ".md":
        for page, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", text):
            assert anchor in anchors_in(path.parent / page if page else path)


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_exercise_starts_unattempted_and_its_folded_solution_works(path, in_a_copy):
    cells = nbformat.read(path, as_version=4).cells
    names, solved, compared, sources = {}, 0, 0, []
    for cell, after in zip(cells, [*cells[1:], None], strict=True):
        if cell.cell_type != "code":
            continue
        definitions, _, last = cell.source.rpartition("\n")
        if not last.startswith(("check(", "hunt(")):
            as_a_cell(cell.source, names)
            sources.append(cell.source)
            continue
        as_a_cell(definitions, names)
        folds = re.findall("<summary>(.*?)</summary>", after.source)
        assert folds == ["Hint 1: the idea", "Hint 2: the shape", "Solution"]
        solution = re.search(r"Solution</summary>.*?```\w+\n(.*?)```", after.source, re.S)[1]
        untouched = eval(last, names)
        if last.startswith("check("):
            assert untouched.verdict == "not attempted"
            as_a_cell(solution, names)
            sources += [definitions, solution]
            assert (report := eval(last, names)).passed, report
            steps = report.replay().steps if report.replayed else ()
            lines = {line.strip() for source in sources for line in source.splitlines()}
            assert len(steps) > 1 or not is_grid(report.trials[0].grid)
            assert all(s.source.line(s.line).strip() in lines - {""} for s in steps)
            if report.replayed:
                function = eval(last, names | {"check": lambda _, function: function})
                compared += reads_compared(function, report)
        else:
            assert untouched.result is False
            untouched.controls["text"].value = solution
            assert untouched.result is True
            assert eval(last, names).result is True  # On the next day too.
        solved += 1
    assert solved >= (7 if "practice" in path.name else 3)
    assert compared > 20 or re.search("arrays|cost", path.name)  # Those read no single cell.


def reads_compared(function, report):
    """Hold a solution's replays to the oracle, on the grid that is offered and on some others."""
    small = [trial for trial in report.trials if trial.cells <= 64]
    compared = 0
    for trial in report.replayed, *small[:: len(small) // 5 + 1]:
        false, unseen, recorded = compare(function, *trial.arguments)
        assert not false and (not unseen or len(trial.grid[0]) == 1)
        compared += len(recorded)
    return compared


def step_numbers_in(text):
    """As in "at step 9" and "steps 4 and 5", however the rest is worded."""
    phrases = re.findall(r"\bsteps? \d+(?:(?:,| and| or| to) \d+)*", text, re.IGNORECASE)
    return {int(number) for number in re.findall(r"\d+", " ".join(phrases))}


def test_the_step_numbers_in_the_guide_and_the_lesson_are_those_of_the_pictures():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    cells = [cell for path in NOTEBOOKS[3:5] for cell in nbformat.read(path, as_version=4).cells]
    lesson = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    grid = day10.load(DATA / "day10-broad.txt")
    steps, forgetful = show.bfs(grid).steps, show.bfs(grid, memory=False).steps
    skip, repeat = next((n, step.current) for n, step in enumerate(steps) if step.skipped)
    joins = [n for n, step in enumerate(steps) if repeat in step.added]
    assert joins == [n for n, step in enumerate(forgetful) if repeat in step.added]
    assert [s.front for s in steps[:skip]] == [s.front for s in forgetful[:skip]]
    assert (repeat, joins, skip) == ((4, 2), [4, 5], 10) and len(forgetful[9].waiting) == 8
    # The prose may point to any of these moments, in any words.
    assert step_numbers_in(f"{guide} {lesson}") <= {*joins, 9, skip}
    assert (steps[-1].found, forgetful[-1].found) == (3, 5) and len(forgetful) <= 60


def test_the_guides_plans_fill_a_class_and_follow_the_demo():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+)-(\d+) \| (.*?) ?\|", guide, re.MULTILINE)
    assert all(a[1] == b[0] or (a[1], b[0]) == ("50", "0") for a, b in pairwise(rows))
    named = [heading for *_, show in rows for heading in re.findall('"(.+?)"', show)]
    demo = " ".join(cell.source for cell in nbformat.read(DEMO, as_version=4).cells)
    assert named == re.findall(r'Slide\(\s*"(.+?)"', demo)
    assert guide.index("Find them by the centre") < guide.index("| Worksheet |")  # It has crosses.


POSTS = [
    ("https://giridhartalla.medium.com/", "C++", "checkDirection main checkMas main"),
    (
        "https://todd.ginsberg.com/post/",
        "Kotlin",
        "contains get cardinalNeighbors findPaths scoreTrails solvePart1 solvePart2",
    ),
]


@pytest.mark.parametrize("path, post", list(zip(READ_ALONG, POSTS, strict=True)), ids=["4", "10"])
def test_a_day_links_to_its_post_and_shows_its_functions_in_order_with_no_task(path, post):
    link, language, names = post
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    listings = "".join(output.get("data", {}).get("text/markdown", "") for output in outputs)
    assert re.findall(rf"{re.escape(language)}: (\w+)[.,]", listings) == names.split()
    assert link in cells[0].source and "image/png" in cells[1].outputs[0].data
    assert not any("check(" in code for code in code_of(path))
    start_page = nbformat.read(NOTEBOOKS[0], as_version=4).cells[0].source
    assert f"]({path.name})" in start_page


def test_our_listings_are_the_code_that_runs_less_its_annotations():
    def theirs(grid: list) -> int:
        return 0

    assert "(grid: list) -> int" in show.source(theirs)
    for function in day04.check_direction, day10.find_paths, search.breadth_first:
        listing, real = show.source(function), inspect.getsource(function)
        first_line, _, body = listing.partition("\n")
        assert real.endswith(body) and not re.search(r"require_|\w: [\w\[\]]+ =", body)
        names = {}
        exec(listing, names)
        shown, whole = (inspect.signature(f) for f in (names[function.__name__], function))
        assert [p.replace(annotation=p.empty) for p in whole.parameters.values()] == list(
            shown.parameters.values()
        )
        assert "->" not in first_line


def released_code():
    """Each released notebook's code, unless it is today's, which nbval runs."""
    today = [code_of(path) for path in NOTEBOOKS]
    for file in sorted((ROOT / "tests/released").glob("*.json")):
        for name, sources in json.loads(file.read_text("utf-8")).items():
            if sources not in today:
                yield pytest.param(sources, id=f"{file.stem} {name}")


@pytest.mark.sampled
@pytest.mark.parametrize("sources", list(released_code()))
def test_learners_copies_of_the_released_notebooks_still_run(sources, in_a_copy):
    # The one step that the changelog asks for.
    sources = [source.replace("fast.summit_bits, fast.pull, ", "") for source in sources]
    assert any(run_and_show(sources))


def test_each_hunt_is_kept_in_a_file_of_its_own():
    hunts = [
        line
        for path in LESSONS
        for code in code_of(path)
        for line in code.splitlines()
        if line.startswith("hunt(")
    ]
    files = {re.search(r'\.keep\("(my-.+\.txt)"\)$', line)[1] for line in hunts}
    assert len(files) == len(hunts) > 0


def test_the_guides_misconceptions_are_the_cases_that_are_tested():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    rows = re.findall(r"\| `(\S+)` \| (\d+) \| `?(\w+)`? \|$", guide, re.MULTILINE)
    assert rows == [(case["grid"], case["right"], case["wrong"]) for case in mistake_cases()]
