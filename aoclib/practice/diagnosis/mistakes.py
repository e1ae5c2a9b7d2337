"""The known mistakes. A name says what the answers show, and is tested before it is said.

The cause is in the code, which is never read. So a hint only asks where to look.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from aoclib import day04, day10
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import Cell
from aoclib.practice.diagnosis import wrong_searches
from aoclib.practice.diagnosis.edges import SIDES, Edge, Side, edges
from aoclib.practice.diagnosis.wrong_solvers import (
    ALL_MOVES,
    MAS,
    RUN_ON,
    WRAPS,
    Climber,
    bent_words,
    both,
    crosses,
    is_first_way_in,
    life_in_place,
    line_of,
    one_word_for_each,
    peek,
    rays,
    regex_words,
    running_totals,
    summits_known_by,
)
from aoclib.practice.exercises.follow_ups import largest_row_sum, life, spiral, transposed
from aoclib.record.finds import CROSSES, SUMMITS, TRAILS, WORDS, Counted, Find
from aoclib.wording import listed

Model = Callable[..., Any]
Models = dict[str, list[Model]]

COMPASS = dict(zip(STRAIGHT_MOVES, ["north", "east", "south", "west"], strict=True))
BOUNDS_HINT = "Follow your code at that edge. Where do its ranges and its bounds checks stop?"
MOVES_HINT = "Write out each move that your code can make, with where it leads."
TOTAL_HINT = "Where is your total set to 0, added to and returned: inside a loop, or outside it?"
SQUARE_HINT = "Which length limits a row number, and which a column?"
AGAIN_HINT = "What does your code do when it comes to a place for the second time?"


class Mistake(NamedTuple):
    name: str
    hint: str
    models: Models  # For each exercise, solvers that give these answers, or the things counted.


def per_a(*rules: Callable[..., int]) -> Models:
    return {"day04-part2": [partial(crosses, times=rule) for rule in rules]}


def on_day10(*settings: dict[str, Any], can_loop: bool = False) -> Models:
    """The same mistake in each climb. Where a trail could loop, part 2 has no answer."""
    models: Models = defaultdict(list)
    for setting in settings:
        models["day10-highest"].append(
            partial(wrong_searches.greatest_height, Climber("summits", **setting))
        )
        models["day10-part1"].append(Climber("summits", **setting))
        models["day10-uphill"].append(Climber("steps", **setting))
        if "lowest" in setting:
            models["day10-part1"].append(Climber("indices", **setting))
        if not can_loop:
            models["day10-part2"].append(Climber("trails", **setting))
    return models


def wrong_moves() -> Iterator[Mistake]:
    for missing in [*combinations(STRAIGHT_MOVES, 1), *combinations(STRAIGHT_MOVES, 2)]:
        kept = [move for move in STRAIGHT_MOVES if move not in missing]
        names = " or ".join(COMPASS[move] for move in missing)
        hint = MOVES_HINT
        # If all the rows of `seen` are one list, marking a cell marks its whole column.
        if names == "north or south":
            hint += " If you mark places in a table, is each of its rows a list of its own?"
        yield Mistake(f"a trail cannot step {names}", hint, on_day10({"moves": kept}))
    for twice in STRAIGHT_MOVES:
        doubled = f"each step {COMPASS[twice]} counts twice"
        models = on_day10({"moves": [*STRAIGHT_MOVES, twice]})
        # A place that is reached twice still counts once, and is no higher.
        del models["day10-part1"], models["day10-highest"]
        yield Mistake(doubled, MOVES_HINT, models)
    for lost, twice in permutations(STRAIGHT_MOVES, 2):
        name = f"a trail cannot step {COMPASS[lost]}, and each step {COMPASS[twice]} counts twice"
        yield Mistake(name, MOVES_HINT, on_day10(swapping(lost, twice)))
    for lost in STRAIGHT_MOVES:
        name = f"a trail cannot step {COMPASS[lost]}, but can step along a diagonal"
        settings = (swapping(lost, diagonal) for diagonal in DIAGONAL_MOVES)
        yield Mistake(name, MOVES_HINT, on_day10(*settings))
    skews = ({"moves": [(-1, slip), (0, 1), (1, -slip), (0, -1)]} for slip in (1, -1))
    hint = "How long does your code take a row to be, and does that count the newline?"
    yield Mistake("a step north or south also slips one column sideways", hint, on_day10(*skews))


def swapping(right: Cell, wrong: Cell) -> dict[str, Any]:
    return {"moves": [wrong if move == right else move for move in STRAIGHT_MOVES]}


def lost_forks() -> Iterator[Mistake]:
    hint = "Once one neighbour will do, does your code still try the others, and add them all?"

    def only_the_first(order: tuple[Cell, ...], moves: list[Cell]) -> list[Cell]:
        return sorted(moves, key=order.index)[:1]

    def unless(taken: Cell, lost: Cell, moves: list[Cell]) -> list[Cell]:
        return [move for move in moves if move != lost or taken not in moves]

    orders = list(permutations(STRAIGHT_MOVES))
    firsts = [{"chooses": partial(only_the_first, order)} for order in orders]
    yield Mistake("at a fork, only one way counts", hint, on_day10(*firsts))
    joins = [{"may_enter": partial(is_first_way_in, order)} for order in orders]
    name = "where a place can be climbed to from two sides, only one of them counts"
    yield Mistake(name, "Does your code add up what the neighbours bring?", on_day10(*joins))
    for taken, lost in permutations(STRAIGHT_MOVES, 2):
        name = f"where a trail can step {COMPASS[taken]}, it does not also step {COMPASS[lost]}"
        yield Mistake(name, hint, on_day10({"chooses": partial(unless, taken, lost)}))


def closed(edge: Edge) -> Iterator[Mistake]:
    """Narrow claims come first, since a wider one might fit as well."""

    def is_clear(grid: Any, cell: Cell, *_: object) -> bool:
        return not edge.holds(grid, cell)

    def is_not_ahead(grid: Any, cell: Cell, move: Cell) -> bool:
        return not edge.is_ahead(grid, cell, move)

    settings: dict[str, dict[str, Any]] = {
        f"trailheads in {edge} are missed": {"may_start": is_clear},
        f"a trail cannot step into {edge} from further in": {"may_enter": is_not_ahead},
        f"a trail cannot step onto {edge}": {"may_enter": is_clear},
        f"{edge} is never reached": {"may_start": is_clear, "may_enter": is_clear},
    }
    for name, setting in settings.items():
        yield Mistake(name, BOUNDS_HINT, on_day10(setting))


def along(counted: Counted, side: Side, inset: int, grid: Any) -> list[Find]:
    return [find for find in counted.finds(grid) if side.distance(grid, find.start) == inset]


def from_one_trailhead(counted: Counted, index: int, grid: Any) -> list[Find]:
    starts = day10.trailheads(grid)
    return [find for find in counted.finds(grid) if find.start == starts[index]]


def lost_totals() -> Iterator[Mistake]:
    """A total that is returned, or set back to 0, inside a loop."""
    climbs = {"day10-part1": SUMMITS, "day10-part2": TRAILS}
    for side in SIDES:
        name = f"only words that start in {side} are counted"
        yield Mistake(name, TOTAL_HINT, {"day04-part1": [partial(along, WORDS, side, 0)]})
        name = f"only crosses that touch {side} are counted"
        yield Mistake(name, TOTAL_HINT, {"day04-part2": [partial(along, CROSSES, side, 1)]})
        models: Models = {part: [partial(along, climbs[part], side, 0)] for part in climbs}
        yield Mistake(f"only trailheads in {side} are counted", TOTAL_HINT, models)
    for index, which in (0, "first"), (-1, "last"):
        models = {part: [partial(from_one_trailhead, climbs[part], index)] for part in climbs}
        yield Mistake(f"only the {which} trailhead is counted", TOTAL_HINT, models)
    yield Mistake(
        "the answer to part 1 is added to the answer to part 2",
        "What does your total hold when part 2 begins?",
        {
            "day04-part2": [lambda grid: day04.part1(grid) + day04.part2(grid)],
            "day10-part2": [lambda grid: day10.part1(grid) + day10.part2(grid)],
        },
    )


def merged_summits() -> Iterator[Mistake]:
    keys: dict[str, Callable[[int, int], object]] = {
        "in the same row": lambda row, col: row,
        "in the same column": lambda row, col: col,
        "whose row and column add up to the same number": lambda row, col: row + col,
        "whose row and column multiply to the same number": lambda row, col: row * col,
    }
    for which, key in keys.items():
        name = f"of one trailhead's summits, those {which} count as one"
        hint = "What does your code keep of a summit, to know it again?"
        yield Mistake(name, hint, {"day10-part1": [partial(summits_known_by, key=key)]})


def downhill(counts: Any = "summits", rises: Sequence[int] = (-1,), **setting: Any) -> Model:
    return partial(wrong_searches.trailheads_below, Climber(counts, rises=rises, **setting))


def wrong_descents() -> Iterator[Mistake]:
    name = "a trailhead is counted once for each trail down to it"
    yield Mistake(name, AGAIN_HINT, {"day10-sources": [downhill("trails")]})
    name = "a trailhead is counted again when a trail steps onto it from another side"
    hint = "Which comes first in your code: counting a trailhead, or testing whether it is seen?"
    yield Mistake(name, hint, {"day10-sources": [wrong_searches.arrivals_below]})
    name = "a step may drop by more than one"
    hint = "A trail rises by exactly one. Would your test let the way back go from 6 to 4?"
    yield Mistake(name, hint, {"day10-sources": [downhill(rises=range(-9, 0))]})
    name, hint = "every place on the way down is counted", "Which places are trailheads?"
    climber = Climber("summits", rises=(-1,))
    models: list[Model] = [partial(wrong_searches.number_taken, climber, less) for less in (0, 1)]
    yield Mistake(name, hint, {"day10-sources": models})


def counted_turns() -> Mistake:
    climbers = Climber("trails"), Climber("summits")
    numberings = product(permutations(STRAIGHT_MOVES), (0, 1), (False, True))
    return Mistake(
        "the turns of the loop are counted, not the moves from the start",
        "A turn takes one place from the queue, and many places can be equally far away. "
        "A neighbour is one further than the place that added it.",
        {
            "day10-highest": [
                partial(wrong_searches.number_taken, c, less) for c in climbers for less in (0, 1)
            ],
            "maze-distances": [
                partial(wrong_searches.turns_for_distances, *each) for each in numberings
            ],
        },
    )


def let_through(limits: dict[Side, int], grid: Any, row: int, col: int) -> bool:
    return all(side.distance(grid, (row, col)) >= limits[side] for side in SIDES)


def wrong_bounds() -> Iterator[Mistake]:
    """For a bounds check: each side is tested rightly, or is off by one, or is not tested."""
    hint = "Which are the first and the last valid row and column? Try your test on each."
    slips = {
        0: "",
        1: "cells in {} are refused",
        -1: "cells just beyond {} are accepted",
        -99: "cells beyond {} are accepted",
    }
    for some in product(slips, repeat=len(SIDES)):
        limits = dict(zip(SIDES, some, strict=True))
        if told := [slips[limit].format(side) for side, limit in limits.items() if limit]:
            yield Mistake(listed(told), hint, {"day04-bounds": [partial(let_through, limits)]})
    mixed_up: list[Model] = [
        lambda grid, row, col: 0 <= row < len(grid[0]) and 0 <= col < len(grid),
        lambda grid, row, col: 0 <= row < len(grid) and 0 <= col < len(grid),
        lambda grid, row, col: 0 <= row < len(grid[0]) and 0 <= col < len(grid[0]),
    ]
    yield Mistake("it assumes that the grid is square", SQUARE_HINT, {"day04-bounds": mixed_up})


WORD_PARTS = slice(4), slice(1), slice(0, 4, 3)  # The whole path, its start, or its two ends.

MISTAKES = [
    Mistake(
        "the search wraps round the edge of the grid",
        "Can an index go below 0, or past the end? In Python, grid[-1] is the last row.",
        {
            "day04-part1": [partial(rays, lowest=lowest) for lowest in WRAPS],
            "day04-part2": [partial(crosses, times=both, lowest=lowest) for lowest in WRAPS],
            "life": [partial(life, read=partial(peek, lowest=lowest)) for lowest in WRAPS],
            "day10-sources": [downhill(lowest=lowest) for lowest in WRAPS],
            **on_day10(*({"lowest": lowest} for lowest in WRAPS)),
        },
    ),
    Mistake(
        "the search runs off the end of one row and on into the next",
        "What stops a step to the left or to the right at the end of its row?",
        {
            "day04-part1": [partial(rays, lowest=RUN_ON)],
            "day04-part2": [partial(crosses, times=both, lowest=RUN_ON)],
            **on_day10({"lowest": RUN_ON}),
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
        "where several words start at one X, some of them can be missed",
        "Once one direction has matched, does your code still try, and count, the others?",
        {
            "day04-part1": [
                partial(one_word_for_each, group=lambda word: (word.start, word.direction[0])),
                partial(one_word_for_each, group=lambda word: (word.start, word.direction[1])),
            ]
        },
    ),
    Mistake(
        "where several words start at one X, only one is counted",
        "Once one direction has matched, does your code still try, and count, the others?",
        {"day04-part1": [partial(one_word_for_each, group=lambda word: word.start)]},
    ),
    Mistake(
        "XMA is counted, whether or not an S follows",
        "Where does your code test the last letter?",
        {"day04-part1": [partial(rays, pattern=pattern) for pattern in ("XMA", "XMA.")]},
    ),
    Mistake(
        "any X counts as a word, whatever follows it",
        "After one letter has matched, does your code go on to the next?",
        {"day04-part1": [partial(rays, pattern=pattern) for pattern in ("X", "X...")]},
    ),
    Mistake(
        "MAS is counted, whether or not an X comes first",
        "Where does your code test the first letter?",
        {"day04-part1": [partial(rays, pattern=pattern) for pattern in ("MAS", ".MAS")]},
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
        "a cross is counted whatever letter is at its centre",
        "Where does your code look for the A?",
        {"day04-part2": [partial(crosses, times=both, centre=".")]},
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
        "each trailhead is also credited with what the trailheads before it found",
        "When the search from a second trailhead begins, what is left over from the first?",
        {
            "day10-part1": [
                partial(running_totals, SUMMITS, lambda trail: trail.end),
                partial(running_totals, SUMMITS, SUMMITS.identity),
            ],
            "day10-part2": [partial(running_totals, TRAILS, TRAILS.identity)],
        },
    ),
    Mistake(
        "a trailhead counts once at most",
        "After its first summit, does your search go on to the others?",
        {part: [Climber("trailheads")] for part in ("day10-part1", "day10-part2")},
    ),
    Mistake(
        "diagonal steps are allowed",
        "How many neighbours does a place have in this puzzle? Count the ones your code tries.",
        {
            "day10-sources": [downhill(moves=ALL_MOVES)],
            **on_day10({"moves": ALL_MOVES}, {"moves": DIAGONAL_MOVES}),
        },
    ),
    Mistake(
        "a trail ends at height 8, not 9",
        "How many steps lead from 0 to 9, and how many does your code take?",
        on_day10({"top": 8}),
    ),
    Mistake(
        "a trail starts at height 1, not 0",
        "Which cells does your code search from?",
        on_day10({"bottom": 1}),
    ),
    Mistake(
        "a step may rise by more than one",
        "The puzzle asks for exactly one higher. Would your test let a trail go from 4 to 6?",
        on_day10({"rises": range(1, 10)}),
    ),
    Mistake(
        "a step need not go up",
        "Would your test of heights let a trail go from 5 to 5, or from 5 to 4?",
        on_day10(
            *({"rises": rises} for rises in [(0, 1), (-1, 1), (-1, 0, 1), range(10), range(-9, 2)]),
            can_loop=True,
        ),
    ),
    counted_turns(),
    Mistake(
        "every answer is one too many",
        "A path from S straight to a G beside it has two places. How many moves is that?",
        {"hammer": [wrong_searches.places_with_a_hammer]},
    ),
    Mistake(
        "the robot goes through any number of walls",
        "Once it has stepped into a wall, how does the next place know that the hammer is gone?",
        {"hammer": [wrong_searches.moves_through_any_wall]},
    ),
    *wrong_descents(),
    *wrong_moves(),
    *lost_forks(),
    *(mistake for edge in edges() for mistake in closed(edge)),
    *lost_totals(),
    *merged_summits(),
    *wrong_bounds(),
    Mistake(
        "later cells see the next generation of earlier ones",
        "Which grid does your code read from, and which does it write to?",
        {"life": [life_in_place]},
    ),
    Mistake(
        "columns are added up, not rows",
        "Which of your two indices is the row?",
        {"row-sum": [lambda grid: largest_row_sum(transposed(grid))]},
    ),
    Mistake(
        "the spiral turns anticlockwise",
        "Which of your two indices is the row?",
        {"spiral": [lambda grid: spiral(transposed(grid))]},
    ),
]
