import json
import re
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest

from aoclib import check, day04, day10, generate, hunt, maze
from aoclib.practice.diagnosis import mistakes
from aoclib.practice.diagnosis.mistakes import MISTAKES
from aoclib.practice.exercises import catalogue
from aoclib.practice.exercises.calls import cells
from aoclib.practice.exercises.catalogue import EXERCISES, PARTS
from aoclib.practice.exercises.follow_ups import life, next_state, spiral
from aoclib.practice.exercises.lesson_tasks import distance_map
from aoclib.show import kept_grid
from tests.practice.solutions import (
    BUGS,
    LOOPS,
    ODD,
    RIGHT,
    STACK,
    STACK2,
    SWAP,
    answer_of,
    compiled,
    with_bug,
)
from tests.show.pictures import drawing_in, saved_texts
from tests.support import HEIGHTS, LETTERS, ROOT, mistake_cases


@pytest.mark.sampled
@pytest.mark.parametrize("exercise, source", RIGHT, ids=range(len(RIGHT)))
def test_any_right_solution_passes(exercise, source):
    report = check(exercise, compiled(source))
    assert report.passed and report.grid is None and "passed" in str(report)


@pytest.mark.sampled
@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]} {bug[4]}")
def test_a_bug_is_shrunk_and_described(bug):
    exercise, *change, mistake = bug
    report = check(exercise, with_bug(*change))
    assert not report.passed and report.mistake == mistake
    assert report.right_for_the_puzzle == (mistake in (SWAP, ODD))
    assert report.expected == EXERCISES[exercise].reference(report.grid) != report.got
    assert report.replay().result == report.got
    assert len(report.grid) * len(report.grid[0]) <= (600 if "256" in change[2] else 40)
    assert not mistake or mistake[1:] in report._repr_html_()
    missed, extra, repeated = report.difference
    if missed or extra or repeated:
        assert bool(extra or repeated) == (report.got > report.expected)


@pytest.mark.parametrize("case", mistake_cases(), ids=lambda case: case["mistake"])
def test_each_listed_mistake_has_a_wrong_solver_and_the_lesson_grid_exposes_it(case):
    exercise, puzzle = case["exercise"], PARTS[case["exercise"]].puzzle
    reference, grid = (
        EXERCISES[exercise].reference,
        puzzle.solver.parse(case["grid"].replace("/", "\n")),
    )
    assert reference(grid) == int(case["right"])
    if case["wrong"] != "IndexError":
        lesson_grid = LETTERS if puzzle.solver is day04 else HEIGHTS
        solvers = (each for m in MISTAKES for each in m.wrong_solvers.get(exercise, []))
        alike = [solver for solver in solvers if answer_of(solver, grid) == int(case["wrong"])]
        assert any(answer_of(solver, lesson_grid) != reference(lesson_grid) for solver in alike)


@pytest.mark.slow
def test_the_picture_marks_what_was_missed_and_what_was_not_there():
    missed = check("day04-part1", with_bug(LOOPS, "dr in (-1, 0, 1)", "dr in (0, 1)"))
    [word] = missed.difference.missed
    assert "".join(missed.grid[r][c] for r, c in word.cells) == "XMAS" and word.direction[0] == -1
    assert drawing_in(missed.html()).findall("svg/g[@class='missed']/use")
    extra = check("day10-part1", with_bug(STACK, "== g[r][c] + 1", "> g[r][c]"))
    [trail] = extra.difference.extra
    heights = [extra.grid[r][c] for r, c in trail.cells]
    assert (heights[0], heights[-1]) == (0, 9) and len(heights) < 10
    assert f"Counted in error: {trail.end} from the trailhead at {trail.start}" in str(extra)
    assert drawing_in(extra.html()).findall("svg/g[@class='extra-step']/use")
    twice = check("day10-part1", compiled(STACK2))
    assert len(twice.difference.repeated) == 2 and not twice.difference.extra
    assert "Counted more than once" in str(twice) and "in error" not in twice._repr_html_()


@pytest.mark.slow
def test_a_crash_on_a_dot_hides_no_bug_and_is_no_bug_itself():
    def solver(source):
        solve = compiled(source)
        return lambda grid: solve([[int(str(h).replace("-1", ".")) for h in row] for row in grid])

    right, wrong = (check("day10-part1", solver(source)) for source in (STACK, STACK2))
    assert (right.passed, right.right_for_the_puzzle) == (False, True)
    assert "right for the puzzle" in right.headline and "has no dots" in right.paragraphs()[1]
    assert wrong.mistake == "trails are counted, not summits" and -1 not in sum(wrong.grid, [])


@pytest.mark.slow
def test_a_bug_that_only_ones_own_input_shows_is_shrunk_from_it():
    def solve(grid):
        return day04.part1([row.replace("É", "S") for row in grid])

    mine = generate.word_search(seed=5).split()
    mine[70] = mine[70][:50] + "XMAÉ" + mine[70][54:]
    assert check("day04-part1", solve).passed
    report = check("day04-part1", solve, grid=mine)
    assert len(report.grid) * len(report.grid[0]) <= 16 and "all of our grids" in str(report)


def test_a_solver_that_is_only_slow_is_told_so_and_passes(impatient):
    def solve(grid):
        while len(grid) > 100:
            pass
        return day04.part1(grid)

    report = check("day04-part1", solve)
    assert report.passed and "It is slow: 140x140" in str(report)


def ray(grid, row, col, d_row, d_col):
    try:
        return all(grid[row + k * d_row][col + k * d_col] == "XMAS"[k] for k in range(4))
    except IndexError:
        return False


def loose_cross(grid, row, col):
    inside = 0 < row < len(grid) - 1 and 0 < col < len(grid[0]) - 1
    return inside and sorted(grid[row + r][col + c] for r in (-1, 1) for c in (-1, 1)) == list(
        "MMSS"
    )


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, function, words",
    [
        ("day10-score", partial(day10.find_paths, memory=False), "trails are counted"),
        ("day10-rating", partial(day10.find_paths, memory=True), "where two trails meet"),
        ("day04-ray", ray, "wraps round"),
        ("day04-cross", loose_cross, "MAM and SAS"),
    ],
)
def test_small_exercises_describe_their_bugs(exercise, function, words):
    assert words in check(exercise, function).mistake


def life_in_place(grid):
    for row, col in cells(grid):
        grid[row][col] = next_state(grid, row, col)
    return grid


@pytest.mark.slow
@pytest.mark.parametrize(
    "exercise, function",
    [
        ("day04-ray", lambda *a: a[3:] != (-1, 1) and day04.check_direction(*a)),
        ("day04-bounds", lambda g, r, c: 0 <= r <= len(g) and 0 <= c < len(g[0])),
        ("day10-uphill", lambda g, p: sum(n[0] >= p[0] for n in day10.uphill_neighbors(g, p))),
        ("life", life_in_place),
    ],
)
def test_a_bug_with_no_sentence_is_still_caught(exercise, function):
    report = check(exercise, function)
    assert (report.verdict, report.mistake) == ("wrong", None) and report.shows_grid


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, function",
    [
        ("day04-bounds", lambda g, r, c: day10.in_grid(g, (r, c)) and g[r][c]),
        ("day04-cross", lambda *cell: re.match("", "") if day04.check_mas(*cell) else None),
        ("spiral", lambda grid: deque(spiral(grid))),
    ],
)
def test_answers_are_judged_by_what_they_mean(exercise, function):
    assert check(exercise, function).passed


@pytest.mark.parametrize("kind", [set, dict.fromkeys, "".join, tuple, lambda row: Path(row)])
def test_a_teachers_exercise_passes_against_itself(kind, monkeypatch):
    def first_row(grid):
        return kind(grid[0])

    monkeypatch.setitem(EXERCISES, "mine", catalogue.Exercise(first_row, lambda: [(LETTERS,)]))
    assert (
        check("mine", first_row).passed and not check("mine", lambda grid: kind(grid[1][1:])).passed
    )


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


def unfinished(grid):
    return ...


def hoards(grid):
    kept = []
    while True:
        kept.append("x" * (1_000_000 + len(kept)))


def hangs(grid):
    while day04.part1(grid):
        pass
    return 0


@pytest.mark.sampled
@pytest.mark.parametrize(
    "function, verdict, words",
    [
        (lambda grid: ..., "not attempted", "not attempted"),
        (lambda grid: None, "not attempted", "not attempted"),
        (unwritten, "not attempted", "not attempted"),
        (lambda grid: print(day04.part1(grid)), "printed", "printed but not returned"),
        (lambda grid: sum(map(len, grid)) and None, "returned nothing", "last return"),
        (lambda grid: grid[1][999], "crashed", "IndexError"),
        (lambda grid: int(input()), "crashed", "calls input()"),
        (lambda: 0, "crashed", '"mine.py"'),
        (lambda path: day04.part1(Path(path).read_text().split()), "crashed", '"mine.py"'),
        (lambda text: day04.part1(text.split()), "crashed", "given the text of the file"),
        (lambda grid: (day04.part1(grid), 0), "wrong", "only this one answer"),
        (lambda grid: sys.exit(), "crashed", "SystemExit"),
        (hangs, "never finished", "This loop was still going round: while day04.part1(grid):"),
        (hoards, "never finished", "too much memory"),
        (lambda grid: str(day04.part1(grid)), "wrong", "text, not a number"),
        (lambda grid: day04.part1(grid) or None, "wrong", "gave None"),
        (lambda grid: print("debug") or day04.part1(grid) or None, "wrong", "printed:\ndebug"),
        (lambda grid: day04.part1(LETTERS), "wrong", "The answer is always 5"),
        (
            lambda grid: sum(1 for _ in grid if unfinished(grid)),
            "not attempted",
            "calls unfinished",
        ),
    ],
)
def test_kinds_of_failure_are_told_apart(function, verdict, words):
    report = check("day04-part1", function)
    assert (report.passed, report.verdict) == (False, verdict)
    assert words in str(report)


def test_heights_compared_with_text():
    def solve(grid):
        starts = [(r, c) for r, row in enumerate(grid) for c, h in enumerate(row) if h == "0"]
        return sum(day10.find_paths([list(map(int, row)) for row in grid], s, True) for s in starts)

    assert 'a height is "0"' in str(report := check("day10-part1", solve))
    assert "list of lists of whole numbers" in str(report)


def test_a_crash_is_traced_to_the_learners_own_line():
    def rating(grid, place):
        if day10.height_at(grid, place) == 9:
            return 1
        return sum(rating(grid, place) for _ in day10.uphill_neighbors(grid, place))

    assert "The line was: return sum(rating(grid, place)" in str(check("day10-rating", rating))
    report = check("day10-uphill", lambda grid, place: day10.height_at(grid, (99, 0)))
    assert "The line was: report = check" in str(report)


def test_an_interrupted_check_says_one_line_and_two_at_once_keep_stdout():
    def interrupted(grid):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        check("day04-part1", interrupted)
    assert caught.value._render_traceback_() == ["The check was interrupted."]
    stdout = sys.stdout
    with ThreadPoolExecutor() as pool:
        assert all(pool.map(check, ["day10-part1"] * 3, [lambda grid: day10.part1(grid)] * 3))
    assert sys.stdout is stdout


def test_a_pass_can_be_replayed():
    report = check("day10-part1", compiled(STACK))
    assert report.replay().result == report.replayed.expected > 0


def test_a_report_keeps_users_text_as_text():
    assert "<script>" not in check("day04-part1", lambda grid: "<script>")._repr_html_()
    named = catalogue.Exercise(abs, [1, 2, 3, 4, 5], name="<script>")
    html = check(named, compiled("def solve(n):\n    return n + 1  # <script>"))._repr_html_()
    assert "<script>" not in html and html.count("&lt;script&gt;") == 2


def test_an_exercise_with_more_arguments_names_the_failing_call():
    report = check("day04-bounds", lambda grid, row, col: row < len(grid) and col < len(grid[0]))
    assert (
        "(grid, row=-2, col=-2) should give False" in str(report) and "<img" in report._repr_html_()
    )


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
    assert "one length" in player.notice.value and player.controls["text"].value == "XMAS\nX"
    player.controls["text"].value = "xmas\nx..."
    assert player.result is False and not player.notice.value


@pytest.fixture
def kept_hunt(tmp_path):
    def run_the_cell():
        player = hunt("day04-part1", lambda grid: grid[0].count("XMAS"), "SAM.\n....")
        return player.keep(tmp_path / "mine.txt")

    return run_the_cell


def test_a_hunt_that_was_won_is_still_won_when_its_cell_runs_again(kept_hunt):
    typed, clicked = kept_hunt(), kept_hunt()
    typed.controls["text"].value = "s a m x\n...."
    clicked.click((1, 0))
    again = kept_hunt()
    assert again.result is True and again.controls["text"].value == "SAMX\nX..."
    assert "You broke it!" in again.saved_form()["text/html"]
    again.restart.click()
    assert kept_hunt().result is False
    again.restart.click()
    assert kept_hunt().grid == ["SAMX", "X..."]


def test_a_hunt_is_taken_from_the_notebook_only_if_changed_and_its_file_is_missing(
    kept_hunt, monkeypatch, tmp_path
):
    def save(player):
        note = re.match('<span data-aoclib-kept="(.*?)"', player.saved_form()["text/html"])[1]
        grids = json.loads(unquote(note))
        monkeypatch.setattr(kept_grid, "grids_in_the_running_cell", lambda: grids)

    save(player := kept_hunt())
    assert hunt("day04-part1", day04.part1, "XM").keep(tmp_path / "mine.txt").grid == ["XM"]
    player.controls["text"].value = "SAMX"
    save(player)
    player.controls["text"].value = "XSAMX"
    assert kept_hunt().grid == ["XSAMX"]
    (tmp_path / "mine.txt").unlink()
    assert kept_hunt().grid == ["SAMX"]


def test_a_kept_hunt_loses_nothing_to_a_half_typed_grid_or_a_stale_click(kept_hunt, tmp_path):
    player, stale = kept_hunt(), kept_hunt()
    player.controls["text"].value = "SAMX\nX"
    player.restart.click()
    assert player.controls["text"].value == "SAM.\n...." and not player.notice.value
    player.controls["text"].value = "SAMX"
    player.controls["text"].value = "SAMX\nX"
    stale.click((1, 3))
    assert stale.result is True and (tmp_path / "mine.txt").read_text() == "SAMX\n"


def test_the_manuals_examples_of_additions_work(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    names = vars(catalogue) | vars(mistakes)
    for page in ROOT / "docs/teaching.md", ROOT / "docs/architecture.md":
        for snippet in re.findall("```python(.*?)```", page.read_text("utf-8"), re.S):
            exec(snippet, names)
    assert "The path is 8 moves long" in Path("king.html").read_text("utf-8")
    monkeypatch.setattr(catalogue, "EXERCISES", EXERCISES | names["EXERCISES"])
    monkeypatch.setattr(mistakes, "MISTAKES", MISTAKES + names["MISTAKES"])
    assert check("count-xs", lambda grid: sum(row.count("X") for row in grid)).passed
    report = check("day04-part1", lambda grid: sum(f"{r} {r[::-1]}".count("XMAS") for r in grid))
    assert report.mistake == "only words in rows are counted"


def test_any_shortest_path_is_accepted_and_no_other():
    def upside_down(walls):
        return [(len(walls) - 1 - row, col) for row, col in maze.breadth_first(walls[::-1])]

    def teleporting(walls):
        path = maze.breadth_first(walls)
        return path and [path[0]] * (len(path) - 1) + path[-1:]

    assert check("maze-path", upside_down).passed
    assert not any(check("maze-path", f) for f in (maze.depth_first, teleporting, lambda w: 7))


def test_a_wrong_dict_is_told_where_it_differs():
    report = check("maze-distances", lambda walls: dict.fromkeys(distance_map(walls), 0))
    assert "For (0, 1) it has 0, not 1." in str(report)


def test_a_pass_gives_the_answer_for_ones_own_input():
    assert "On your input it gives 2," in str(check("day04-part1", day04.part1, "XMASAMX"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "runaway, ending",
    [
        (lambda _: hangs(LETTERS), "It was too slow, so the check ended with 2 calls untried."),
        (hoards, "The check ended with 2 calls untried."),
    ],
)
def test_calls_that_are_left_untried_are_put_down_to_slowness_only_if_that_was_seen(
    runaway, ending, impatient
):
    report = check(catalogue.Exercise(abs, [1, 2, 3, 4, 5]), runaway)
    assert report.paragraphs()[-1] == f"Right answers: 0 of 5. {ending}"


def test_a_check_that_runs_out_of_time_does_not_call_a_quick_function_slow(monkeypatch):
    monkeypatch.setattr("aoclib.practice.examination.BACKSTOP", -1)
    report = check(catalogue.Exercise(abs, [1, -2, 3]), lambda number: number)
    assert str(report).endswith("1 of 3. The check ended with 1 call untried.")


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["day10-rating", "day10-score", "day10-uphill", "day10-part2"])
@pytest.mark.parametrize(
    "slip, words", [(lambda n: n + 1, "1 too high"), (lambda n: 2 * n, "2 times the right one")]
)
def test_a_slip_in_the_arithmetic_is_wrong_whatever_the_function_takes(name, slip, words):
    right = EXERCISES[name].reference
    report = check(name, lambda *arguments: slip(right(*arguments)))
    assert report.verdict == "wrong" and words in report.mistake
    assert report.got == slip(report.expected)


def test_the_diagonal_may_take_its_a_for_granted_but_not_its_corners():
    assert check("day04-diagonal", lambda g, r, c: g[r - 1][c - 1] + "A" + g[r + 1][c + 1])
    assert not check("day04-diagonal", lambda g, r, c: g[r - 1][c + 1] + "A" + g[r + 1][c - 1])
    assert not check("day04-diagonal", lambda g, r, c: g[r - 1][c - 1] + g[c][r] + g[r + 1][c + 1])


@pytest.mark.parametrize(
    "search, said, marks",
    [
        (maze.depth_first, "moves long, and the shortest is", "a move"),
        (lambda walls: [maze.locate(walls, end) for end in "SG"], "there is no move", "no move"),
    ],
)
def test_a_wrong_path_is_drawn(search, said, marks):
    report = check("maze-path", search)
    assert said in str(report) and marks in saved_texts(report)
    assert "should give" not in report.replay().timelines[0].sentences[-1]  # Many are right.
