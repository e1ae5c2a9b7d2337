"""How a learner's copy follows the course."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell

from aoclib.course import copies, lab
from aoclib.course.handout import hand_out
from tests.course.editable import COURSE, PRACTICE, START, TRAILS, WORDS, editable_source, run_from
from tests.support import NOTEBOOKS, ROOT, cell_with, editing


@pytest.fixture
def source(tmp_path, monkeypatch):
    return editable_source(tmp_path, monkeypatch)


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def has_solutions(folder):
    return bool(copies.lessons_holding(Path(folder), "Solution"))


@pytest.fixture
def opened(monkeypatch):
    """The arguments with which JupyterLab would have been started."""
    calls = []
    monkeypatch.setattr(lab, "open_lab", lambda *arguments: calls.append(arguments))
    return calls


def test_lab_says_how_to_mend_the_pictures_under_ipywidgets_7(run, opened, monkeypatch):
    run("lab", "mine")
    monkeypatch.setattr(lab, "version", lambda package: "7.7.1")
    run("lab", "mine")
    assert ["--upgrade ipywidgets" in notice for *_, notice in opened] == [False, True]


def add_a_sentence(path):
    with editing(path) as notebook:
        notebook.cells.append(new_markdown_cell("A new sentence."))


def is_signed(path):
    with NotebookNotary() as notary:
        return notary.check_signature(nbformat.read(path, as_version=4))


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
    monkeypatch.setattr(copies, "UNRECORDED", released)
    Path("mine", copies.RECORD).unlink()
    if record is not None:
        Path("mine", copies.RECORD).write_text(record)
    for name in WORDS, TRAILS:
        add_a_sentence(source / name)
    run("copy", "mine")
    renewed = [b"A new sentence." in Path("mine", name).read_bytes() for name in (WORDS, TRAILS)]
    assert renewed == [True, False]


def as_released(folder, source=".."):
    """Make a copy's record like those that gave no mode, and named no checkout."""
    record = json.loads(Path(folder, copies.RECORD).read_bytes()) | {"source": source}
    del record["solutions"]
    Path(folder, copies.RECORD).write_text(json.dumps(record))


@pytest.mark.parametrize("is_older", [False, True])
@pytest.mark.parametrize("name", ["homework", "aoclib-lessons"])
def test_a_teachers_copy_stays_hers_in_a_pupils_checkout(
    source, run, opened, monkeypatch, name, is_older
):
    stock = shutil.copytree(source, source.with_name("stock"))
    add_a_sentence(source / WORDS)
    run("copy", source / name, "--no-solutions")
    (source / name / TRAILS).unlink()
    if is_older:
        as_released(source / name)
    moved = (source / name).rename(stock / name)
    shutil.rmtree(source)
    stock = stock.rename(source)  # Even at the path that hers had.
    hers = contents(source / name)
    assert run("lab", source / name)[0] == 0 and not moved.exists()
    assert contents(source / name) == hers and "has no record" in opened[-1][2]


def test_told_to_copy_into_a_teachers_copy_it_replaces_nothing_and_brings_no_solutions(
    source, run, monkeypatch
):
    stock = shutil.copytree(source, source.with_name("stock"))
    add_a_sentence(source / WORDS)
    run("copy", "class", "--no-solutions")
    Path("class", TRAILS).unlink()
    run_from(stock, monkeypatch)
    for _ in range(2):
        assert f"Kept your version of {Path(WORDS).name}" in run("copy", "class")[1]
    assert b"A new sentence." in Path("class", WORDS).read_bytes()
    assert Path("class", TRAILS).exists() and not has_solutions("class")


@pytest.mark.parametrize("is_a_checkout", [False, True])
def test_a_copy_follows_its_own_aoclib_though_a_checkout_moves(
    source, run, opened, monkeypatch, is_a_checkout
):
    monkeypatch.setattr(copies, "IN_CHECKOUT", is_a_checkout)
    add_a_sentence(source / WORDS)
    run("lab", "mine")
    if is_a_checkout:
        source = source.rename(source.with_name("moved"))
        run_from(source, monkeypatch)
    add_a_sentence(source / WORDS)
    run("lab", "mine")
    assert Path("mine", WORDS).read_bytes() == (source / WORDS).read_bytes()
    assert (source / copies.HANDED_OUT).exists() == is_a_checkout


def test_an_older_copy_in_a_fork_follows_it_once_it_is_told_to(source, run, opened):
    add_a_sentence(source / WORDS)
    run("copy", source / "homework")
    as_released(source / "homework")
    for command in "copy", "lab":
        add_a_sentence(source / WORDS)
        run(command, source / "homework")
        assert (source / "homework" / WORDS).read_bytes() == (source / WORDS).read_bytes()


def lay_out_the_release(folder, solutions):
    """The record of a copy that the last release made. Its notebooks have been moved away."""
    records = json.loads((ROOT / "tests/cases/released_records.json").read_bytes())
    record = records["usual" if solutions else "without solutions"]
    Path(folder).mkdir()
    Path(folder, copies.RECORD).write_text(json.dumps(record))


@pytest.mark.parametrize("solutions", [False, True])
@pytest.mark.parametrize("command", ["copy", "lab"])
def test_a_released_copy_is_ours_and_keeps_its_mode(source, run, opened, solutions, command):
    lay_out_the_release("old", solutions)
    assert run(command, "old")[0] == 0
    assert Path("old", WORDS).exists() and has_solutions("old") == solutions
    assert copies.read_record(Path("old"))["solutions"] is solutions


OLD_ARRAYS, OLD_DEMO = copies.OLD_NAMES


@pytest.mark.parametrize(
    "changed, left",
    [(None, []), (OLD_DEMO, [OLD_DEMO]), (WORDS, [OLD_ARRAYS])],
    ids=["untouched", "worked in", "linked to"],
)
def test_a_renumbered_lesson_leaves_no_twin_unless_it_is_needed(source, run, changed, left):
    older = hand_out(source=source).files
    older[OLD_ARRAYS], older[OLD_DEMO] = older.pop(COURSE[8]), older.pop(COURSE[9])
    older[WORDS] = older[WORDS].replace(b"02_day04_practice", b"06_loops_to_arrays")
    copies.update_copy(Path("mine"), older, solutions=True)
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


@pytest.mark.parametrize("change", ["an old lesson", "renamed", "no record"])
def test_a_copy_stays_without_solutions_whatever_is_done_to_it(source, run, change):
    run("copy", "class", "--no-solutions")
    if change == "an old lesson":
        shutil.copy(source / WORDS, "class/notebooks/old.ipynb")
    elif change == "renamed":
        Path("class/notebooks").rename("class/week 1")
    else:
        Path("class", copies.RECORD).unlink()
        Path("class", TRAILS).unlink()
    assert run("copy", "class")[0] == 0 and Path("class", TRAILS).exists()
    assert {file.name for file in copies.lessons_holding(Path("class"), "Solution")} <= {
        "old.ipynb"
    }


def test_a_copy_keeps_its_solutions_though_only_hints_are_left_in_it(source, run):
    run("copy", "mine")
    shutil.rmtree("mine/notebooks")
    Path("mine/notebooks").mkdir()
    Path("mine/notebooks/own.ipynb").write_text("<summary>Hint")
    run("copy", "mine")
    assert has_solutions("mine")


@pytest.mark.parametrize(
    "metadata, is_kept",
    [
        ({"tags": ["revise"]}, True),
        ({"slideshow": {"slide_type": "slide"}}, True),
        ({"tags": [], "slideshow": {"slide_type": ""}, "editable": True}, False),  # JupyterLab's.
    ],
)
def test_a_learners_tags_are_work_too(source, run, metadata, is_kept):
    run("copy", "mine")
    with editing(Path("mine", WORDS)) as notebook:
        notebook.cells[0].metadata.update(metadata)
    theirs = Path("mine", WORDS).read_bytes()
    add_a_sentence(source / WORDS)
    run("copy", "mine")
    assert (Path("mine", WORDS).read_bytes() == theirs) == is_kept


def test_a_notice_says_what_was_kept_in_the_room_that_jupyterlab_gives_it(source, run, opened):
    run("lab", "mine")
    for count, name in enumerate([WORDS, "notebooks/05_why_breadth_first.ipynb", TRAILS], start=1):
        add_a_sentence(source / name)
        Path("mine", name).write_text("mine")
        said = run("lab", "mine")[1]
        notice = opened[-1][2]
        assert len(notice) <= 140 and Path(name).name in said
        assert (Path(name).name if count < 3 else "3 files") in notice


def test_the_draft_of_a_killed_update_is_cleared_and_a_running_ones_is_not(source, run):
    run("copy", "mine")
    ended = subprocess.check_output([sys.executable, "-c", "import os; print(os.getpid())"])
    drafts = [Path(f"mine/notebooks/.aoclib-{int(pid)}-0.part") for pid in (ended, os.getppid())]
    for draft in drafts:
        draft.write_text("half")
    run("copy", "mine")
    assert [draft.exists() for draft in drafts] == [False, True]


def test_a_read_only_disk_names_the_file_and_not_its_draft(source, run, opened, monkeypatch):
    run("copy", "mine")
    add_a_sentence(source / WORDS)

    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    for method in "write_bytes", "unlink":
        monkeypatch.setattr(Path, method, refuse)
    assert run("lab", "mine")[0] == 0
    assert "Read-only" in opened[-1][2] and ".part" not in opened[-1][2]


def test_a_reader_who_named_their_own_input_in_the_source_can_still_start(source, run, opened):
    (source / "data/mine.txt").write_text("XMAS")
    with editing(source / WORDS) as notebook:
        notebook.cells.append(new_code_cell("day04.load('../data/mine.txt')"))
    assert run("lab", "mine")[0] == 0 and Path("mine", WORDS).exists()
    assert not Path("mine/data/mine.txt").exists() and run("copy", "class")[0] == 1
