"""Paper exercises: a different small grid for each learner, with a trace table from the solver."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from aoclib import day04, day10, generate
from aoclib.common.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle
from aoclib.grid import Cell, as_text
from aoclib.record.rays import record_rays
from aoclib.record.trails import record_trails

STUDENT_LIMIT = 500

# Every Day 4 sheet has this many Xs, words and crosses; every Day 10 search this many dequeues.
XS, WORDS, CROSSES = 7, 4, 2
DEQUEUES = range(15, 18)
TRACE_ROWS = 19

CELLS = "A cell is written row,col: count down, then across, from 0 at the top left."


class Worksheet(NamedTuple):
    title: str
    rules: str
    task: list[str]
    grid: day04.Grid | day10.Grid
    columns: list[tuple[str, float]]  # Heading and relative width.
    rows: list[list[str]]  # The first is printed as an example.
    table_length: int
    questions: list[tuple[str, str]]  # With their answers.


def spaced(cells: tuple[Cell, ...] | list[Cell]) -> str:
    return "  ".join(f"{row},{col}" for row, col in cells) or "-"


def word_sheet(rng: Random) -> Worksheet | None:
    """A sheet from a random grid, if that grid is of the usual difficulty."""
    canvas = generate.blank(6, 7)
    for pattern in [generate.cross] * 2 + [generate.word] * 16:
        generate.plant(rng, canvas, pattern(rng))
    grid = day04.parse(generate.filled(rng, canvas, "XMMAASS"))
    xs = [(r, c) for r, row in enumerate(grid) for c, letter in enumerate(row) if letter == "X"]
    if len(xs) != XS or day04.part2(grid) != CROSSES or not WORDS <= day04.part1(grid) <= WORDS + 2:
        return None
    rows = []
    for start in xs:
        rays = record_rays(grid, [start], "XMAS")
        notes = [{"off": "off", "match": "✓"}.get(ray.outcome, str(len(ray.read))) for ray in rays]
        rows.append([spaced([start]), *notes])
    task = [
        "Find every XMAS as a program does: by trying each direction from each X.",
        "Take the Xs row by row. For each direction write “off” if the word would end off the grid "
        "(test this first), else the number of the first wrong letter (X is 1), else ✓.",
    ]
    columns = [
        ("X at\nrow,col", 1.0),
        *((name.replace("-", "-\n"), 1.0) for name in day04.DIRECTIONS.values()),
    ]
    questions = [
        ("How many times does XMAS appear?", str(day04.part1(grid))),
        ("Which As have MAS, either way, on both diagonals?", spaced(day04.find_crosses(grid))),
    ]
    return Worksheet(
        "Word search, ray by ray",
        f"{WORD_SEARCH.rules} {CELLS}",
        task,
        grid,
        columns,
        rows,
        XS,
        questions,
    )


def trail_sheet(rng: Random) -> Worksheet | None:
    """A sheet from a random map, if it has one trailhead whose search meets a repeat."""
    canvas = generate.blank(5, 6)
    for _ in range(12):
        generate.grow_trail(rng, canvas)
    grid = day10.parse(generate.filled(rng, canvas, "123456789"))
    starts = day10.trailheads(grid)
    if len(starts) != 1 or not day10.part1(grid) < day10.part2(grid) <= 6:
        return None
    recording = record_trails(day10.find_paths, grid, starts[0], memory=True)
    steps = recording.steps[1:-1]
    if len(steps) not in DEQUEUES or max(step.length for step in steps) > 4:
        return None
    rows = [
        [
            spaced(step.trail[-1:]),
            str(day10.height_at(grid, step.trail[-1])),
            "yes" if step.skipped else "no",
            spaced(step.added),
            spaced(step.front),
            str(step.found),
        ]
        for step in steps
    ]
    task = [
        "The queue is a list of cells to visit; it starts with just the 0. Seen is the cells "
        "already taken, and found counts the summits.",
        "Take the front cell off the queue. If it is in seen, skip it. If not, add it to seen; "
        "then a 9 adds one to found, and any other cell puts its neighbours that are exactly one "
        "higher at the back of the queue: north, east, south, west, in that order, even if they "
        "are already waiting.",
        "Stop when the queue is empty. You will not need every row.",
    ]
    columns = [
        ("taken\n(row,col)", 1.0), ("height", 0.8), ("already\nin seen?", 1.0),
        ("join the queue", 1.8), ("queue afterwards,\nfront first", 2.4), ("found", 0.8),
    ]  # fmt: skip
    questions = [
        ("How many summits does the trailhead reach (its score)?", str(recording.result)),
        ("How many different trails reach a summit (its rating)?", str(day10.part2(grid))),
    ]
    return Worksheet(
        "Trails, breadth-first",
        f"{HEIGHT_MAP.rules} {CELLS}",
        task,
        grid,
        columns,
        rows,
        TRACE_ROWS,
        questions,
    )


MAKERS = {WORD_SEARCH: word_sheet, HEIGHT_MAP: trail_sheet}


def worksheets(puzzle: Puzzle, students: int, seed: int) -> Iterator[Worksheet]:
    """Sheets that all differ. A larger class with the same seed starts with the same ones."""
    rng, make = Random(f"{puzzle.day} {seed}"), MAKERS[puzzle]
    used: set[str] = set()
    while len(used) < students:
        if (sheet := make(rng)) and (text := as_text(sheet.grid)) not in used:
            used.add(text)
            yield sheet
