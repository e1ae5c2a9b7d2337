"""What is handed out, and how a learner's copy follows it."""

import json
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from aoclib.course import copies, handout, lab
from aoclib.course.handout import hand_out
from aoclib.course.source import DATA
from tests.refresh import note_what_is_stored
from tests.support import NOTEBOOKS, ROOT, cell_with, editing

START, WORDS, PRACTICE, TRAILS, HUNTS, *_ = (f"notebooks/{path.name}" for path in NOTEBOOKS)
COURSE = [*(f"notebooks/{path.name}" for path in NOTEBOOKS), *DATA]


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A source that may be edited, and that the commands hand out."""
    folder = tmp_path / "source"
    for name in COURSE:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    with editing(folder / START) as notebook:  # A fork's start page may link to more.
        links = " ".join(f"[A lesson]({path.name})" for path in NOTEBOOKS)
        notebook.cells = [new_markdown_cell(links)]
    monkeypatch.setattr(handout, "hand_out", partial(hand_out, source=folder))
    monkeypatch.setattr(copies, "SOURCE", folder)
    return folder


@pytest.fixture
def opened(monkeypatch):
    """The arguments with which JupyterLab would have been started."""
    calls = []
    monkeypatch.setattr(lab, "open_lab", lambda *arguments: calls.append(arguments))
    return calls


def add_a_sentence(path):
    with editing(path) as notebook:
        notebook.cells.append(new_markdown_cell("A new sentence."))


def is_signed(path):
    with NotebookNotary() as notary:
        return notary.check_signature(nbformat.read(path, as_version=4))


def test_the_source_goes_out_as_it_is_stored(source):
    course = hand_out(source=source)
    assert course.left_out == [] and set(course.files) == set(COURSE)
    assert all(data == (source / name).read_bytes() for name, data in course.files.items())
    assert hand_out(solutions=False, source=source).left_out == ["the folded solutions"]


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
        notebook.metadata.widgets = {"film": "MY_FILM"}
    course = hand_out(source=source)
    assert b"MY_" not in course.files[WORDS] and len(course.left_out) == 2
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


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("not attempted", "passed", "has been answered"),
        ('"        if ...:', '"        if place not in seen:', "has been answered"),
        ("Part 1: 681", "there is no such file", "not one of the course's"),
    ],
)
def test_refresh_refuses_an_answer_and_a_private_file(old, new, words):
    notebook = json.loads((ROOT / TRAILS).read_text("utf-8").replace(old, new))
    with pytest.raises(ValueError, match=words):
        note_what_is_stored(notebook)


def test_an_update_renews_what_was_only_run_and_keeps_what_was_changed(source, run, opened):
    run("lab", "mine")
    with editing(Path("mine", WORDS)) as notebook:
        cell_with(notebook, "show.words").outputs = []
        notebook.cells.append(new_code_cell(""))
    for name in TRAILS, PRACTICE:
        with editing(Path("mine", name)) as notebook:
            cell_with(notebook, "check(").source += "  # Mine."
    Path("mine/data/maze.txt").write_text("S.G")
    theirs = {name: Path("mine", name).read_bytes() for name in COURSE}
    run("lab", "mine")
    assert theirs == {name: Path("mine", name).read_bytes() for name in COURSE}
    assert opened[-1][2] == ""

    for name in WORDS, TRAILS:
        add_a_sentence(source / name)
    (source / "data/day04-small.txt").write_text("XMAS")
    for _ in range(2):
        [line] = [line for line in run("lab", "mine")[1].splitlines() if "Kept" in line]
        assert line == opened[-1][2] and Path(TRAILS).name in line and "practice" not in line
    changed = {name for name in COURSE if Path("mine", name).read_bytes() != theirs[name]}
    assert changed == {WORDS, "data/day04-small.txt"}
    assert Path("mine", WORDS).read_bytes() == (source / WORDS).read_bytes()

    Path("mine", TRAILS).rename("mine/notebooks/my_trails.ipynb")  # As that line says.
    assert "Kept" not in run("lab", "mine")[1]
    assert Path("mine", TRAILS).read_bytes() == (source / TRAILS).read_bytes()
    assert Path("mine/notebooks/my_trails.ipynb").read_bytes() == theirs[TRAILS]


@pytest.mark.parametrize("record", [None, "", "[1]"])
def test_with_no_record_only_a_released_edition_is_renewed(source, run, monkeypatch, record):
    run("copy", "mine")
    released = {WORDS: [copies.edition_in(source / WORDS)]}
    monkeypatch.setattr(copies, "UNRECORDED", Path("released.json"))
    Path("released.json").write_text(json.dumps(released))
    Path("mine", copies.RECORD).unlink()
    if record is not None:
        Path("mine", copies.RECORD).write_text(record)
    for name in WORDS, TRAILS:
        add_a_sentence(source / name)
    run("copy", "mine")
    renewed = [b"A new sentence." in Path("mine", name).read_bytes() for name in (WORDS, TRAILS)]
    assert renewed == [True, False]


def test_a_teachers_copy_is_not_turned_back_by_a_pupils_own_aoclib(source, run, monkeypatch):
    ours = hand_out(source=source).files
    add_a_sentence(source / WORDS)
    run("copy", "class")
    monkeypatch.setattr(copies, "SOURCE", ROOT)
    for _ in range(2):
        assert copies.update_copy(Path("class"), ours).behind == [WORDS]
    assert b"A new sentence." in Path("class", WORDS).read_bytes()


OLD_ARRAYS, OLD_DEMO = copies.OLD_NAMES


@pytest.mark.parametrize(
    "changed, left",
    [(None, []), (OLD_DEMO, [OLD_DEMO]), (WORDS, [OLD_ARRAYS])],
    ids=["untouched", "worked in", "linked to"],
)
def test_a_renumbered_lesson_leaves_no_twin_unless_it_is_needed(source, run, changed, left):
    older = hand_out(source=source).files
    older[OLD_ARRAYS], older[OLD_DEMO] = older.pop(COURSE[7]), older.pop(COURSE[8])
    older[WORDS] = older[WORDS].replace(b"02_day04_practice", b"06_loops_to_arrays")
    copies.update_copy(Path("mine"), older)
    if changed:
        add_a_sentence(Path("mine", changed))
    said = run("copy", "mine")[1]
    names = {f"notebooks/{file.name}" for file in Path("mine/notebooks").iterdir()}
    assert names == {*COURSE[: len(NOTEBOOKS)], *left} and "Removed" in said


def test_an_update_brings_no_solutions_into_a_copy_that_has_none(source, run, opened):
    run("copy", "class", "--no-solutions")
    add_a_sentence(source / WORDS)
    Path("class", TRAILS).unlink()
    run("lab", "class")
    assert b"A new sentence." in Path("class", WORDS).read_bytes()
    assert Path("class", TRAILS).exists() and not copies.lessons_holding(Path("class"), "Solution")


def test_what_we_have_just_made_is_signed_and_nothing_else(source, run, monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    Path("mine/notebooks").mkdir(parents=True)
    for name in WORDS, TRAILS:  # From someone else: our cells, with outputs of their own.
        with editing(Path(shutil.copy(source / name, Path("mine", name)))) as notebook:
            cell_with(notebook, "show.").outputs[0].data["text/html"] = "<script></script>"
    run("copy", "mine")
    unsigned = [name for name in COURSE[: len(NOTEBOOKS)] if not is_signed(Path("mine", name))]
    assert unsigned == [WORDS, TRAILS]
    add_a_sentence(source / WORDS)
    run("copy", "mine")
    assert is_signed(Path("mine", WORDS)) and b"<script>" not in Path("mine", WORDS).read_bytes()


def test_the_source_opens_as_it_is_and_is_no_place_for_a_copy(source, run, opened):
    before = sorted(source.rglob("*"))
    assert run("lab", source)[0] == 0 and "course's source" in opened[0][2]
    assert run("copy", source)[0] == 1 and sorted(source.rglob("*")) == before


def test_a_damaged_source_is_named_and_a_copy_still_opens(source, run, opened):
    run("copy", "mine")
    (source / TRAILS).write_text("<<<<<<< Updated upstream")
    assert run("lab", "mine")[0] == 0 and f"{Path(TRAILS).name} is damaged" in opened[0][2]
    assert run("lab", "new")[0] == 1 and len(opened) == 1


def test_lab_copies_what_is_missing_and_passes_options_on(run, tmp_path, opened, monkeypatch):
    monkeypatch.setattr(copies, "DEFAULT_FOLDER", tmp_path / "usual")
    mine = tmp_path / "class" / START
    mine.parent.mkdir(parents=True)
    mine.write_text("my notes")
    assert run("lab", "class", "--port", 8899)[0] == 0
    assert mine.read_text() == "my notes"
    assert all(mine.with_name(lesson.name).exists() for lesson in NOTEBOOKS)
    run("lab", "--port", 8899)
    assert [(folder.name, options) for folder, options, _ in opened] == [
        ("class", ["--port", "8899"]),
        ("usual", ["--port", "8899"]),
    ]


def test_git_ignores_the_usual_copy(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    lesson = copies.DEFAULT_FOLDER.relative_to(ROOT) / WORDS
    for name, status in (lesson, 0), (WORDS, 1):
        assert subprocess.run(["git", "check-ignore", name], cwd=tmp_path).returncode == status


def test_copy_expands_a_tilde_and_names_the_lessons_that_differ(run, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    run("copy", "~/x")
    edited, rerun, cut, *_ = sorted((tmp_path / "home/x/notebooks").iterdir())
    add_a_sentence(edited)
    cells = [cell | {"outputs": []} for cell in json.loads(rerun.read_bytes())["cells"]]
    rerun.write_text(json.dumps({"cells": cells}))
    cut.write_bytes(cut.read_bytes()[:100])
    assert f"with your changes: {edited.name}, {cut.name}.\n" in run("copy", "~/x")[1]
