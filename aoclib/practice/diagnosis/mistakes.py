"""The known mistakes. A name says what the answers show; only the hint guesses at the cause."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.practice.diagnosis.edges import Edge, edges
from aoclib.practice.diagnosis.wrong_solvers import (
    AROUND,
    MAS,
    WRAPS,
    Climber,
    bent_words,
    both,
    crosses,
    life,
    line_of,
    one_word_for_each,
    rays,
    regex_words,
)
from aoclib.practice.exercises.catalogue import spiral

Model = Callable[[Any], Any]
Models = dict[str, list[Model]]

COMPASS = dict(zip(STRAIGHT_MOVES, ["north", "east", "south", "west"], strict=True))
BOUNDS_HINT = "Perhaps a range or a bounds check is off by one. Follow your code at that edge."
MOVES_HINT = "Perhaps your list of moves has a slip in it. Write each one out, with where it leads."


class Mistake(NamedTuple):
    name: str
    hint: str
    models: Models  # For each exercise, solvers that give these answers, or the things counted.


def per_a(*tallies: Callable[..., int]) -> Models:
    return {"day04-part2": [partial(crosses, tally=tally) for tally in tallies]}


def on_day10(*settings: dict[str, Any], loops: bool = False) -> Models:
    """The same mistake in both parts. Where a trail could loop, part 2 has no answer."""
    ways = {
        "day10-part1": ["summits"],
        "day10-part2": ["trails"] * (not loops),
        "day10-uphill": ["steps"],
    }
    ways["day10-part1"] += ["indices"] * ("lowest" in settings[0])
    return {
        part: [Climber(way, **setting) for way, setting in product(some, settings)]
        for part, some in ways.items()
    }


def wrong_moves() -> Iterator[Mistake]:
    for lost in [*combinations(STRAIGHT_MOVES, 1), *combinations(STRAIGHT_MOVES, 2)]:
        kept, names = (
            [m for m in STRAIGHT_MOVES if m not in lost],
            " or ".join(COMPASS[m] for m in lost),
        )
        yield Mistake(f"a trail cannot step {names}", MOVES_HINT, on_day10({"moves": kept}))
    for gone, twice in product([None, *STRAIGHT_MOVES], STRAIGHT_MOVES):
        if gone != twice:
            name = f"a trail cannot step {COMPASS[gone]}, and " if gone else ""
            moves = [*(move for move in STRAIGHT_MOVES if move != gone), twice]
            name += f"each step {COMPASS[twice]} counts twice"
            yield Mistake(name, MOVES_HINT, on_day10({"moves": moves}))
    for side in STRAIGHT_MOVES:
        settings = (
            {"moves": [c if m == side else m for m in STRAIGHT_MOVES]} for c in DIAGONAL_MOVES
        )
        name = f"a trail cannot step {COMPASS[side]}, but can step along a diagonal"
        yield Mistake(name, MOVES_HINT, on_day10(*settings))
    skews = ({"moves": [(-1, k), (0, 1), (1, -k), (0, -1)]} for k in (1, -1))
    hint = "Perhaps the length of a row is off by one. Does it count the newline?"
    yield Mistake("a step north or south also slips one column sideways", hint, on_day10(*skews))


def closed(edge: Edge) -> Iterator[Mistake]:
    """Narrow claims come first, since a wider one might fit by chance."""

    def is_clear(grid: Any, cell: Any, *_: object) -> bool:
        return not edge.holds(grid, cell)

    ways: dict[str, dict[str, Any]] = {
        f"trailheads in {edge} are missed": {"may_start": is_clear},
        f"a trail cannot step into {edge} from further in": {
            "may_enter": lambda *step: not edge.is_ahead(*step)
        },
        f"a trail cannot step onto {edge}": {"may_enter": is_clear},
        f"{edge} is never reached": {"may_start": is_clear, "may_enter": is_clear},
    }
    return (Mistake(name, BOUNDS_HINT, on_day10(setting)) for name, setting in ways.items())


def shared_seen() -> list[Model]:
    return [Climber(counted, shared=True) for counted in ("summits", "arrivals")]


MISTAKES = [
    Mistake(
        "the search wraps round the edge of the grid",
        "Perhaps an index goes negative, or round with %. What does Python do with grid[-1]?",
        {
            "day04-part1": [partial(rays, lowest=lowest) for lowest in WRAPS],
            "day04-part2": [partial(crosses, tally=both, lowest=lowest) for lowest in WRAPS],
            "life": [partial(life, lowest=lowest) for lowest in WRAPS],
            **on_day10(*({"lowest": lowest} for lowest in WRAPS)),
        },
    ),
    Mistake(
        "where two words in one line share a letter, only one is counted",
        "Perhaps one regular expression looks for both. After a match, where does it carry on?",
        {"day04-part1": [partial(regex_words, axes=axes) for axes in (1, 2, 4)]},
    ),
    Mistake(
        "a second word in the same line is missed",
        "Perhaps you ask whether a line holds the word. The puzzle asks how often it does.",
        {
            "day04-part1": [
                partial(one_word_for_each, group=lambda word: (line_of(word), word.direction)),
                partial(one_word_for_each, group=line_of),
            ]
        },
    ),
    Mistake(
        "where several words start at one X, only one is counted",
        "Perhaps a break, a return, an elif or any() ends the search of that cell too soon.",
        {"day04-part1": [partial(one_word_for_each, group=lambda word: word.cells[0])]},
    ),
    Mistake(
        "XMA is counted, whether or not an S follows",
        "Perhaps a loop stops one letter short. Which values does its range give?",
        {"day04-part1": [partial(rays, pattern=pattern) for pattern in ("XMA", "XMA.")]},
    ),
    Mistake(
        "MAS is counted, whether or not an X comes first",
        "Perhaps a loop starts at the second letter. Where is the first one tested?",
        {"day04-part1": [partial(rays, pattern=pattern) for pattern in ("MAS", ".MAS")]},
    ),
    Mistake(
        "the word is allowed to bend",
        "A word runs in a straight line. When does your code choose its direction?",
        {
            "day04-part1": [
                partial(bent_words, moves=moves, same=same)
                for moves in (AROUND, STRAIGHT_MOVES)
                for same in (slice(4), slice(1), slice(0, 4, 3))
            ]
        },
    ),
    Mistake(
        "a plus shape counts as a cross",
        "Which of the eight cells around an A belong to an X, and which does your code read?",
        per_a(
            lambda a, b, c, d: both(a, b) + both(c, d),
            lambda a, b, c, d: both(a, b) or both(c, d),
            lambda a, b, c, d: both(c, d),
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
            lambda a, b, *_: {a, b} <= {"MAS", "SAM", "MAM", "SAS"},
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
        "a cross is counted whatever letter is at its centre",
        "Perhaps only the corners are tested. Where do you look for the A?",
        {"day04-part2": [partial(crosses, tally=both, centre=".")]},
    ),
    Mistake(
        "trails are counted, not summits",
        "Two trails can end on the same summit. How would your code know it has been there before?",
        {"day10-part1": [Climber("trails")]},
    ),
    Mistake(
        "a summit is counted again when a trail steps onto it from another side",
        "Perhaps it is counted before you test whether it has been seen.",
        {"day10-part1": [Climber("arrivals")]},
    ),
    Mistake(
        "where trails from two trailheads meet, only one trailhead is credited",
        "Perhaps one seen set, or one count, is shared. What does a second search know?",
        {"day10-part1": shared_seen()},
    ),
    Mistake(
        "where two trails meet, only one is counted",
        "Perhaps a seen set drops the second, or a count is replaced where it should be added to.",
        {"day10-part2": [Climber("summits"), Climber("arrivals"), *shared_seen()]},
    ),
    Mistake(
        "a trailhead counts once at most",
        "Perhaps the search returns at its first summit. What about the others?",
        {part: [Climber("trailheads")] for part in ("day10-part1", "day10-part2")},
    ),
    Mistake(
        "diagonal steps are allowed",
        "How many neighbours does a place have in this puzzle? Count the ones your code tries.",
        on_day10({"moves": AROUND}, {"moves": DIAGONAL_MOVES}),
    ),
    Mistake(
        "a trail ends at height 8, not 9",
        "Perhaps a range or a test stops one short. How many steps lead from 0 to 9?",
        on_day10({"top": 8}),
    ),
    Mistake(
        "a trail starts at height 1, not 0",
        "Perhaps a range or a test starts one late. Which cells do you search from?",
        on_day10({"bottom": 1}),
    ),
    Mistake(
        "a step may rise by more than one",
        "Perhaps the test of heights asks for higher. The puzzle asks for exactly one higher.",
        on_day10({"rises": range(1, 10)}),
    ),
    Mistake(
        "a step need not go up",
        "Perhaps the test of heights lets through a level step, or one down. Try it on 4, 5 and 6.",
        on_day10(
            *({"rises": r} for r in [(0, 1), (-1, 1), (-1, 0, 1), range(10), range(-9, 2)]),
            loops=True,
        ),
    ),
    *wrong_moves(),
    *(mistake for edge in edges() for mistake in closed(edge)),
    Mistake(
        "later cells see the next generation of earlier ones",
        "Perhaps you write into the grid that you are still reading.",
        {"life": [partial(life, in_place=True)]},
    ),
    Mistake(
        "columns are added up, not rows",
        "Perhaps the two indices have changed places.",
        {"row-sum": [lambda grid: max(map(sum, zip(*grid, strict=True)))]},
    ),
    Mistake(
        "the spiral turns anticlockwise",
        "Perhaps the two indices have changed places.",
        {"spiral": [lambda grid: spiral([list(column) for column in zip(*grid, strict=True)])]},
    ),
]
