"""The recorder against what is known without it, on many ways of writing the same solutions."""

import re
from contextlib import suppress
from random import Random

import pytest

from aoclib import day10, generate, show
from tests.record.oracle import compare, not_found, true_reads
from tests.record.variations import variation
from tests.support import HEIGHTS, LETTERS, defined_by

SEEDS = range(120)
LITERALS = re.compile(r"[-\d\s(),<>=!]+|'\w*' [=!]= '\w*'")


def grid_for(day, seed):
    """A part of the lessons' grid, or a small one of any shape, down to a single line."""
    rng = Random(seed)
    if day == 10:
        return rng.choice(
            [HEIGHTS, day10.parse("0123\n1654\n2789"), day10.parse("\n".join("0123"))]
        )
    blank = generate.blank(rng.randint(1, 5), rng.randint(1, 5))
    return rng.choice([LETTERS[:3], list("XMAS"), generate.filled(rng, blank, "XXMAS").split()])


def check_variation(seed):
    """Gives the number of reads that were compared."""
    source, day, is_flipped = variation(seed)
    solve, grid = defined_by(source)["solve"], grid_for(day, seed)
    false, unseen, recorded = compare(solve, grid)
    assert not false
    # Python has only one "X", so a row of one letter cannot be told from any other.
    assert not unseen or (day == 4 and len(grid[0]) == 1)
    for step in show.replay(solve, grid).steps:
        assert step.sentence and "failed" not in step.sentence and "ways" not in step.positions
        for test in step.tests:
            with suppress(SyntaxError):
                assert (
                    not LITERALS.fullmatch(test.values) or bool(eval(test.values)) == test.is_true
                )
        for name in {"queue", "seen", "ring"} & step.positions.keys():
            held = step.positions[name]
            assert held.cells == tuple(item[::-1] if is_flipped else item for item in held.items)
    return len(recorded)


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_every_read_is_shown_on_its_line_and_nothing_else_is(seed):
    check_variation(seed)


def test_the_oracle_notices_a_wrong_line_cell_or_order():
    solve = defined_by("def solve(grid):\n    a = grid[0][1]\n    return a + grid[-1][0]")["solve"]
    truth = [read for read, _ in true_reads(solve, LETTERS)]
    assert truth == [(2, (0, 1), False), (3, (4, 0), False)]
    for shown in [(3, (0, 1), False)], [(2, (1, 0), False)], truth[::-1]:
        assert not_found(shown, truth)
