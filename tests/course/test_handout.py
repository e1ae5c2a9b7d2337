"""What is handed out, what is refused, and what `refresh` stores."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from aoclib.course import handout
from aoclib.course.handout import hand_out
from aoclib.course.source import DATA
from tests import refresh
from tests.course.editable import COURSE, HUNTS, PRACTICE, START, TRAILS, WORDS, editable_source
from tests.support import ROOT, cell_with, code_of, editing, run_and_show


@pytest.fixture
def source(tmp_path, monkeypatch):
    return editable_source(tmp_path, monkeypatch)


GARDEN = "notebooks/garden.ipynb"


def refreshed(source, name):
    refresh.refresh(source / name, handout.gather(True, source))


def note_what_is_stored(notebook):
    """As `refresh` does, on a notebook whose open tasks have just said so."""
    for cell in notebook["cells"]:
        if "check(" in "".join(cell["source"]) and cell.get("outputs") == []:
            cell["outputs"] = [new_output("execute_result", {"text/plain": "x: not attempted"})]
    refresh.note_what_is_stored(WORDS, notebook, handout.Handout(dict.fromkeys(DATA), [], []))


def test_the_source_goes_out_as_it_is_stored(source):
    course = hand_out(source=source)
    assert course.remarks == [] and set(course.files) == set(COURSE)
    assert all(data == (source / name).read_bytes() for name, data in course.files.items())
    remarks = hand_out(solutions=False, source=source).remarks
    assert [line for line in remarks if "textbooks" not in line] == [
        "Left out the folded solutions."
    ]


LINKS = {
    "[a](homework.ipynb)": "notebooks/homework.ipynb",
    "[a](./Week%201.ipynb#top 'A title')": "notebooks/Week 1.ipynb",
    "[a](<Übung (2).ipynb>)": "notebooks/Übung (2).ipynb",
    "[a](week 3/tasks (new).ipynb)": "notebooks/week 3/tasks (new).ipynb",
    "[a][b]\n\n[b]: ../data/class-grid.txt": "data/class-grid.txt",
    '<img src="../data/pictures/map.png">': "data/pictures/map.png",
}


def add_file(path, text="A notebook of the teacher's."):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".ipynb":
        nbformat.write(nbformat.v4.new_notebook(cells=[new_markdown_cell(text)]), path)
    else:
        path.write_bytes(b"\xff\xfeX\x00")  # Not UTF-8.


def test_what_can_be_reached_by_links_goes_out_and_the_rest_is_named(source, run):
    others = ["notebooks/answers.ipynb", "notebooks/mine.py", "data/day4.in", "data/pictures/b.png"]
    for name in *others, *LINKS.values(), "data/second.txt", "data/inputs/day10.txt", "secret.txt":
        add_file(source / name)
    add_file(source / "notebooks/homework.ipynb", "[Its grid](../data/second.txt)")
    not_links = "<!-- [a](answers.ipynb) --> `[a](mine.py)` data/day4.in [a](https://example.org)"
    with editing(source / START) as notebook:
        for text in *LINKS, not_links, "[a](../secret.txt) [a](gone.ipynb) [a](../data/inputs/)":
            notebook.cells.append(new_markdown_cell(text))
    status, said, _ = run("copy", "class")
    files = [path for path in Path("class").rglob("[!.]*") if path.is_file()]
    made = {path.relative_to("class").as_posix() for path in files}
    assert status == 0 and made == {*COURSE, *LINKS.values(), "data/second.txt"}
    assert all(Path(name).name in said.splitlines()[0] for name in made)
    named = {*others, "data/inputs", "secret.txt", "notebooks/gone.ipynb"}
    assert set(re.findall("Left out (.*?),", said)) == named
    assert "Kept" not in run("copy", "class")[1]


def test_a_link_in_a_folded_solution_goes_with_it(source):
    add_file(source / "notebooks/answers.ipynb")
    with editing(source / WORDS) as notebook:
        fold = "<details><summary>Solution</summary>[All](answers.ipynb)</details>"
        notebook.cells.append(new_markdown_cell(fold))
    assert "notebooks/answers.ipynb" in hand_out(source=source).files
    assert "notebooks/answers.ipynb" not in hand_out(solutions=False, source=source).files


ANSWERS = {
    "filled": (TRAILS, "def heights_in", "...", "row.append(int(character))"),
    "half filled": (TRAILS, "def count_summits", "if ...:", "if place not in seen:"),
    "beside the gap": (WORDS, "def rows_of", "return", "return text.splitlines()\n    return"),
    "commented out": (WORDS, "def rows_of", "...", "...  # text.splitlines()"),
    "a hunt": (HUNTS, "hunt(", "\\n....5.", "\\n.0..5."),
}


@pytest.mark.parametrize("name, task, old, new", ANSWERS.values(), ids=ANSWERS)
def test_no_solutions_stops_at_an_answered_task_and_names_it(source, run, name, task, old, new):
    with editing(source / name) as notebook:
        cell = cell_with(notebook, task)
        cell.source = cell.source.replace(old, new)
    status, _, said = run("copy", "class", "--no-solutions")
    assert status == 1 and f"cell {notebook.cells.index(cell) + 1} of {name}" in said
    assert not Path("class").exists()


@pytest.mark.parametrize(
    "code, is_an_answer",
    [
        ("def rows_of(text):\n    return text.split()", True),
        ("def mine(text):\n    return text.split()\ncheck('day04-read', mine)", True),
        ("def more(text):\n    return ...\ncheck('day04-read', more)", False),
        ("def more(text):\n    ### BEGIN SOLUTION\n    return text", True),
        ("def rows_of(text):\n    return text.split()  # and so on ...", True),
        ("def double(n):\n    return 2 * n", False),
    ],
)
def test_an_answer_in_a_cell_of_its_own_is_seen_too(source, run, code, is_an_answer):
    with editing(source / WORDS) as notebook:
        notebook.cells.append(new_code_cell(code))
    assert run("copy", "class", "--no-solutions")[0] == is_an_answer


@pytest.mark.parametrize("is_refreshed", [False, True])
def test_a_task_may_have_its_check_in_another_cell(source, run, is_refreshed):
    cells = [new_code_cell("def count_x(grid):\n    ..."), new_code_cell("check(mine, count_x)")]
    notebook = json.loads(nbformat.writes(nbformat.v4.new_notebook(cells=cells)))
    if is_refreshed:
        note_what_is_stored(notebook)
    (source / WORDS).write_text(json.dumps(notebook))
    assert run("copy", "open", "--no-solutions")[0] == 0
    with editing(source / WORDS) as answered:
        answered.cells[0].source = "def count_x(grid):\n    return MY_ANSWER"
    assert run("copy", "class", "--no-solutions")[0] == 1
    assert (b"MY_ANSWER" in hand_out(source=source).files[WORDS]) != is_refreshed


def test_a_teachers_own_folds_are_removed_or_named(source):
    with editing(source / WORDS) as notebook:
        for title, text in ("<b>Model solution</b>", "MY_ANSWER"), ("Show me", "A nudge"):
            fold = f"<details>\n<summary>{title}</summary>\n{text}\n</details>"
            notebook.cells.append(new_markdown_cell(fold))
    course = hand_out(solutions=False, source=source)
    assert b"MY_ANSWER" not in course.files[WORDS] and '"Show me"' in course.account()


def test_with_solutions_an_answered_task_goes_out_open_and_own_outputs_stay_behind(source):
    with editing(source / WORDS) as notebook:
        task = cell_with(notebook, "def rows_of")
        stub, task.source = task.source, task.source.replace("...", "MY_ANSWER")
        cell_with(notebook, "own_input").outputs = [new_output("stream", text="MY_INPUT")]
        notebook.metadata.widgets = {"animation": "MY_ANIMATION"}
    course = hand_out(source=source)
    assert b"MY_" not in course.files[WORDS] and len(course.remarks) == 2
    copy = nbformat.reads(course.files[WORDS].decode(), as_version=4)
    nbformat.validate(copy)
    assert cell_with(copy, "def rows_of").source == stub and cell_with(copy, "show.words").outputs


@pytest.mark.parametrize("kind", ["filled", "half filled", "beside the gap", "a hunt"])
def test_any_change_to_a_tasks_code_is_left_out_and_named(source, kind):
    name, task, old, new = ANSWERS[kind]
    with editing(source / name) as notebook:
        cell = cell_with(notebook, task)
        cell.source = cell.source.replace(old, new)
    course = hand_out(source=source)
    assert course.files[name] == (ROOT / name).read_bytes()
    assert f"cell {notebook.cells.index(cell) + 1} of {name}" in course.account()


def test_refresh_accepts_a_reworded_task(source):
    with editing(source / WORDS) as notebook:
        cell_with(notebook, "def rows_of").source += "  # Try it."
    notebook = json.loads((source / WORDS).read_bytes())
    note_what_is_stored(notebook)
    (source / WORDS).write_text(json.dumps(notebook))
    assert b"# Try it." in hand_out(solutions=False, source=source).files[WORDS]


@pytest.mark.slow
@pytest.mark.parametrize(
    "old, new, words",
    [
        ("return ...", "return text.split()", "has been answered"),
        ('day04-full.txt")\nmine', 'mine.txt")\nmine', "not one of the course's"),
        ("from time import", "from tmie import", "raised ModuleNotFoundError"),
    ],
)
def test_refresh_refuses_an_answer_a_private_file_and_an_error(source, old, new, words):
    with editing(source / WORDS) as notebook:
        cell = cell_with(notebook, old)
        cell.source = cell.source.replace(old, new)
        notebook.cells = [cell_with(notebook, "from aoclib import"), cell]
    before = (source / WORDS).read_bytes()
    with pytest.raises(ValueError, match=words):
        refreshed(source, WORDS)
    assert (source / WORDS).read_bytes() == before


def test_refresh_refuses_a_task_that_is_half_answered():
    text = (ROOT / TRAILS).read_text("utf-8")
    notebook = json.loads(text.replace('"        if ...:', '"        if place not in seen:'))
    with pytest.raises(ValueError, match="has been answered"):
        note_what_is_stored(notebook)


def folded(title, text):
    return f"<details><summary>{title}</summary>\n\n{text}\n\n</details>\n"


@pytest.mark.parametrize(
    "text",
    [
        folded("Hint", "KEPT!" + folded("Solution", "SECRET") + "KEPT!"),
        "KEPT!" + folded("Solution", folded("Hint", "SECRET") + "SECRET") + "KEPT!",
        "KEPT!" + folded("Solution", folded("A solution", "SECRET") + "SECRET") + "KEPT!",
        "KEPT!<DETAILS open>\n<SUMMARY><b>SOLUTION</b></SUMMARY>SECRET</DETAILS>KEPT!",
        "KEPT!" + folded("Solution", "![](attachment:SECRET.png)") + "KEPT!",
    ],
    ids=range(5),
)
def test_a_solution_goes_whole_wherever_its_fold_is(source, text):
    pictures = {"SECRET.png": {"image/png": "AAAA"}} if "attachment" in text else {}
    with editing(source / WORDS) as notebook:
        notebook.cells.append(new_markdown_cell(text, attachments=pictures))
    lesson = hand_out(solutions=False, source=source).files[WORDS]
    assert b"SECRET" not in lesson and lesson.count(b"KEPT!") == 2
    assert lesson.count(b"<details") == lesson.count(b"</details>")


def test_a_solution_that_runs_on_into_other_cells_is_refused(source, run):
    with editing(source / WORDS) as notebook:
        opening = new_markdown_cell("<details><summary>Solution</summary>")
        notebook.cells += [opening, new_markdown_cell("SECRET </details>")]
    status, _, said = run("copy", "class", "--no-solutions")
    assert status == 1 and f"cell {len(notebook.cells) - 1} of {WORDS}" in said


@pytest.mark.parametrize("where", ["a cell", "a module"])
def test_a_reference_is_refused_with_the_way_to_do_without(source, run, where):
    code = "def reference(grid):\n    return grid\nexercise = aoclib.Exercise(reference, [])"
    (source / "notebooks/tasks.py").write_text(code)
    with editing(source / WORDS) as notebook:
        link = new_markdown_cell("[The tasks](tasks.py)")
        notebook.cells.append(new_code_cell(code) if where == "a cell" else link)
    status, _, said = run("copy", "class", "--no-solutions")
    assert status == 1 and "Exercise.from_answers" in said and not Path("class").exists()
    assert run("copy", "mine")[0] == 0


def add_lesson(source, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), source / GARDEN)
    with editing(source / START) as notebook:
        notebook.cells.append(new_markdown_cell("[A garden](garden.ipynb)"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "code, file",
    [
        ("open('../data/garden.txt').read()", "data/garden.txt"),
        ("import garden_tools", "notebooks/garden_tools.py"),
    ],
)
def test_a_lesson_that_needs_a_file_goes_out_with_it_or_not_at_all(source, run, code, file):
    (source / file).write_text("")
    add_lesson(source, new_code_cell(code))
    status, _, said = run("copy", "class")
    assert status == 1 and f"cell 1 of {GARDEN} names {file}" in said
    assert not Path("class").exists()
    with pytest.raises(ValueError, match=f"names {file}") as refusal:
        refreshed(source, GARDEN)
    link = str(refusal.value).rpartition(": ")[2]
    with editing(source / GARDEN) as notebook:
        notebook.cells.append(new_markdown_cell(link))
    assert run("copy", "class")[0] == 0 and Path("class", file).exists()


@pytest.mark.slow
def test_a_file_that_a_lesson_was_seen_to_run_without_stays_behind(source, run):
    for name in "my-maze.txt", "notes.txt":
        (source / "data" / name).write_text("S.G")
    add_lesson(source, new_code_cell("open('../data/notes.txt', 'a').close()"))
    assert run("copy", "class")[0] == 1
    refreshed(source, GARDEN)
    assert run("copy", "class")[0] == 0
    assert sorted(f"data/{file.name}" for file in Path("class/data").iterdir()) == sorted(DATA)


def test_a_hunt_that_the_author_has_won_stays_behind(source, run):
    (source / "notebooks/my-hasty.txt").write_text("SAMXMAS")
    with editing(source / PRACTICE) as notebook:
        cell_with(notebook, "my-hasty.txt").metadata["aoclib kept"] = {"my-hasty.txt": "MY_WIN"}
    assert run("copy", "class")[0] == 0
    assert "MY_WIN" not in Path("class", PRACTICE).read_text("utf-8")
    assert "my-hasty.txt" in Path("class", PRACTICE).read_text("utf-8")
    assert not Path("class/notebooks/my-hasty.txt").exists()


@pytest.mark.slow
def test_the_recipe_for_a_new_lesson(source, run, monkeypatch):
    shutil.copy(ROOT / "docs/lesson-template.ipynb", source / GARDEN)
    [link] = re.findall("```markdown\n(.*?)```", (ROOT / "docs/copies.md").read_text("utf-8"), re.S)
    with editing(source / START) as notebook:
        notebook.cells.append(new_markdown_cell(link))
    refreshed(source, GARDEN)
    assert run("copy", "class", "--no-solutions")[0] == 0
    handed_out = Path("class", GARDEN).read_text("utf-8")
    assert "image/png" in handed_out and "Hint" in handed_out
    assert "total" not in handed_out and "not attempted" not in handed_out
    [solution] = re.findall(
        "```python(.*?)```", nbformat.read(source / GARDEN, 4).cells[-1].source, re.S
    )
    opening, task = code_of(Path("class", GARDEN))
    solved = task.replace("answers = ", f"{solution}\nanswers = ")
    assert "flowers: passed" in str(run_and_show([opening, solved]))


@pytest.mark.sampled
@pytest.mark.parametrize("is_refreshed", [False, True])
@pytest.mark.parametrize("is_checked_apart", [False, True])
def test_an_answer_under_the_gap_of_a_new_task_is_refused(
    source, run, is_refreshed, is_checked_apart
):
    cells = ["def rows(text):\n    ...\n    return text.split()\n", "check('day04-read', rows)"]
    code = cells if is_checked_apart else ["".join(cells)]
    add_lesson(source, *map(new_code_cell, ["from aoclib import check", *code]))
    if is_refreshed:
        refreshed(source, GARDEN)
    status, _, said = run("copy", "class", "--no-solutions")
    assert status == 1 and f"cell 2 of {GARDEN} may hold the answer" in said
