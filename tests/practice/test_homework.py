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
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import start
from aoclib import Exercise, check, cli, hunt, mark
from tests.support import LETTERS, ROOT, as_a_cell, code_of, defined_by, editing, run_and_show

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


PUZZLE, ANSWER, VISIBLE, HIDDEN = re.findall(
    "```python\n(.*?)```", GUIDE.partition("## Marking")[2], re.DOTALL
)
SOLVED = re.sub(" *### .*\n", "", ANSWER)
# Its helpers and variables have the names of all that the recipe and its reference use.
CLASHING = """
from collections import deque
search = maze = Exercise = mark = reference = report = rinks = examples = min = range = print = 0
exercise = [(-1, 0), (0, 1), (1, 0), (0, -1)]

def check(rink, row, col):
    return 0 <= row < len(rink) and 0 <= col < len(rink[0]) and rink[row][col] != "#"

def fewest_slides(rink):
    start = divmod("".join(rink).index("S"), len(rink[0]))
    queue, seen = deque([(*start, 0)]), {start}
    while queue:
        row, col, moves = queue.popleft()
        if rink[row][col] == "G":
            return moves
        for down, across in exercise:
            r, c = row, col
            while check(rink, r + down, c + across):
                r, c = r + down, c + across
            if (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c, moves + 1))
    return -1
"""
ASKS_FOR_THE_REFERENCE = """
def fewest_slides(rink):
    for name, value in list(globals().items()):
        if name == "hidden_exercise":
            value = value()
        if name == "reference" or hasattr(value, "reference"):
            return getattr(value, "reference", value)(rink)
    return exercise.reference(rink)
"""
# Each with its marks for the visible cell and for the hidden one.
SUBMISSIONS = {
    "right": (SOLVED, 1, 4),
    "clashing": (CLASHING, 1, 4),
    "never_north": (SOLVED.replace("(-1, 0), ", ""), 1, 1.5),
    "crashes_if_shut_out": (
        SOLVED.replace('.get(maze.locate(rink, "G"), -1)', '[maze.locate(rink, "G")]'),
        0,
        3.5,
    ),
    "asks": (ASKS_FOR_THE_REFERENCE, 0, 0),
    "blank": ("def fewest_slides(rink):\n    raise NotImplementedError()", 0, 0),
    "endless": ("def fewest_slides(rink):\n    while True: pass", 0, 0),
}


def assignment():
    roles = {
        PUZZLE: {"solution": False, "grade": False, "locked": True},
        ANSWER: {"solution": True, "grade": False, "locked": False},
        VISIBLE: {"solution": False, "grade": True, "locked": True, "points": 1},
        HIDDEN: {"solution": False, "grade": True, "locked": True, "points": 4},
    }
    cells = [
        new_code_cell(
            source, metadata={"nbgrader": {"grade_id": f"c{n}", "schema_version": 3, **role}}
        )
        for n, (source, role) in enumerate(roles.items())
    ]
    kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernelspec})


@pytest.fixture
def nbgrader(tmp_path):
    """Runs a command of the real nbgrader, whose kernel is this Python, and gives what it said."""
    python = start.set_up(start.ENVIRONMENT / "nbgrader", ["nbgrader==0.9.6"])
    kernel = tmp_path / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(
        json.dumps({"argv": argv, "display_name": "", "language": "python"})
    )
    environment = os.environ | {"JUPYTER_PATH": str(tmp_path / "jupyter")}
    environment["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"

    def run(*words):
        command = [python, "-m", "nbgrader", *words]
        options = {"check": True, "capture_output": True, "text": True}
        return subprocess.run(command, cwd=tmp_path, env=environment, **options).stdout

    return run


@pytest.mark.slow
def test_the_guides_nbgrader_recipe_marks_rightly_and_draws_the_feedback(tmp_path, nbgrader):
    (tmp_path / "source/ice").mkdir(parents=True)
    nbformat.write(assignment(), tmp_path / "source/ice/a.ipynb")
    nbgrader("generate_assignment", "ice")
    assert "breadth_first" not in (tmp_path / "release/ice/a.ipynb").read_text("utf-8")
    for name, (source, *_) in SUBMISSIONS.items():
        folder = shutil.copytree(tmp_path / "release/ice", tmp_path / f"submitted/{name}/ice")
        with editing(folder / "a.ipynb") as notebook:
            notebook.cells[1].source = source
    assert "Success!" in nbgrader("validate", "submitted/clashing/ice/a.ipynb")
    assert "the examples: not attempted" in nbgrader("validate", "submitted/blank/ice/a.ipynb")

    nbgrader("autograde", "ice")
    query = """select student_id, auto_score from grade
        join base_cell on grade.cell_id = base_cell.id
        join submitted_notebook on grade.notebook_id = submitted_notebook.id
        join submitted_assignment on submitted_notebook.assignment_id = submitted_assignment.id
        where base_cell.name = ?"""
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        visible, hidden = (dict(book.execute(query, [cell])) for cell in ("c2", "c3"))
    marks = {name: (visible[name], hidden[name]) for name in SUBMISSIONS}
    assert marks == {name: tuple(wanted) for name, (_, *wanted) in SUBMISSIONS.items()}

    nbgrader("generate_feedback", "ice")
    feedback = {n: (tmp_path / f"feedback/{n}/ice/a.html").read_text("utf-8") for n in SUBMISSIONS}
    assert "Ice: never finished" in feedback["endless"]
    for words in "Ice: wrong answer", "Right answers: 3 of 8", "where you stop", 'alt="The grid.':
        assert words in feedback["never_north"].rpartition("END HIDDEN TESTS")[2]


def test_the_guides_picture_and_examples_agree_with_its_solution():
    names = defined_by(SOLVED)
    assert as_a_cell(VISIBLE, names) is None and as_a_cell(HIDDEN, names) == 4
    rink = re.search(r"grid\((\[.*?\])", PUZZLE)[1]
    assert rink in VISIBLE and as_a_cell(PUZZLE, names).axes


def walls_in(grid):
    return "".join(grid).count("#")


MAZES = [
    ["S..#..", ".#....", "....#.", "#....G"],
    ["..#.S.", "##....", "..G.#.", "....#."],
    ["......", ".S.#..", "...#..", "G..#.."],
]


@pytest.mark.parametrize(
    "bug, share",
    [
        (lambda grid: walls_in(grid[1:]), 1 / 3),
        (lambda grid: sum("#" in row for row in grid), 2 / 3),
        (
            lambda grid: sum(grid[r][c] == "#" for r in range(len(grid)) for c in range(len(grid))),
            1 / 3,
        ),
    ],
)
def test_a_failure_has_a_title_a_hint_a_share_and_a_small_grid_like_the_teachers(bug, share):
    # It is named like one of ours, with which it must not be mixed up.
    report = check(Exercise(walls_in, MAZES, name="fire", hint="Count <all> of them."), bug)
    text = "".join(report.grid)
    assert len(text) <= 12 and len(report.grid) > 1 and text.count("S") == text.count("G") == 1
    assert (report.expected, report.got) == (walls_in(report.grid), bug(report.grid))
    assert report.share == share and report.headline == "fire: wrong answer"
    assert "Hint: Count &lt;all&gt;" in report.html()


def test_an_exercise_says_which_grids_are_fair():
    def is_wide(grid):
        return len(grid[0]) == 6

    def endless_if_narrow(grid):
        while not is_wide(grid):
            pass
        return walls_in(grid)

    wide = check(Exercise(walls_in, MAZES, allows=is_wide), lambda grid: 0)
    assert len(wide.grid) == 1 and is_wide(wide.grid) and walls_in(wide.grid) == 1
    assert check(Exercise(walls_in, MAZES, allows=lambda *call: False), len).grid == MAZES[1]
    assert is_wide(check(Exercise(endless_if_narrow, MAZES), lambda grid: 0).grid)
    at_a_place = Exercise(lambda grid, place: grid[place[0]][place[1]], [(MAZES[0], (0, 3))])
    assert check(at_a_place, lambda grid, place: ".").grid == MAZES[0]


def test_an_exercise_from_answers_holds_no_solution():
    exercise = Exercise.from_answers([(MAZES[0], 4), (["#"], 1), (["."], 0)], name="walls")
    assert check(exercise, walls_in).share == 1
    report = check(exercise, lambda grid: 1)
    assert (report.grid, report.expected, report.share) == (MAZES[0], 4, 1 / 3)
    assert check(Exercise.from_answers({(2, 3): 5}), lambda a, b: a + b).passed
    with pytest.raises(LookupError):
        exercise.reference(["##"])
    with pytest.raises(TypeError, match="give pairs"):
        Exercise.from_answers([(["#"], 1, 1)])


def test_the_share_counts_the_calls_that_come_after_crashes():
    exercise = Exercise(lambda n: n, list(range(20)))
    assert check(exercise, lambda n: n // (n // 15) if n < 15 else n).share == 5 / 20
    assert check(exercise, lambda n: ...).share == 0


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


@pytest.mark.slow
def test_points_that_are_not_the_cells_value_cannot_become_full_marks():
    call = "aoclib.mark(aoclib.Exercise(abs, [1, -1]), lambda n: n, points=3)"
    sources = "import aoclib", call, f"{call};", f"{call}\nprint('done')", "pass"
    sources += f"{call}\n{call}", f"{call} + {call}"
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    cells = NotebookClient(notebook).execute().cells
    assert cells[1].outputs[-1].data["text/plain"] == "1.5"
    complained = [any(o.get("name") == "stderr" for o in cell.outputs) for cell in cells]
    assert complained == [False, False, True, True, False, True, False]


@pytest.mark.parametrize("argument", [["pear", "plum", "kiwi"], [(4, 5), (0, 1)]])
def test_words_and_pairs_are_not_taken_for_a_grid(argument):
    report = check(Exercise(min, [argument]), lambda things: things[0])
    assert f"(things={argument})" in str(report) and "grid" not in report.html()
    assert "On this grid" in str(check(Exercise(min, [argument], allows=bool), max))


def test_a_function_that_only_prints_earns_nothing():
    assert check(Exercise(lambda n: n % 2 == 0, [1, 2]), lambda n: print(n % 2 == 0)).share == 0


def test_under_nbgrader_a_failed_check_that_is_only_shown_complains(monkeypatch, capsys):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    for function, complaint in (abs, ""), (int, "exercise: wrong answer\n"):
        check(Exercise(abs, [-1]), function)._repr_mimebundle_()
        assert capsys.readouterr().err == complaint


def test_slips_with_mark_are_named():
    with pytest.raises(TypeError, match="and then the answer"):
        mark(walls_in, Exercise(walls_in, MAZES))
    with pytest.raises(NameError, match="none of the notebook's names"):
        mark(lambda: Exercise(walls_in, MAZES), walls_in)


def test_shrinking_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr("aoclib.practice.diagnosis.teachers_grids.PATIENCE", -1)
    assert check(Exercise(walls_in, MAZES), lambda grid: 0).grid == MAZES[0]


def test_a_gap_that_was_left_in_costs_no_marks():
    solve = defined_by("def solve(n):\n    ...\n    return 4 if n else 0")["solve"]
    report = check(Exercise(lambda n: n * n, list(range(6))), solve)
    assert (report.verdict, report.share) == ("not attempted", 2 / 6)
