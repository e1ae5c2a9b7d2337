import subprocess
import sys

import pytest

from aoclib import GridError, climbs, day04, day10, generate, maze
from tests.support import DATA, answers, cases, size_of, text_of


@pytest.mark.parametrize("case", cases("day04"), ids=size_of)
def test_day04_equals_the_original_program(case):
    grid = day04.parse(text_of(case))
    assert answers(day04, grid) == (case["part1"], case["part2"])
    if "words" in case:
        assert day04.find_words(grid) == list(map(tuple, case["words"]))
        assert day04.find_crosses(grid) == list(map(tuple, case["crosses"]))


@pytest.mark.parametrize("case", cases("day10"), ids=size_of)
def test_day10_equals_the_original_program(case):
    grid = day10.parse(text_of(case))
    assert answers(day10, grid) == (case["part1"], case["part2"])
    for search in case.get("searches", []):
        arguments = grid, tuple(search["start"]), search["memory"]
        assert day10.find_paths(*arguments) == climbs.depth_first(*arguments) == search["found"]
    assert climbs.trails_by_level(grid, day10.trailheads(grid))[9].total() == case["part2"]


def test_any_word_in_any_case():
    assert day04.find_words(day04.parse("cat\n..a\n..c"), " Cat ") == [(0, 0, 0, 1), (2, 2, -1, 0)]


def test_a_palindrome_or_a_letter_counts_once_per_set_of_cells():
    grid = ["ABA", "B.B", "ABA"]
    assert day04.find_words(grid, "ABA") == [(0, 0, 0, 1), (0, 0, 1, 0), (0, 2, 1, 0), (2, 0, 0, 1)]
    assert len(day04.find_words(grid, "B")) == 4


def test_an_empty_word_is_refused():
    with pytest.raises(GridError, match="empty"):
        day04.find_words(["A"], " ")


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("day, make", [(day04, generate.word_search), (day10, generate.height_map)])
def test_rotating_or_mirroring_keeps_the_answers(day, make, seed):
    grid = day.parse(make(6 + seed % 5, 7 + seed % 7, seed))
    rotated = day.parse(generate.as_text(zip(*grid[::-1], strict=True)))
    mirrored = [row[::-1] for row in grid]
    assert answers(day, rotated) == answers(day, mirrored) == answers(day, grid) != (0, 0)


def test_the_full_size_grids_come_from_the_generator_and_resemble_real_inputs():
    assert (DATA / "day04-full.txt").read_text() == generate.word_search()
    assert (DATA / "day10-full.txt").read_text() == generate.height_map()
    words, crosses = answers(day04, day04.load(DATA / "day04-full.txt"))
    assert 2300 <= words <= 2700 and 1800 <= crosses <= 2050
    score, rating = answers(day10, day10.load(DATA / "day10-full.txt"))
    assert 480 <= score <= 800 and 1050 <= rating <= 1800


def test_solvers_load_no_heavy_library():
    code = "import sys, aoclib.day04, aoclib.day10; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "matplotlib", "ipywidgets", "anywidget"} & set(loaded)


def test_maze_searches():
    room = maze.parse("S..G\n.#..\n....")
    assert maze.breadth_first(room) == maze.mark_on_leaving(room) == [(0, c) for c in range(4)]
    assert len(maze.depth_first(room)) > 4
    for search in (maze.breadth_first, maze.depth_first, maze.mark_on_leaving):
        assert search(maze.parse("S#G")) == []
    with pytest.raises(GridError, match="needs one G"):
        maze.parse("S..")
