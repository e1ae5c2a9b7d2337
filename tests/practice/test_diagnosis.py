"""A description says only what the answers show, and a hint fits its line."""

from functools import cache

import pytest

from aoclib import check, day04, day10
from aoclib.practice import examination
from aoclib.practice.diagnosis.mistakes import MISTAKES
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.calls import cells
from aoclib.practice.exercises.catalogue import EXERCISES, PARTS
from tests.practice.solutions import (
    CROSSES,
    LOOPS,
    STACK,
    STACK2,
    SWAP,
    TRAILS,
    answer_of,
    with_bug,
)
from tests.show.pictures import drawing_in
from tests.support import defined_by


def test_a_mistake_is_named_only_if_it_gives_every_answer():
    def impostor(grid):
        return day10.part2(grid) + (len(grid) > 20)

    report = check("day10-part1", impostor)
    assert report.verdict == "wrong" and (report.mistake, report.hint) == (None, None)
    assert check("day10-part1", day10.part2).mistake == TRAILS


@pytest.mark.sampled
@pytest.mark.parametrize("exercise", PARTS)
def test_every_known_mistake_shows_on_a_full_size_grid(exercise):
    """Otherwise it could be excused as a fixed size."""
    puzzle, reference = PARTS[exercise].puzzle, EXERCISES[exercise].reference
    full = [samples.square(puzzle, 40, seed) for seed in range(3)]
    for mistake in MISTAKES:
        for solver in mistake.wrong_solvers.get(exercise, []):
            assert any(answer_of(solver, grid) != reference(grid) for grid in full), mistake.name


def gives_up_at_an_edge(grid):
    """Each X's directions are tried only up to the first that leaves the grid."""
    total = 0
    for row, col in cells(grid):
        for d_row, d_col in sorted(day04.DIRECTIONS):
            if not day10.in_grid(grid, (row + 3 * d_row, col + 3 * d_col)):
                break
            total += day04.check_direction(grid, row, col, d_row, d_col)
    return total


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, function, mistake",
    [
        ("day04-part1", with_bug(LOOPS, "    return n", "        return n"), None),
        (
            "day04-part1",
            with_bug(LOOPS, "        for c in", "        n = 0\n        for c in"),
            None,
        ),
        ("day04-part2", with_bug(CROSSES, "    return n", "        return n"), None),
        (
            "day10-part1",
            with_bug(STACK, "    return total", "        return total\n    return 0"),
            None,
        ),
        (
            "day04-part1",
            with_bug(LOOPS, "c + dc * k\n", "c + dc * k - ((dr, dc, k) == (-1, 1, 3))\n"),
            "alone in a grid, a word going up-right was missed",
        ),
        (
            "day04-part1",
            with_bug(LOOPS, "dc in (-1, 0, 1)", "dc in (1, 0, 1)"),
            "alone in a grid, a word going right, down-right or up-right was counted twice and "
            "a word going left, up-left or down-left was missed",
        ),
        (
            "day04-part2",
            with_bug(CROSSES, 'b in ("MS", "SM")', 'b == "MS" or a == "SM"'),
            "alone in a grid, a cross with its Ms on the left was missed",
        ),
        (
            "day10-part2",
            with_bug(STACK2, "for r in range(H)", "for r in range(H - 1)"),
            "alone in a grid, a trail going north, east or west was missed when it touched "
            "the last row",
        ),
        ("day04-ray", lambda grid, row, col, *_: grid[row][col] == "X", None),
        (
            "day04-part1",
            gives_up_at_an_edge,
            "alone in a grid, a word going right, left, down, down-right or down-left was missed "
            "when it touched the first row; a word going right, down, up, down-right or up-right was "
            "missed when it touched the first column",
        ),
        ("day04-part1", lambda grid: len(grid) + len(grid[0]) % 2 * 5, None),
        ("day04-bounds", lambda grid, *cell: str(day10.in_grid(grid, cell)), None),
        ("day04-part1", with_bug(LOOPS, "c in range(W)", "c in range(H)"), SWAP),
        ("day04-part2", with_bug(CROSSES, "len(g[0]) - 1", "min(len(g), len(g[0])) - 1"), SWAP),
        ("day10-part2", with_bug(STACK2, "c in range(W)", "c in range(min(H, W))"), SWAP),
        (
            "day04-part1",
            lambda grid: day04.part1([grid[row][:140] for row in range(140)]),
            "it is right on grids of 140x140, but not on this smaller one",
        ),
        (
            "day10-part1",
            lambda grid: day10.part1([[grid[r][c] for c in range(47)] for r in range(47)]),
            "it is right on grids of 47x47, but not on this smaller one",
        ),
        ("day04-bounds", lambda grid, row, col: 0 < row < len(grid) and col < len(grid[0]), None),
    ],
    ids=range(18),
)
def test_descriptions(exercise, function, mistake):
    report = check(exercise, function)
    assert not report.passed and report.mistake == mistake


def test_a_find_is_named_as_missed_only_if_it_can_be_no_other():
    def stops_at_the_first_word(grid):
        return len({(row, col) for row, col, _, _ in day04.find_words(grid)})

    report = check("day04-part1", stops_at_the_first_word)
    assert "at one X, only one" in report.mistake and (report.expected, report.got) == (2, 1)
    assert "Missed" not in str(report) and ">missed<" not in report._repr_html_()


def test_a_name_from_a_cell_that_was_skipped():
    names = defined_by("from aoclib import day10\ndef solve(grid):\n    return deque(grid)")
    assert "run that cell" in check("day10-part1", names["solve"]).hint


@pytest.mark.slow
def test_a_slow_machine_gives_the_same_report(monkeypatch):
    """Each attempt takes 50 ms by the clock, and yet the same grids are tried."""
    bug = with_bug(STACK, "total += g[r][c] == 9", "total += g[r][c] == 9 and r != c")
    quick, clock = str(check("day10-part1", bug)), iter(range(10**6))
    monkeypatch.setattr(examination, "monotonic", lambda: next(clock) / 20)
    assert str(check("day10-part1", bug)) == quick and "should give 1, but it gave 0" in quick


@cache
def cached(grid):
    return 0


def calls_a_cached_helper(grid):
    return cached(grid)


def adds_a_list(grid):
    seen, r, c = set(), 0, 0
    seen.add([r, c])


def forgets_enumerate(grid):
    for row, line in grid:
        print(row, line)


def has_a_typo(grid):
    d_row = len(grid)
    return drow + d_row  # noqa: F821


def lacks_a_prefix(grid):
    return part1(grid)  # noqa: F821


def indexes_with_a_pair(grid):
    r, c = 0, 0
    return grid[r, c]


def indexes_with_a_place(grid):
    place = 0, 0
    return grid[place]


def never_ends(grid):
    return 1 + never_ends(grid)


@pytest.mark.parametrize(
    "function, words",
    [
        (cached, "@cache remembers a call by its arguments"),
        (calls_a_cached_helper, "@cache remembers a call by its arguments"),
        (adds_a_list, "round brackets: (r, c)"),
        (forgets_enumerate, "enumerate(grid)"),
        (has_a_typo, "no drow here, but there is a d_row"),
        (lacks_a_prefix, "day04.part1"),
        (indexes_with_a_pair, "grid[r][c]"),
        (indexes_with_a_place, "take place apart"),
        (never_ends, "base case"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_hint_is_about_the_line_that_crashed(function, words):
    assert words in str(check("day04-part1", function))


@pytest.mark.parametrize(
    "function",
    [
        lambda grid: {}[grid[0]],
        lambda grid: [a for a, b in [(1, 2, 3)]],
        lambda grid: len(set([grid])),  # noqa: C405
    ],
    ids=range(3),
)
def test_an_error_that_fits_no_hint_gets_none(function):
    report = check("day04-part1", function)
    assert report.verdict == "crashed" and report.hint is None


def test_a_report_uses_the_learners_names_and_draws_the_ray():
    def fits(letters, row, col, d_row, d_col):
        return row + 3 * d_row < len(letters) and col + 3 * d_col < len(letters[0])

    report = check("day04-fits", fits)
    assert "fits(letters, row=0, col=0, d_row=0, d_col=-1) should give False" in str(report)
    html = report._repr_html_()
    assert "From (0, 0), going left" in html
    assert len(drawing_in(html).findall("svg/g[@class='ray']/use")) == 1
    assert "where walls is a list" in str(check("maze-distances", lambda walls, start: {}))
