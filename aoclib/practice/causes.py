"""The known mistakes, and how one is recognised from answers alone."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from aoclib.generate import SIDES
from aoclib.practice.exercises import PARTS
from aoclib.practice.trials import Trial
from aoclib.practice.wrong_solvers import (
    AROUND,
    MAS,
    WRAPS,
    bent_words,
    both,
    climb,
    crosses,
    regex_words,
    wrapped_words,
)

Model = Callable[[Any], int]

# Fewer wrong answers than this could match a model by chance.
EVIDENCE = 3


class Mistake(NamedTuple):
    name: str
    hint: str
    models: dict[str, list[Model]]  # For each exercise, solvers that make this mistake.


def per_a(*tallies: Callable[..., int]) -> list[Model]:
    return [partial(crosses, tally=tally) for tally in tallies]


def on_day10(*settings: dict[str, Any]) -> dict[str, list[Model]]:
    """The same mistake in both parts."""
    ways = {"day10-part1": ["summits", "indices"], "day10-part2": ["trails"]}
    return {
        part: [partial(climb, counted=way, **setting) for way, setting in product(some, settings)]
        for part, some in ways.items()
    }


SHARED_SEEN: list[Model] = [partial(climb, counted=c, shared=True) for c in ("summits", "arrivals")]

MISTAKES = [
    Mistake(
        "a negative index wraps round the edge",
        "What does Python do with grid[-1]? Watch your code near the top and left edges.",
        {
            "day04-part1": [partial(wrapped_words, lowest=lowest) for lowest in WRAPS],
            "day04-part2": [partial(crosses, tally=both, lowest=lowest) for lowest in WRAPS],
            **on_day10(*({"lowest": lowest} for lowest in WRAPS)),
        },
    ),
    Mistake(
        "one regular expression misses overlapping words",
        "Two words can share a letter. After one match, where does your search carry on from?",
        {"day04-part1": [partial(regex_words, axes=axes) for axes in (1, 2, 4)]},
    ),
    Mistake(
        "the word is allowed to bend",
        "A word runs in a straight line. When does your code choose its direction?",
        {
            "day04-part1": [
                partial(bent_words, moves=moves, tally=tally)
                for moves in (AROUND, SIDES)
                for tally in (len, bool, lambda ends: len(set(ends)))
            ]
        },
    ),
    Mistake(
        "a plus shape counts as a cross",
        "Which of the eight cells around an A belong to an X, and which does your code read?",
        {
            "day04-part2": per_a(
                lambda a, b, c, d: both(a, b) + both(c, d),
                lambda a, b, c, d: both(a, b) or both(c, d),
                lambda a, b, c, d: both(c, d),
                lambda *lines: sum(line in MAS for line in lines) >= 2,
            )
        },
    ),
    Mistake(
        "MAM and SAS are accepted",
        "The right letters in the corners are not enough. Read each diagonal from end to end.",
        {
            "day04-part2": per_a(
                lambda a, b, *_: sorted(a + b) == sorted("MASMAS"),
                lambda a, b, *_: (
                    len(a + b) == 6 and set(a + b) == set("MAS") and (a + b).count("A") == 2
                ),
                lambda a, b, *_: {a, b} <= {"MAS", "SAM", "MAM", "SAS"},
            )
        },
    ),
    Mistake(
        "one diagonal is enough",
        "A cross has two strokes. What does your code do when only one of them is right?",
        {
            "day04-part2": per_a(
                lambda a, b, *_: a in MAS or b in MAS,
                lambda a, b, *_: (a in MAS) + (b in MAS),
                lambda a, b, *_: a in MAS,
                lambda a, b, *_: b in MAS,
            )
        },
    ),
    Mistake(
        "trails are counted, not summits",
        "Two trails can end on the same summit. How would your code know it has been there before?",
        {"day10-part1": [partial(climb, counted=c) for c in ("trails", "arrivals")]},
    ),
    Mistake(
        "one seen set is shared by all trailheads",
        "Two trailheads can reach the same summit. What does your second search know at its start?",
        {"day10-part1": SHARED_SEEN, "day10-part2": SHARED_SEEN},
    ),
    Mistake(
        "diagonal steps are allowed",
        "How many neighbours does a place have in this puzzle? Count the ones your code tries.",
        on_day10({"moves": AROUND}),
    ),
    Mistake(
        "seen is still on, so trails are merged",
        "Part 2 counts trails. What happens in your code to the second trail that reaches a place?",
        {"day10-part2": [partial(climb, counted=c) for c in ("summits", "arrivals")]},
    ),
]

# This one has too many forms to model, so `fails_only_off_square` recognises it.
SWAPPED = Mistake(
    "height and width are swapped in the bounds check",
    "It is right on square grids. Which length limits a row number, and which a column number?",
    {},
)


def diagnose(
    exercise: str, trials: Sequence[Trial], passes: Callable[[Any], bool]
) -> Mistake | None:
    """The one known mistake that accounts for every answer, if there is one."""
    answered = [trial for trial in trials if trial.verdict in ("passed", "wrong")]
    wrong_first = sorted(answered, key=lambda trial: trial.verdict == "passed")
    if sum(trial.verdict == "wrong" for trial in answered) >= EVIDENCE:
        fitting = [
            mistake
            for mistake in MISTAKES
            if any(
                all(trial.got == model(trial.grid) for trial in wrong_first)
                for model in mistake.models.get(exercise, [])
            )
        ]
        if len(fitting) == 1:
            return fitting[0]
    return SWAPPED if fails_only_off_square(trials, passes, PARTS[exercise].blank) else None


def fails_only_off_square(
    trials: Sequence[Trial], passes: Callable[[Any], bool], blank: Any
) -> bool:
    failing = [trial.grid for trial in trials if trial.verdict != "passed"]
    return (
        all(len(grid) != len(grid[0]) for grid in failing)
        # Failing only on thin grids is some other bug.
        and sum(min(len(grid), len(grid[0])) >= 5 for grid in failing) >= EVIDENCE
        and all(passes(squared(grid, blank)) for grid in failing)
    )


def squared(grid: Any, blank: Any) -> Any:
    """`grid` padded to a square with cells that change no answer."""
    side = max(len(grid), len(grid[0]))
    rows = [row + blank * (side - len(row)) for row in grid]
    return rows + [blank * side for _ in range(side - len(grid))]
