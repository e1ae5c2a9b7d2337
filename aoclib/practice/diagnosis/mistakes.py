"""The classic mistakes, each with solvers that make it.

A name says what the answers show. The cause is in the code, so a hint only asks where to look.
"""

from collections.abc import Callable
from functools import partial
from itertools import permutations, product
from typing import Any, NamedTuple

from aoclib.generate import STRAIGHT_MOVES
from aoclib.practice.diagnosis.findings import WrongSolver
from aoclib.practice.diagnosis.wrong_solvers import (
    ALL_MOVES,
    MAS,
    WRAPS,
    Climber,
    bent_words,
    both,
    crosses,
    line_of,
    one_word_for_each,
    rays,
    regex_words,
    turns_for_distances,
    turns_for_height,
)

WrongSolvers = dict[str, list[WrongSolver]]

AGAIN_HINT = "What does your code do when it comes to a place for the second time?"
WORD_PARTS = slice(4), slice(1), slice(0, 4, 3)  # The whole path, its start, or its two ends.


class Mistake(NamedTuple):
    name: str
    hint: str
    wrong_solvers: WrongSolvers  # By exercise.


def per_a(*rules: Callable[..., int]) -> WrongSolvers:
    return {"day04-part2": [partial(crosses, times=rule) for rule in rules]}


def on_day10(*settings: dict[str, Any]) -> WrongSolvers:
    """Wrong solvers that make the same mistake in both parts of Day 10."""
    counts = {"day10-part1": ["summits", "indices"], "day10-part2": ["trails"]}
    return {
        part: [Climber(kind, **setting) for setting in settings for kind in kinds]
        for part, kinds in counts.items()
    }


MISTAKES = [
    Mistake(
        "the search wraps round the edge of the grid",
        "Can an index go below 0, or past the end? In Python, grid[-1] is the last row.",
        {
            "day04-part1": [partial(rays, lowest=lowest) for lowest in WRAPS],
            "day04-part2": [partial(crosses, times=both, lowest=lowest) for lowest in WRAPS],
            **on_day10(*({"lowest": lowest} for lowest in WRAPS)),
        },
    ),
    Mistake(
        "where two words in one line share a letter, only one is counted",
        "After a match, where does your search carry on?",
        {"day04-part1": [partial(regex_words, axes=axes) for axes in (1, 2, 4)]},
    ),
    Mistake(
        "a second word in the same line is missed",
        "Does your code ask whether a line holds the word, or how often it does?",
        {
            "day04-part1": [
                partial(one_word_for_each, group=lambda word: (line_of(word), word.direction)),
                partial(one_word_for_each, group=line_of),
            ]
        },
    ),
    Mistake(
        "where several words start at one X, only one is counted",
        "Once one direction has matched, does your code still try, and count, the others?",
        {"day04-part1": [partial(one_word_for_each, group=lambda word: word.start)]},
    ),
    Mistake(
        "the word is allowed to bend",
        "A word runs in a straight line. When does your code choose its direction?",
        {
            "day04-part1": [
                partial(bent_words, moves=moves, same=same)
                for moves in (ALL_MOVES, STRAIGHT_MOVES)
                for same in WORD_PARTS
            ]
        },
    ),
    Mistake(
        "a plus shape counts as a cross",
        "Which of the eight cells around an A belong to an X, and which does your code read?",
        per_a(
            lambda a, b, row, col: both(a, b) + both(row, col),
            lambda a, b, row, col: both(a, b) or both(row, col),
            lambda a, b, row, col: both(row, col),
            lambda *lines: sum(line in MAS for line in lines) >= 2,
            lambda *lines: sum(line in MAS for line in lines) == 2,
        ),
    ),
    Mistake(
        "MAM and SAS are accepted",
        "The right letters in the corners are not enough. Read each diagonal from end to end.",
        per_a(
            lambda a, b, *_: sorted(a + b) == sorted("MASMAS"),
            lambda a, b, *_: len(a + b) == 6 and set(a[::2] + b[::2]) == set("MS"),
            lambda a, b, *_: {a, b} <= {*MAS, "MAM", "SAS"},
            lambda a, b, *_: a in MAS and b in (*MAS, "MAM", "SAS"),
            lambda a, b, *_: b in MAS and a in (*MAS, "MAM", "SAS"),
        ),
    ),
    Mistake(
        "one diagonal is enough",
        "A cross has two strokes. What does your code do when only one of them is right?",
        per_a(
            lambda a, b, *_: a in MAS or b in MAS,
            lambda a, b, *_: (a in MAS) + (b in MAS),
            lambda a, b, *_: a in MAS,
            lambda a, b, *_: b in MAS,
            lambda a, b, *_: len(a + b) == 6 and (a in MAS or b in MAS),
        ),
    ),
    Mistake(
        "trails are counted, not summits",
        "Two trails can end on the same summit. How would your code know it has been there before?",
        {"day10-part1": [Climber("trails")]},
    ),
    Mistake(
        "a summit is counted again when a trail steps onto it from another side",
        "Which comes first in your code: counting a summit, or testing whether it has been seen?",
        {"day10-part1": [Climber("arrivals")]},
    ),
    Mistake(
        "where trails from two trailheads meet, only one trailhead is credited",
        "When the search from a second trailhead begins, what does it remember of the first?",
        {"day10-part1": [Climber(counts, shares_seen=True) for counts in ("summits", "arrivals")]},
    ),
    Mistake(
        "where two trails meet, only one is counted",
        AGAIN_HINT,
        {"day10-part2": [Climber("summits"), Climber("summits", shares_seen=True)]},
    ),
    Mistake(
        "where two trails meet below a summit, only one is counted",
        AGAIN_HINT,
        {"day10-part2": [Climber("arrivals"), Climber("arrivals", shares_seen=True)]},
    ),
    Mistake(
        "diagonal steps are allowed",
        "How many neighbours does a place have in this puzzle? Count the ones your code tries.",
        on_day10({"moves": ALL_MOVES}),
    ),
    Mistake(
        "a step may rise by more than one",
        "The puzzle asks for exactly one higher. Would your test let a trail go from 4 to 6?",
        on_day10({"rises": range(1, 10)}),
    ),
    Mistake(
        "the turns of the loop are counted, not the moves from the start",
        "A turn takes one place from the queue, and many places can be equally far away. "
        "A neighbour is one further than the place that added it.",
        {
            "day10-highest": [
                partial(turns_for_height, *each) for each in product((True, False), (0, 1))
            ],
            "maze-distances": [
                partial(turns_for_distances, *each)
                for each in product(permutations(STRAIGHT_MOVES), (0, 1), (False, True))
            ],
        },
    ),
]
