"""The lessons' own solutions, each with one token changed at random.

The changes are made on tokens, and share nothing with the checker's edits.
"""

import io
import keyword
import re
import tokenize
from contextlib import chdir
from functools import cache
from random import Random
from typing import NamedTuple

import nbformat

from tests.support import LESSONS, ROOT, as_a_cell

CONFUSED = [
    "< <= > >=", "== !=", "+ - *", "= += -=", "and or", "True False", "min max", "popleft pop",
    "append extend", "add update", "& |", '"A" "X" "M"', '"#" "."', '"S" "G"',
]  # fmt: skip


class Solution(NamedTuple):
    call: str  # Such as check("knight", knight_moves).
    source: str
    before: tuple[str, ...]  # The lesson's imports and definitions, up to it.

    def names(self, source):
        """The notebook's, once `source` has been run in the solution's place."""
        names = {"__name__": "__main__"}
        with chdir(ROOT / "notebooks"):
            for cell in *self.before, source:
                as_a_cell(cell, names)
        return names


class Slip(NamedTuple):
    solution: Solution
    source: str
    line: int

    @property
    def text(self):
        return self.source.splitlines()[self.line - 1].strip()

    def exercise_and_function(self, source=None):
        names = self.solution.names(source or self.source)
        return eval(self.solution.call, names | {"check": lambda *arguments: arguments})


@cache
def solutions():
    found = []
    for path in LESSONS:
        cells, before = nbformat.read(path, as_version=4).cells, []
        for number, cell in enumerate(cells):
            if cell.cell_type != "code":
                continue
            definitions, _, last = cell.source.rpartition("\n")
            if not last.startswith("check("):
                before += re.findall(
                    r"^(?:import|from) .*|^def .*(?:\n(?: .*)?)*", cell.source, re.M
                )
                continue
            fold = re.search(
                r"Solution</summary>.*?```\w+\n(.*?)```", cells[number + 1].source, re.S
            )
            before.append(definitions)
            found.append(Solution(last, fold[1], tuple(before)))
            before.append(fold[1])
    return found


def in_place_of(token, variables):
    if token.type == tokenize.NUMBER:
        return [str(int(token.string) + 1), str(int(token.string) - 1)]
    if token.string == "not":
        return [""]
    if token.string in variables:
        return sorted(variables - {token.string})
    groups = [group.split() for group in CONFUSED if token.string in group.split()]
    return [other for group in groups for other in group if other != token.string]


def slip(seed, solution=None):
    """It may happen to be harmless, but it is always Python."""
    rng = Random(seed)
    solution = solution or rng.choice(solutions())
    source, lines = solution.source, solution.source.splitlines(keepends=True)
    assigned = re.findall(r"^ +(?:for )?([\w, ]+?)(?: in | \+?= )|^def \w+\((.*)\)", source, re.M)
    variables = set(re.findall(r"\w+", str(assigned))) - set(keyword.kwlist)
    tokens = [
        token
        for token in tokenize.generate_tokens(io.StringIO(source).readline)
        if in_place_of(token, variables) and not token.line.lstrip().startswith("def ")
    ]
    if not tokens:
        return None
    token = rng.choice(tokens)
    (line, start), (_, end) = token.start, token.end
    new = rng.choice(in_place_of(token, variables))
    lines[line - 1] = lines[line - 1][:start] + new + lines[line - 1][end:]
    try:
        compile("".join(lines), "<slip>", "exec")
    except SyntaxError:
        return None
    return Slip(solution, "".join(lines), line)


def two_slips_in_each_solution():
    """Fewer for a solution with no token to change, or where a slip does not compile."""
    slips = [
        slip(f"{number} {seed}", solution)
        for number, solution in enumerate(solutions())
        for seed in range(2)
    ]
    return [each for each in slips if each]
