"""Which of the numbers that a program prints are taken for its answers."""

import pytest

from aoclib import day10
from aoclib.grid import as_text
from aoclib.practice.examination import small_grids
from aoclib.practice.exercises import samples
from aoclib.practice.programs.answers import Chooser
from aoclib.practice.programs.columns import Sample
from aoclib.practice.programs.errors import error_in
from aoclib.practice.programs.output import numbers_in
from aoclib.puzzles import HEIGHT_MAP

GRIDS = [*small_grids(HEIGHT_MAP, 18), *(samples.square(HEIGHT_MAP, 50, seed) for seed in (0, 1))]


def fields_of(grid):
    """a and b are right, x and y wrong; the others are no answers."""
    a, b, heads = day10.part1(grid), day10.part2(grid), len(day10.trailheads(grid))
    log = "".join(f"{k}: {k * 7 % 5}\n" for k in range(heads))
    bare_log = "".join(f"{k * 7 % 5}\n" for k in range(heads))
    wrong = {"x": a // 2, "y": 3 * b + 1, "steps": 9 * b + heads + 3, "half": a / 2 + 100}
    wrong["sum"] = wrong["steps"] + wrong["y"]
    return {"a": a, "b": b, "heads": heads, "n": len(grid), "log": log, "bare": bare_log, **wrong}


FIELDS = [fields_of(grid) for grid in GRIDS]


def chosen(template, wanted=None, named=None, has_read=True):
    """The field that is taken for each part: ? in doubt, - for none, and k for a constant."""
    made = [
        Sample(
            numbers_in(template.format(**fields)),
            {1: fields["a"], 2: fields["b"]},
            len(grid),
            [as_text(grid).count(symbol) for symbol in HEIGHT_MAP.symbols],
        )
        for grid, fields in zip(GRIDS, FIELDS, strict=True)
    ]
    choice = Chooser(made, wanted, named, has_read).choose()
    names = {value: name for name, value in FIELDS[-1].items()}
    taken = {part: names.get(column.values[-1], "k") for part, column in choice.answers.items()}
    return " ".join(taken.get(part, "?" if part in choice.doubts else "-") for part in (1, 2))


@pytest.mark.parametrize(
    "template, expected",
    [
        ("{a}\n{b}", "a b"),
        ("{x}\n{b}", "x b"),
        ("{a} {y}", "a y"),
        ("({x}, {y})", "x y"),
        ("{b}\n{b}", "b b"),
        ("{a}\n{a}", "a a"),
        ("{b}\n{a}", "a b"),
        ("{x}", "x -"),
        ("{b}", "- b"),
        ("36\n81\n{a}\n{y}", "a y"),
        ("| 10 | {a} | {y} | 0.011s |", "a y"),
        ("Day 10: {a:,} {b:,}", "a b"),
        ("Part 1: {b}\nPart 2: {a}", "b a"),
        ("Part One: {x}, part two: {b}", "x b"),
        ("{x} (part 1)\n{b} (part 2)", "x b"),
        ("Part 1:\n{b}", "b -"),
        ("--- Day 10, Part 2 ---\n{a}", "- a"),
        ("=== Part 1 ===\nTrails: {x}\n=== Part 2 ===\nTrails: {b}", "x b"),
        ("part 1 tests pass\npart 2 tests pass\n{a}\n{b}", "a b"),
        ("Teil 1: {a} (0.3 ms)\nTeil 2: {y} (took 12)", "a y"),
        ("Answer 1: {x}\nAnswer 2: {y}", "x y"),
        ("Part 1: {heads} trailheads, {steps} steps, score {a}", "a -"),
        ("Part 1 example: 36\nPart 1: {x}", "x -"),
        ("Part 1: {half}", "half -"),
        ("found: {a}\nPart 1: {x}", "x -"),
        ("found: {a}\nAnswer: {x}", "? -"),
        ("Found {a} summits\nAnswer: {a}", "a -"),
        ("{n} rows, {heads} trailheads\n{log}{b}", "- b"),
        ("{bare}{a}", "a -"),
        ("{log}Total: {x}", "x -"),
        ("2024-12-10 06:00:01,123 INFO score={a} rating={y}", "a y"),
        ("Sum of scores: {b}", "? -"),
        ("Sum of scores: {b}\nSum of ratings: {b}", "b b"),
        ("{a}\nCacheInfo(hits={steps}, misses={y}, maxsize=None, currsize={y})", "a -"),
        ("{a}\nvisited {steps}", "a ?"),
        ("up {steps}\ndown {y}\nacross {x}", "? -"),
        ("up {steps}\ndown {y}\nthat makes {sum}", "- sum"),
        ("{a}\n0", "a ?"),
        ("Part 1: {a}\nPart 2: 0", "a k"),
        ("Part 1: 0", "k -"),
        ("0", "- -"),
        ("size {n}", "- -"),
    ],
)
def test_what_is_taken_for_each_part(template, expected):
    assert chosen(template) == expected


@pytest.mark.parametrize(
    "template, options, expected",
    [
        ("{b}", {"wanted": 1}, "b -"),
        ("{x}", {"wanted": 2}, "- x"),
        ("Part 2: {b}", {"wanted": 1}, "- -"),
        ("{a}\nvisited {steps}", {"wanted": 1}, "a -"),
        ("{a}\nWege {y}", {"wanted": 2}, "- y"),
        ("Sum of scores: {b}", {"wanted": 2}, "- b"),
        ("{b}", {"named": 1}, "? -"),
        ("{x}", {"named": 2}, "- x"),
        ("Total score: {b}", {"named": 2}, "- b"),
        ("Part 1: 681", {"has_read": False}, "- -"),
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
