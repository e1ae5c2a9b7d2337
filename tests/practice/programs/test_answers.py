"""Which of the numbers that a program prints are taken for its answers."""

import pytest

from aoclib import day10
from aoclib.common.puzzles import HEIGHT_MAP
from aoclib.grid import as_text
from aoclib.practice.exercises import samples
from aoclib.practice.programs.answers import choose
from aoclib.practice.programs.columns import Sample, columns_of
from aoclib.practice.programs.errors import error_in
from aoclib.practice.programs.printout import Printout

GRIDS = [samples.square(HEIGHT_MAP, 50, seed) for seed in (0, 1, 2)]
SMALLER = samples.square(HEIGHT_MAP, 25)


def fields_of(grid):
    """a and b are right, x and y wrong; the others are no answers."""
    a, b, heads = day10.part1(grid), day10.part2(grid), len(day10.trailheads(grid))
    log = "".join(f"{k}: {k * 7 % 5 + a % 3}\n" for k in range(heads))
    bare_log = "".join(f"{k * 7 % 5 + a % 3}\n" for k in range(heads))
    wrong = {"x": a // 2, "y": 3 * b + 1, "steps": 9 * b + heads + 3, "half": a / 2 + 100}
    facts = {"heads": heads, "n": len(grid), "grid": as_text(grid), "unit": "µs" if a % 2 else "ms"}
    return {"a": a, "b": b, "log": log, "bare": bare_log, **wrong, **facts}


FIELDS = [fields_of(grid) for grid in [*GRIDS, SMALLER]]


def chosen(template, wanted=None, named=()):
    """The field that is taken for each part: ? in doubt, - for none, and k for a constant.

    What follows a | in the template is its standard error, and {t} is a clock.
    """

    def printout(fields, run):
        return Printout(*template.format(**fields, t=fields["a"] % 7 + run).split("|"))

    made = []
    for fields in FIELDS[:-1]:
        runs = [printout(fields, run) for run in (1, 2)]
        made.append(Sample(runs, {1: fields["a"], 2: fields["b"]}))
    columns = columns_of(made, [printout(FIELDS[-1], 1)])
    choice = choose(columns, named, wanted, lambda _: 1)
    names = {value: name for name, value in FIELDS[0].items()}
    taken = {part: names.get(column.value, "k") for part, column in choice.answers.items()}
    return " ".join(taken.get(part, "?" if part in choice.doubts else "-") for part in (1, 2))


@pytest.mark.parametrize(
    "template, expected",
    [
        # Right on every grid.
        ("{a}\n{b}", "a b"),
        ("{b}", "- b"),
        ("Day 10: {a:,} {b:,}", "a b"),
        ("({a},{b})", "a b"),
        ("{a}.0", "a -"),
        ("\x1b[32m{a}\x1b[0m", "a -"),
        ("Sum of scores: {a}\nSum of ratings: {b}", "a b"),
        # Labelled.
        ("Part 1: {b}\nPart 2: {a}", "b a"),
        ("Part 2: {b}\nPart 1: {a}", "a b"),
        ("Part One: {x}, part two: {b}", "x b"),
        ("{x} (part 1)\n{b} (part 2)", "x b"),
        ("p1={x} part_b={y}", "x y"),
        ("Part 1: {heads} trailheads, {steps} steps, score {a}", "a -"),
        ("Part 1 example: 36\nPart 1: {x}", "x -"),
        ("Part 1: {half}", "half -"),
        ("found: {a}\nPart 1: {x}", "x ?"),
        ("Part 1: {a}\nPart 2: 0", "a k"),
        ("{a}\nPart 2: 0", "a k"),
        ("Part 2: {b} intersections", "- b"),
        # Clocks, sizes, examples and logs are no candidates.
        ("{t}\n{a}\n{t}.5\n{b}\n{t}", "a b"),
        ("{a}\n{t}", "a -"),
        ("Part 1 ({t}{unit}): {a}", "a -"),
        ("Part 1 took {t} ms\n{a}", "a -"),
        ("36\n81\n{a}\n{y}", "a y"),
        ("{n} rows\n{log}{b}", "- b"),
        ("{a}\ntook 0 ms", "a -"),
        ("{grid}{a}\n{b}", "a b"),
        ("{x} " * 50 + "\n{a}", "a -"),
        ("{log}Total: {x}", "x -"),
        ("{bare}{a}\n{b}", "a b"),
        # There is nothing else that it could be.
        ("{x}", "x -"),
        ("{x}\n{b}", "x b"),
        ("{a} {y}", "a y"),
        ("({x}, {y})", "x y"),
        ("{b}\n{b}", "b b"),
        ("{a}\n{a}", "a a"),
        ("Answer 1: {x}\nAnswer 2: {y}", "x y"),
        ("=== Part 1 ===\nTrails: {x}\n=== Part 2 ===\nTrails: {b}", "x b"),
        # In doubt.
        ("{b}\n{a}", "? ?"),
        ("{b}\n{x}", "? b"),
        ("{a}\nvisited {steps}", "a ?"),
        ("{a} summits\n{steps} steps", "a ?"),
        ("Part 1: {a}\n{y}", "a ?"),
        ("Part 1 took {steps} steps\n{a}\n{b}", "? b"),
        ("found: {a}\nPart 1: 0", "? ?"),
        ("Sum of scores: {b}\nSum of ratings: {b}", "? b"),
        ("up {steps}\ndown {y}", "? ?"),
        ("{bare}{a}\n{y}", "a ?"),
        ("{a}\n0", "a ?"),
        ("XMAS: {a}\nMAS: 0", "a ?"),
        ("Total score: {a}\nTotal rating: {heads}", "a ?"),
        ("size {n}", "? ?"),
        # Standard error counts only if standard output holds no answer.
        ("{a}|visited {steps}", "a -"),
        ("visited {steps}|{a}\n{b}", "a b"),
    ],
)
def test_what_is_taken_for_each_part(template, expected):
    assert chosen(template) == expected


@pytest.mark.parametrize(
    "template, options, expected",
    [
        ("{b}", {"wanted": 1}, "b -"),
        ("{x}", {"wanted": 2}, "- x"),
        ("Part 2: {b}", {"wanted": 1}, "? -"),
        ("{a}\nvisited {steps}", {"wanted": 1}, "a -"),
        ("{a}\nWege {y}", {"wanted": 2}, "- y"),
        ("{b}\nvisited {steps}", {"wanted": 1}, "? -"),
        ("XMAS: {a}\nMAS: 0", {"wanted": 2}, "- k"),
        ("{b}", {"named": [1]}, "? b"),
        ("{x}", {"named": [2]}, "- x"),
    ],
)
def test_what_else_is_known(template, options, expected):
    assert chosen(template, **options) == expected


@pytest.mark.parametrize(
    "errors, status, expected",
    [
        ("a warning\n", 0, ""),
        ("", 18, ""),
        ("", -11, "Segmentation fault"),
        ('Traceback:\n  File "a.py", line 1\n    f()\n    ~^^\nKeyError: 3\nbye\n', 1, "KeyError: 3"),
        ("a.js:1\n  throw new Error(x)\n  ^\n\nTypeError: no\n    at f\n\nNode.js v20\n", 1, "TypeError: no"),
        ('Exception in thread "main" a.B: 5\n\tat Day4.main(Day4.java:9)\n', 1, "a.B: 5 at Day4.main(Day4.java:9)"),
        ("thread 'main' panicked at a.rs:3:\nout of bounds\nnote: run with\n", 101, "panicked at a.rs:3: out of bounds"),
        ("terminate called\n  what():  vector::at\n", -6, "vector::at"),
        ("a.c:1:2: error: expected ';'\n  1 | x\nmake: *** Error 1\n", 2, "a.c:1:2: error: expected ';'"),
        ("Died at a.pl line 3.\nmake: *** [run] Error 255\n", 2, "Died at a.pl line 3."),
    ],
)  # fmt: skip
def test_the_real_error_line(errors, status, expected):
    assert error_in(errors, status).startswith(expected) and bool(expected) == bool(
        error_in(errors, status)
    )
