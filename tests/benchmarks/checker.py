"""How long a verdict takes."""

from statistics import median
from time import perf_counter

from aoclib import check
from tests.solutions import BUGS, RIGHT, compiled, with_bug


def seconds(exercise, function):
    start = perf_counter()
    check(exercise, function)
    return perf_counter() - start


def rows():
    right = [seconds(exercise, compiled(source)) for exercise, source in RIGHT]
    wrong = [seconds(bug[0], with_bug(*bug[1:4])) for bug in BUGS]
    for kind, times in ("right", right), ("wrong", wrong):
        result = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        yield f"Verdict on {len(times)} {kind} solutions", result, "1 s", max(times) <= 1
    endless = seconds("day10-part1", compiled("def solve(grid):\n while True: pass"))
    yield "Verdict on an endless loop", f"{endless:.1f} s", "5 s", endless <= 5
