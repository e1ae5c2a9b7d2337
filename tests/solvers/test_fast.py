from random import Random

import pytest

from aoclib import GridError, climbs, day04, day10, fast, generate
from aoclib.practice.exercises.samples import height_grids, letter_grids
from tests.support import DAYS, answers, cases, size_of, text_of

FAST = {4: fast.day04, 10: fast.day10}


@pytest.mark.parametrize(
    "day, case",
    [(4, case) for case in cases("day04")] + [(10, case) for case in cases("day10")],
    ids=lambda value: size_of(value) if isinstance(value, dict) else value,
)
def test_equals_the_original_programs(day, case):
    result = FAST[day](text_of(case))
    assert result == (case["part1"], case["part2"])
    assert list(map(type, result)) == [int, int]


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: f"{case['day']} {case['name']}")
def test_follows_the_same_input_rules(case):
    if "answers" in case:
        assert list(FAST[case["day"]](case["text"])) == case["answers"]
        return
    with pytest.raises(GridError) as slow:
        DAYS[case["day"]].parse(case["text"])
    with pytest.raises(GridError) as quick:
        FAST[case["day"]](case["text"])
    assert str(quick.value) == str(slow.value)


@pytest.mark.parametrize(
    "day, make, strays", [(4, generate.word_search, ".QÉ"), (10, generate.height_map, ".")]
)
def test_agrees_with_the_loops_on_any_shape(day, make, strays):
    rng = Random(day)
    for seed in range(150):
        text = make(rng.choice([1, 2, 3, 9, 30]), rng.choice([1, 2, 3, 4, 12, 31]), seed)
        text = "".join(rng.choice(strays) if c != "\n" and rng.random() < 0.03 else c for c in text)
        assert FAST[day](text) == answers(DAYS[day], DAYS[day].parse(text)), text


def test_agrees_with_the_loops_on_the_checkers_grids():
    for grid in letter_grids():
        assert fast.day04(generate.as_text(grid)) == answers(day04, grid)
    for grid in height_grids():
        assert fast.day10(generate.as_text(grid)) == answers(day10, grid)


def test_batches_and_a_crowded_frontier():
    text = generate.as_text([(row + col) % 10 for col in range(75)] for row in range(75))
    assert text.count("0") > fast.BATCH
    grid = day10.parse(text)
    levels = [climbs.trails_by_level(grid, [start])[9] for start in day10.trailheads(grid)]
    assert fast.day10(text) == (sum(map(len, levels)), sum(level.total() for level in levels))
