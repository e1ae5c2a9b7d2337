"""Both parts from text: the loops against the arrays, and the arrays as grids grow."""

import tracemalloc
from functools import partial
from statistics import median
from timeit import repeat

from aoclib import day04, day10, fast, generate
from tests.support import DATA, answers, cases


def milliseconds(call, runs):
    return 1000 * median(repeat(call, number=1, repeat=runs))


def with_loops(day, text):
    return answers(day, day.parse(text))


def tiled(rows, side):
    return generate.as_text((row * side)[:side] for row in (rows * side)[:side])


def rows():
    days = [("04", day04, fast.day04, 400, 600), ("10", day10, fast.day10, 150, 280)]
    for number, day, arrays, floor, goal in days:
        name, text = f"Day {int(number)}", (DATA / f"day{number}-full.txt").read_text()
        assert arrays(text) == with_loops(day, text)
        slow = milliseconds(partial(with_loops, day, text), 21)
        quick = milliseconds(partial(arrays, text), 2001)
        yield f"{name}, loops", f"{slow:.0f} ms", "200 ms", slow <= 200
        yield f"{name}, arrays", f"{quick:.3f} ms", "", None
        yield f"{name}, speed-up", f"{slow / quick:.0f}x", f"floor {floor}x", slow / quick >= floor
        yield "", "", f"goal {goal}x", slow / quick >= goal

    letters, heights = ((DATA / f"day{n}-full.txt").read_text().split() for n in ("04", "10"))
    dense = next(case["rows"] for case in cases("day10") if len(case["rows"]) == 38)
    for name, arrays, tile, sides in [
        ("Day 4", fast.day04, letters, (140, 443, 1400, 2000)),
        ("Day 10", fast.day10, heights, (50, 158, 500, 2000)),
        ("Day 10 dense with trails", fast.day10, dense, (50, 158, 500, 2000)),
    ]:
        for side in sides:
            call = partial(arrays, tiled(tile, side))
            time = milliseconds(call, 5 if side > 500 else 101)
            tracemalloc.start()
            call()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            per_cell = f"{time * 1e6 / side**2:.0f} ns and {peak / side**2:.0f} bytes a cell"
            result = f"{time:.3g} ms, {peak / 1e6:.3g} MB ({per_cell})"
            target = ("2 s, 500 MB", time < 2000 and peak < 500e6) if side == 2000 else ("", None)
            yield f"{name}, arrays, {side}x{side}", result, *target
