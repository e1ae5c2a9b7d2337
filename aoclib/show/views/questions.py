"""Questions about the next step, with every answer explained in advance."""

from collections.abc import Sequence

from aoclib import day04, day10
from aoclib.grid import Cell
from aoclib.record.rays import Ray
from aoclib.record.searches import SearchStep
from aoclib.show.scene import Choice, Question

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def ray_question(rays: Sequence[Ray], word: str) -> Question:
    row, col = rays[0].current
    choices = tuple(
        Choice(
            label=day04.DIRECTIONS[ray.direction],
            cells=tuple(
                (row + k * ray.direction[0], col + k * ray.direction[1])
                for k in range(1, len(word))
            ),
            right=ray.outcome == "match",
            why=ray.sentence,
        )
        for ray in rays
    )
    prompt = f"Which rays from {(row, col)} spell {word}? Pick all that do, or none, then Check."
    return Question(prompt, choices, several=True, elsewhere="That cell is on none of the rays.")


def search_question(
    grid: day10.Grid, now: SearchStep, following: SearchStep, holder: str, turn: int
) -> Question | None:
    """Ask who is next when there is a real choice, on alternate turns; otherwise who joins."""
    if following.current is None:
        return None
    if len(now.waiting) > 1 and turn % 2:
        return who_is_next(now, holder)
    return who_joins(grid, following.current, following, holder)


def who_is_next(now: SearchStep, holder: str) -> Question:
    rule = "A queue gives up its oldest" if holder == "queue" else "A stack gives up its newest"
    first = now.front[0]

    def why(cell: Cell) -> str:
        if cell == first:
            return f"{rule} place first, and that is {first}."
        return f"{cell} is waiting, but at position {now.front.index(cell) + 1} in the {holder}."

    # In map order, so that the buttons do not give the answer away.
    cells = sorted(set(now.front))
    choices = tuple(Choice(str(cell), (cell,), cell == first, why(cell)) for cell in cells)
    elsewhere = "is not waiting in" if len(cells) == len(now.waiting) else "is not next in"
    prompt = f"Which cell comes off the {holder} next?"
    return Question(
        prompt, choices, several=False, elsewhere=f"That cell {elsewhere} the {holder}."
    )


def who_joins(grid: day10.Grid, place: Cell, step: SearchStep, holder: str) -> Question:
    def why(cell: Cell) -> str:
        if not day10.in_grid(grid, cell):
            return f"{cell} is off the map."
        if step.skipped:
            return f"{place} is already in seen, so it is skipped and {cell} does not join."
        if day10.height_at(grid, cell) == day10.IMPASSABLE:
            return f"{cell} is impassable."
        rise = day10.height_at(grid, cell) - day10.height_at(grid, place)
        if rise == 1:
            again = " even though it is already waiting" if step.waiting[cell] > 1 else ""
            return f"{cell} is exactly one higher, so it joins{again}."
        level = f"{NUMBERS[abs(rise)]} {'higher' if rise > 0 else 'lower'}" if rise else "level"
        return f"{cell} is {level}, not one higher."

    sides = zip(["north", "east", "south", "west"], day10.cardinal_neighbors(place), strict=True)
    choices = tuple(
        Choice(f"{side} {cell}", (cell,), cell in step.added, why(cell)) for side, cell in sides
    )
    prompt = (
        f"{place} comes off next. Which neighbours join the {holder}? Pick any or none, then Check."
    )
    return Question(
        prompt, choices, several=True, elsewhere=f"That cell shares no side with {place}."
    )
