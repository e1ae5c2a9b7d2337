"""A teacher's own exercises, lessons without solutions, and marking with the real nbgrader."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import start
from aoclib import Exercise, check, cli, hunt
from tests.support import LETTERS, ROOT, code_of, run_and_show

GUIDE = (ROOT / "docs/homework.md").read_text("utf-8")


@pytest.mark.parametrize(
    "reference",
    [
        lambda grid: len(grid) / 3,
        lambda grid: grid[0],
        lambda grid: {(0, col) for col, letter in enumerate(grid[0]) if letter == "X"},
        lambda grid: {row: (len(row), row[0]) for row in grid},
        lambda grid: [(row, 0) for row in range(len(grid))],
    ],
    ids=["number", "text", "set", "dict", "path"],
)
def test_answers_of_any_kind(reference):
    exercise = Exercise(reference, [LETTERS, ["AX", "XA"]])
    assert check(exercise, reference).passed
    wrong = check(exercise, lambda grid: reference(grid[1:]))
    assert wrong.verdict == "wrong" and "should give" in wrong._repr_html_()


def test_an_exercise_may_take_anything_and_judge_answers_itself():
    exercise = Exercise(
        lambda n, k: n, lambda: [(12, 1), (9, 0)], accepts=lambda got, n, k: n % got == 0
    )
    assert check(exercise, lambda n, k: 3).passed
    report = check(exercise, lambda n, k: 2)
    assert (
        "<lambda>(n=9, k=0) should give an answer such as 9" in str(report)
        and report._repr_mimebundle_()
    )
    with pytest.raises(ValueError, match="list of calls"):
        check(Exercise(len, []), len)


def test_neither_side_can_spoil_the_others_arguments():
    exercise = Exercise(lambda grid: grid.pop(), [[[1], [2]]])
    assert check(exercise, lambda grid: grid[-1]).passed and exercise.arguments == [[[1], [2]]]


def test_a_hunt_takes_an_exercise():
    walls = Exercise(lambda grid: "".join(grid).count("#"), [["#.", ".#"]])
    player = hunt(walls, lambda grid: grid[0].count("#"), "#.\n..")
    assert player.result is False
    player.click((1, 1))
    assert player.result is True


def test_a_copy_without_solutions_whose_practice_runs_anywhere(tmp_path, capsys, monkeypatch):
    for _ in range(2):
        assert cli.main(["copy", str(tmp_path / "class"), "--no-solutions"]) == 0
    assert "Kept" not in capsys.readouterr().out
    texts = [file.read_text("utf-8") for file in tmp_path.glob("class/notebooks/*")]
    assert "<summary>Hint" in "".join(texts) and "Solution</summary>" not in "".join(texts)
    alone = tmp_path / "somewhere/else"
    alone.mkdir(parents=True)
    monkeypatch.chdir(alone)
    for file in tmp_path.glob("class/notebooks/*practice*"):
        assert "not attempted" in str(run_and_show(code_of(file)))
    cli.main(["copy", str(tmp_path / "mine")])
    assert cli.main(["copy", str(tmp_path / "mine"), "--no-solutions"]) == 1


SUBMISSIONS = {
    "right": "return sum(row.count('X') for row in grid)",
    "wrong": "return grid[0].count('X')",
    "blank": "raise NotImplementedError()",
    "dots": "return ...",
    "endless": "while True: pass",
}


@pytest.mark.slow
def test_the_guides_nbgrader_recipe_marks_rightly_and_keeps_the_report(tmp_path):
    python = start.set_up(start.ENVIRONMENT / "nbgrader", ["nbgrader==0.9.6"])
    kernel = tmp_path / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(
        json.dumps({"argv": argv, "display_name": "", "language": "python"})
    )

    def nbgrader(*words):
        environment = os.environ | {"JUPYTER_PATH": str(tmp_path / "jupyter")}
        environment["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(
            [python, "-m", "nbgrader", *words],
            cwd=tmp_path,
            env=environment,
            check=True,
            capture_output=True,
        )

    answer, test = re.findall("```python\n(.*?)```", GUIDE.partition("## Marking")[2], re.DOTALL)
    roles = [{"solution": True, "grade": False}, {"solution": False, "grade": True, "points": 2}]
    cells = [
        new_code_cell(
            source,
            metadata={
                "nbgrader": {"grade_id": f"c{n}", "locked": bool(n), "schema_version": 3, **role}
            },
        )
        for n, (source, role) in enumerate(zip([answer, test], roles, strict=True))
    ]
    (tmp_path / "source/xs").mkdir(parents=True)
    kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": kernelspec}),
        tmp_path / "source/xs/a.ipynb",
    )
    nbgrader("generate_assignment", "xs")
    assert "count(" not in (tmp_path / "release/xs/a.ipynb").read_text("utf-8")
    for name, body in SUBMISSIONS.items():
        file = (
            shutil.copytree(tmp_path / "release/xs", tmp_path / f"submitted/{name}/xs") / "a.ipynb"
        )
        notebook = nbformat.read(file, 4)
        notebook.cells[0].source = f"def count_xs(grid):\n    {body}"
        nbformat.write(notebook, file)
    nbgrader("autograde", "xs")
    nbgrader("generate_feedback", "xs")
    query = """select student_id, auto_score from grade
        join submitted_notebook on grade.notebook_id = submitted_notebook.id
        join submitted_assignment on submitted_notebook.assignment_id = submitted_assignment.id"""
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        assert dict(book.execute(query)) == dict.fromkeys(SUBMISSIONS, 0) | {"right": 2}
    for name, words in (
        ("wrong", "wrong answer"),
        ("blank", "not attempted"),
        ("endless", "never finished"),
    ):
        assert f"exercise: {words}" in (tmp_path / f"feedback/{name}/xs/a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("exercise", "message"),
    [
        (Exercise(len, [LETTERS], lambda grid, answer: answer == 2), "rejects the reference's own"),
        (Exercise(len, [LETTERS], lambda answer: True), "The exercise itself failed"),
        (Exercise(print, [LETTERS]), "returns None for every call"),
        (Exercise(len, iter([LETTERS])), "make it a list"),
        (Exercise([LETTERS], len), "reference solution first"),
        (Exercise(lambda a, b: a + b, [[1, 2]]), "must be a tuple"),
        (len, "the exercise comes first"),
    ],
)
def test_a_slip_in_an_exercise_is_not_blamed_on_the_learner(exercise, message):
    with pytest.raises((TypeError, ValueError), match=message):
        check(exercise, len)


def test_feedback_says_what_kind_of_answer_is_wanted():
    either = Exercise(min, [["A", "B"]], lambda answer, grid: answer in grid)
    assert "should give an answer such as 'A'" in str(check(either, len))
    assert "(a list, not a set)" in str(check(Exercise(set, [LETTERS]), list))


def test_a_hunt_may_start_from_rows():
    assert hunt(Exercise(len, [LETTERS]), lambda grid: 1, ["XM", "AS"]).result
