import re
import sys
from functools import cache

import numpy as np
import pytest

from aoclib import check, day04, day10, hunt
from aoclib.practice import causes, exercises
from aoclib.practice.causes import MISTAKES, SWAPPED
from aoclib.practice.exercises import EXERCISES, PARTS, life, spiral
from aoclib.practice.trials import attempt
from tests.solutions import BUGS, RIGHT, STACK, compiled, with_bug
from tests.support import HEIGHTS, LETTERS, ROOT, mistake_cases


@pytest.mark.parametrize("exercise, source", RIGHT, ids=range(len(RIGHT)))
def test_any_right_solution_passes(exercise, source):
    report = check(exercise, compiled(source))
    assert report.passed and report.grid is None and "passed" in str(report)


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]} {bug[4]}")
def test_a_bug_is_shrunk_and_named_only_if_known(bug):
    exercise, *change, mistake = bug
    function = with_bug(*change)
    report = check(exercise, function)
    assert not report.passed and report.mistake == mistake
    assert report.expected == EXERCISES[exercise].reference(report.grid) != report.got
    assert report.replay().result == report.got
    assert len(report.grid) * len(report.grid[0]) <= (100 if "256" in change[2] else 40)
    assert (mistake or "On this grid") in report._repr_html_()


@pytest.mark.parametrize("case", mistake_cases(), ids=lambda case: case["mistake"])
def test_each_listed_mistake_is_known_and_the_lesson_grid_exposes_it(case):
    exercise, name = case["exercise"], case["mistake"].split(" (")[0]
    reference = EXERCISES[exercise].reference
    function = next(with_bug(*bug[1:4]) for bug in BUGS if (bug[0], bug[4]) == (exercise, name))
    lesson_grid = LETTERS if PARTS[exercise].solver is day04 else HEIGHTS
    assert attempt(function, reference, (lesson_grid,)).verdict in ("wrong", "crashed")
    if name != SWAPPED.name:
        grid = PARTS[exercise].solver.parse(case["grid"].replace("/", "\n"))
        [mistake] = [mistake for mistake in MISTAKES if mistake.name == name]
        assert reference(grid) == int(case["right"])
        assert mistake.models[exercise][0](grid) == int(case["wrong"])


def test_every_model_is_diagnosed_as_its_own_mistake():
    for mistake in MISTAKES:
        for exercise, models in mistake.models.items():
            assert {check(exercise, model).mistake for model in models} == {mistake.name}


def test_integer_types_printing_and_a_changed_grid_do_no_harm(capsys):
    def messy(grid):
        total = day10.part1(grid)
        print("x" * 100_000)
        grid[0][0] = 5
        grid.clear()
        return np.uint16(total)

    assert check("day10-part1", messy).passed and check("day10-part1", messy).passed
    assert capsys.readouterr().out == ""


def unwritten(grid):
    raise NotImplementedError


def hangs(grid):
    while day04.part1(grid):
        pass
    return 0


@pytest.mark.parametrize(
    "function, verdict, words",
    [
        (lambda grid: ..., "not attempted", "not attempted"),
        (lambda grid: None, "not attempted", "not attempted"),
        (unwritten, "not attempted", "not attempted"),
        (lambda grid: print(day04.part1(grid)), "printed", "printed but not returned"),
        (lambda grid: grid[1][9], "crashed", "IndexError"),
        (lambda: 0, "crashed", "TypeError"),
        (lambda grid: sys.exit(), "crashed", "SystemExit"),
        (hangs, "never finished", "did not finish"),
        (lambda grid: str(day04.part1(grid)), "wrong", "text, not a number"),
        (lambda grid: day04.part1(grid) or None, "wrong", "gave None"),
        (lambda grid: print("debug") or day04.part1(grid) or None, "wrong", "gave None"),
        (lambda grid: day04.part1(LETTERS), "wrong", "use its argument"),
        (lambda grid: np.zeros((2, 2)), "wrong", "[[0.0, 0.0]"),
    ],
)
def test_kinds_of_failure_are_told_apart(function, verdict, words):
    report = check("day04-part1", function)
    assert (report.passed, report.verdict, report.mistake) == (False, verdict, None)
    assert words in str(report)


def remembers_by_position():
    current = []

    @cache
    def score(start):
        return day10.find_paths(current[0], start, True)

    def solve(grid):
        current[:] = [grid]
        return sum(map(score, day10.trailheads(grid)))

    return solve


@pytest.mark.parametrize(
    "function",
    [
        with_bug("total = 0" + STACK, "    total = 0", "    global total"),
        with_bug(STACK.replace("        seen = set()\n", ""), "solve(g)", "solve(g, seen=set())"),
        with_bug("seen = set()" + STACK, "        seen = set()\n", ""),
        remembers_by_position(),
    ],
    ids=["global count", "default argument", "global set", "cache"],
)
def test_state_kept_between_calls(function):
    for _ in range(2):
        report = check("day10-part1", function)
        assert (report.verdict, report.mistake) == ("kept state", None)


def test_a_log_of_calls_is_not_taken_for_kept_state():
    calls = []

    def logged(grid):
        calls.append(grid)
        return day10.part2(grid)

    assert check("day10-part1", logged).mistake == "trails are counted, not summits"


def test_a_report_keeps_users_text_as_text():
    assert "<script>" not in check("day04-part1", lambda grid: "<script>")._repr_html_()


def test_an_exercise_with_more_arguments_names_the_failing_call():
    report = check("day04-bounds", lambda grid, row, col: row < len(grid) and col < len(grid[0]))
    assert "(grid, -2, -2) should give False" in str(report) and "<svg" in report._repr_html_()


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="day04-part1"):
        check("day4", len)
    with pytest.raises(TypeError, match="do not call it"):
        check("day04-part1", 5)


def test_the_follow_up_references():
    assert spiral([[1, 2, 3], [8, 9, 4], [7, 6, 5]]) == list(range(1, 10))
    assert life([[0, 0, 0], [1, 1, 1], [0, 0, 0]]) == [[0, 1, 0]] * 3


def test_a_hunt_follows_clicks_and_typing_and_survives_a_half_typed_grid():
    player = hunt("day04-part1", lambda grid: grid[0].count("XMAS"), "SAM.")
    assert player.result is False
    player.click((0, 3))
    assert player.result is True and player.controls["text"].value == "SAMX"
    player.controls["text"].value = "XMAS\nX"
    assert "shorter" in player.notice.value and player.controls["text"].value == "XMAS\nX"
    player.controls["text"].value = "xmas\nx..."
    assert player.result is False and not player.notice.value


def test_the_teaching_guides_new_exercise_and_mistake_work(monkeypatch):
    names = vars(exercises) | vars(causes)
    for snippet in re.findall(
        "```python(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.S
    ):
        exec(snippet, names)
    monkeypatch.setattr(exercises, "EXERCISES", EXERCISES | names["EXERCISES"])
    monkeypatch.setattr(causes, "MISTAKES", MISTAKES + names["MISTAKES"])
    assert check("count-xs", lambda grid: sum(row.count("X") for row in grid)).passed
    report = check("day04-part1", lambda grid: sum(f"{r} {r[::-1]}".count("XMAS") for r in grid))
    assert report.mistake == "only rows are searched"
