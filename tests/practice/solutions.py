"""Solutions as learners write them, in several styles, with the bugs put in by substitution.

They share no code with the checker's wrong solvers.
"""

from tests.support import defined_by

LOOPS = """
def solve(g):
    H, W = len(g), len(g[0])
    n = 0
    for r in range(H):
        for c in range(W):
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    ok = True
                    for k in range(4):
                        y, x = r + dr * k, c + dc * k
                        if y < 0 or x < 0 or y >= H or x >= W or g[y][x] != "XMAS"[k]:
                            ok = False
                            break
                    n += ok
    return n
"""
REGEX = """
import re
def solve(g):
    H, W = len(g), len(g[0])
    lines = g + ["".join(column) for column in zip(*g)]
    for rows in g, g[::-1]:
        lines += ["".join(rows[r][d - r] for r in range(H) if 0 <= d - r < W) for d in range(H + W)]
    return sum(len(re.findall("(?=XMAS|SAMX)", line)) for line in lines)
"""
RECURSIVE_WORDS = """
STEPS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
def solve(g):
    at = {(r, c): ch for r, row in enumerate(g) for c, ch in enumerate(row)}
    def spell(r, c, rest, steps):
        if at.get((r, c)) != rest[0]:
            return 0
        return 1 if len(rest) == 1 else sum(spell(r + a, c + b, rest[1:], [(a, b)]) for a, b in steps)
    return sum(spell(r, c, "XMAS", STEPS) for r, c in at)
"""
CROSSES = """
def solve(g):
    n = 0
    for r in range(1, len(g) - 1):
        for c in range(1, len(g[0]) - 1):
            if g[r][c] == "A":
                a, b = g[r - 1][c - 1] + g[r + 1][c + 1], g[r - 1][c + 1] + g[r + 1][c - 1]
                n += a in ("MS", "SM") and b in ("MS", "SM")
    return n
"""
STACK = """
def solve(g):
    H, W = len(g), len(g[0])
    total = 0
    for start in [(r, c) for r in range(H) for c in range(W) if g[r][c] == 0]:
        seen = set()
        todo = [start]
        while todo:
            r, c = todo.pop()
            total += g[r][c] == 9
            for y, x in (r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1):
                if 0 <= y < H and 0 <= x < W and g[y][x] == g[r][c] + 1 and (y, x) not in seen:
                    seen.add((y, x))
                    todo.append((y, x))
    return total
"""
STACK2 = STACK.replace(" and (y, x) not in seen", "")
RECURSIVE_TRAILS = """
def ends(g, r, c, want):
    if r < 0 or c < 0 or r >= len(g) or c >= len(g[0]) or g[r][c] != want:
        return []
    if want == 9:
        return [(r, c)]
    return [e for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0)) for e in ends(g, r + a, c + b, want + 1)]
def solve(g):
    return sum(len(set(ends(g, r, c, 0))) for r in range(len(g)) for c in range(len(g[0])))
"""
RECURSIVE_TRAILS2 = RECURSIVE_TRAILS.replace("len(set(", "len(list(")

RIGHT = [
    ("day04-part1", LOOPS),
    ("day04-part1", REGEX),
    ("day04-part1", RECURSIVE_WORDS),
    ("day04-part2", CROSSES),
    ("day10-part1", STACK),
    ("day10-part1", RECURSIVE_TRAILS),
    ("day10-part2", STACK2),
    ("day10-part2", RECURSIVE_TRAILS2),
]

WRAP = "the search wraps round the edge of the grid"
SWAP = "it assumes that the grid is square"
ODD = "it is right on grids like a real input, but not on this odd one"
BEND = "the word is allowed to bend"
MAM = "MAM and SAS are accepted"
ONE = "one diagonal is enough"
TRAILS = "trails are counted, not summits"
SHARED = "where trails from two trailheads meet, only one trailhead is credited"
DIAGONAL = "diagonal steps are allowed"
MERGED = "where two trails meet, only one is counted"
TEST = 'a in ("MS", "SM") and b in ("MS", "SM")'
PLUS = '{g[r - 1][c], g[r + 1][c]} == {g[r][c - 1], g[r][c + 1]} == {"M", "S"}'
EIGHT = "[(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]:"

# The exercise, a right solution, what to replace with what, and the diagnosis.
BUGS = [
    ("day04-part1", LOOPS, "y < 0 or x < 0 or ", "", WRAP),
    ("day04-part1", LOOPS, "x < 0 or ", "", WRAP),
    ("day04-part1", LOOPS, "y >= H or x >= W", "y >= W or x >= H", SWAP),
    ("day04-part1", LOOPS, "len(g), len(g[0])", "len(g), len(g)", SWAP),
    ("day04-part1", REGEX, "(?=XMAS|SAMX)", "XMAS|SAMX", "where two words in one line share a letter, only one is counted"),
    ("day04-part1", REGEX, 'len(re.findall("(?=XMAS|SAMX)", line))', '("XMAS" in line) + ("SAMX" in line)', "a second word in the same line is missed"),
    ("day04-part1", RECURSIVE_WORDS, "[(a, b)])", "steps)", BEND),
    ("day04-part1", RECURSIVE_WORDS, "sum(spell(r + a, c + b, rest[1:], [(a, b)])", "any(spell(r + a, c + b, rest[1:], steps)", BEND),
    ("day04-part2", CROSSES, TEST, f"({TEST}) + ({PLUS})", "a plus shape counts as a cross"),
    ("day04-part2", CROSSES, TEST, f"({TEST}) or {PLUS}", "a plus shape counts as a cross"),
    ("day04-part2", CROSSES, TEST, '(a + b).count("M") == (a + b).count("S") == 2', MAM),
    ("day04-part2", CROSSES, TEST, 'all(tip in "MS" for tip in a + b)', MAM),
    ("day04-part2", CROSSES, ") and b", ") or b", ONE),
    ("day04-part2", CROSSES, TEST, 'b in ("MS", "SM")', ONE),
    ("day04-part2", CROSSES, "range(1, ", "range(", WRAP),
    ("day04-part2", CROSSES, "len(g[0])", "len(g)", SWAP),
    ("day10-part1", STACK, " and (y, x) not in seen", "", TRAILS),
    ("day10-part1", RECURSIVE_TRAILS, "len(set(", "len(list(", TRAILS),
    ("day10-part1", STACK.replace("        seen = set()\n", ""), "total = 0", "total, seen = 0, set()", SHARED),
    ("day10-part1", STACK, "(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1):", EIGHT, DIAGONAL),
    ("day10-part1", STACK, "0 <= ", "", WRAP),
    ("day10-part1", RECURSIVE_TRAILS, "r < 0 or c < 0 or ", "", WRAP),
    ("day10-part1", STACK, "y < H and 0 <= x < W", "y < W and 0 <= x < H", SWAP),
    ("day10-part2", STACK, "", "", MERGED),
    ("day10-part2", RECURSIVE_TRAILS, "", "", MERGED),
    ("day10-part2", STACK2, "0 <= ", "", WRAP),
    ("day10-part2", STACK2, "(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1):", EIGHT, DIAGONAL),
    ("day10-part2", RECURSIVE_TRAILS2, "c >= len(g[0])", "c >= len(g)", SWAP),
    ("day04-part1", LOOPS, "y < 0 or x < 0", "y <= 0 or x <= 0", "alone in a grid, a word was missed when it touched the first row or the first column"),
    ("day04-part1", LOOPS, "dr in (-1, 0, 1)", "dr in (0, 1)", "alone in a grid, a word going up, up-left or up-right was missed"),
    ("day04-part1", LOOPS, "range(4)", "range(3)", None),
    ("day04-part1", LOOPS, "return n", "return n if min(H, W) >= 4 else 0", ODD),
    ("day04-part1", LOOPS, "return n", "return n + 1", "every answer is 1 too high"),
    ("day04-part2", CROSSES, 'g[r][c] == "A"', "True", None),
    ("day04-part2", CROSSES, TEST, 'a == b == "MS"', "alone in a grid, a cross with its Ms on the right, at the bottom or on the left was missed"),
    ("day10-part1", STACK, "== 9", "== 8", None),
    ("day10-part1", STACK, "== g[r][c] + 1", "> g[r][c]", "a step may rise by more than one"),
    ("day10-part1", STACK, ", (r, c + 1):", ":", "alone in a grid, a trail going east was missed"),
    ("day10-part2", STACK2, "return total", "return total % 256", None),
]  # fmt: skip


# For scripts.
COUNT = """
def count(text):
    rows = text.split()
    at = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    ways = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    starts = [cell for cell in at if at[cell] == "X"]
    return sum(all(at.get((r + k * a, c + k * b)) == "XMAS"[k] for k in (1, 2, 3)) for r, c in starts for a, b in ways)
"""


def compiled(source):
    return defined_by(source)["solve"]


def with_bug(source, right, wrong):
    assert right in source
    return compiled(source.replace(right, wrong))


def answer_of(solver, grid):
    """A wrong solver gives its answer, or the things that it counts."""
    output = solver(grid)
    return len(output) if isinstance(output, list) else output
