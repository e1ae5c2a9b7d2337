"""Seeded variations of the course's solutions: the same work, written in many ways."""

from random import Random

HELPERS = """
from collections import deque

def at(grid, row, col):
    return grid[row][col]

def at_by_row(grid, row, col):
    line = grid[row]
    value = line[col]
    return value

def at_by_place(grid, place):
    return at(grid, *place)

def same(value):
    return value

def lazily(grid, row, col):
    yield grid[row][col]

def inside(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])

def inside_at_length(grid, row, col):
    if row < 0 or col < 0:
        return False
    if row >= len(grid):
        return False
    return col < len(grid[row])

class Board:
    def __init__(self, rows):
        self.rows = rows

    def __getitem__(self, place):
        return self.rows[place[0]][place[1]]

    def __contains__(self, place):
        return inside(self.rows, place[0], place[1])

    def get(self, row, col):
        return self.rows[row][col]

    @property
    def height(self):
        return len(self.rows)
"""
READS = [
    "grid[{r}][{c}]",
    "grid[{r}][{c}]",
    "grid[same({r})][same({c})]",
    "same(grid[{r}][{c}])",
    "grid[{r} + 1 - 1][{c} * 1]",
    "at(grid, {r}, {c})",
    "at_by_row(grid, {r}, {c})",
    "at_by_place(grid, ({r}, {c}))",
    "next(lazily(grid, {r}, {c}))",
    "board[{r}, {c}]",
    "board.get({r}, {c})",
    "board.rows[{r}][{c}]",
    "(lambda: grid[{r}][{c}])()",
    "[grid[{r}][{c}] for _ in 'a'][0]",
    "next(grid[{r}][{c}] for _ in 'ab')",
    "(grid[{r}]\n[{c}])",
    "(\ngrid[{r}][{c}]\n)",
]
BOUNDS = [
    "0 <= {r} < len(grid) and 0 <= {c} < len(grid[0])",
    "(0 <= {r} < board.height\nand 0 <= {c} < len(grid[0]))",
    "inside(grid, {r}, {c})",
    "inside_at_length(grid, {r}, {c})",
    "({r}, {c}) in board",
    "{r} < len(grid) and {c} < len(grid[0])",  # It wraps round.
    "0 < {r} < len(grid) and 0 <= {c} < len(grid[0])",
    "0 <= {r} <= len(grid) and 0 <= {c} < len(grid[0])",  # It crashes.
]
RAYS = [
    """
    for k, letter in enumerate("XMAS"):
        {r}, {c} = row + k * d_row, col + k * d_col
        if not ({bounds}) or {read} != letter:
            return False
    return True""",
    """
    {r}, {c}, letters = row, col, ""
    while len(letters) < 4 and {bounds}:
        letters += {read}
        {r} += d_row
        {c} += d_col
    return letters == "XMAS" """,
    """
    cells = [(row + k * d_row, col + k * d_col) for k in range(4)]
    return all({bounds} and {read} == "XMAS"[k] for k, ({r}, {c}) in enumerate(cells))""",
    """
    def rest({r}, {c}, word):
        onward = {r} + d_row, {c} + d_col, word[1:]
        return not word or {bounds} and {read} == word[0] and rest(*onward)
    return rest(row, col, "XMAS")""",
    """
    letters = []
    for k in range(4):
        {r} = row + k * d_row
        {c} = col + k * d_col
        try:
            letters.append({read})
        except IndexError:
            break
    return "".join(letters) == "XMAS" """,
]
SCANS = [
    """
    total = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == {first}:
                total += {work}
    return total""",
    """
    starts = [(row, col) for row, line in enumerate(grid) for col, each in enumerate(line)
              if each == {first}]
    return sum({work} for row, col in starts)""",
    """
    total = 0
    for row, line in enumerate(grid):
        for col in range(len(line)):
            total += line[col] == {first} and {work}
    return total""",
]
CLIMBS = [
    """
    queue, seen, found = deque([{start}]), set(), 0
    while queue:
        {here} = queue.popleft()
        found += {own} == 9
        for d_row, d_col in ways:
            {r}, {c} = row + d_row, col + d_col
            if {bounds} and {read} == {own} + 1 and {there} not in seen:
                seen.add({there})
                queue.append({there})
    return found""",
    """
    if {own} == 9:
        return 1
    around = [(row + d_row, col + d_col) for d_row, d_col in ways]
    up = {own} + 1
    return sum([work(grid, {r}, {c}) for {r}, {c} in around if {bounds} and {read} == up])""",
    """
    ring = {{{start}}}
    for height in range(1, 10):
        seen = set()
        for {here} in ring:
            for d_row, d_col in ways:
                {r} = row + d_row
                {c} = col + d_col
                if not ({bounds}):
                    continue
                if (value := {read}) == height:
                    seen.add({there})
        ring = seen
    return len(ring)""",
]


def variation(seed):
    """The source of a `solve`, its day, and whether it keeps its places as (x, y)."""
    rng = Random(seed)
    r, c = rng.choice([("r", "c"), ("y", "x"), ("new_row", "new_col"), ("p", "q")])
    is_flipped = rng.random() < 0.3
    parts = {
        "r": r,
        "c": c,
        "read": rng.choice(READS).format(r=r, c=c),
        "own": rng.choice(READS).format(r="row", c="col"),
        "bounds": rng.choice(BOUNDS).format(r=r, c=c),
        "start": "(col, row)" if is_flipped else "(row, col)",
        "here": "col, row" if is_flipped else "row, col",
        "there": f"({c}, {r})" if is_flipped else f"({r}, {c})",
    }
    day = rng.choice([4, 10])
    if day == 4:
        work = "def work(grid, row, col, d_row, d_col):\n    board = Board(grid)"
        work += rng.choice(RAYS).format(**parts)
        call = "sum(work(grid, row, col, d_row, d_col) for d_row, d_col in ways)"
        ways = "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]"
    else:
        work = "def work(grid, row, col):\n    board = Board(grid)"
        work += rng.choice(CLIMBS).format(**parts)
        call, ways = "work(grid, row, col)", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"
    scan = rng.choice(SCANS).format(first='"X"' if day == 4 else 0, work=call)
    return f"{HELPERS}\nways = {ways}\n\n{work}\n\ndef solve(grid):{scan}\n", day, is_flipped
