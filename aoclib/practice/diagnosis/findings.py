"""What has been found out about a failure."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aoclib.record.finds import Find
from aoclib.running.rebuilding import Edit

NEIGHBOURS = 2  # Lines, on each side of a faulty one.

WrongSolver = Callable[..., Any]  # It gives its answer, or the things that it counts.


class Description(NamedTuple):
    """What the answers show: a mistake's name, a hint, and any solver that makes it."""

    name: str
    hint: str | None = None
    wrong_solver: WrongSolver | None = None


class Difference(NamedTuple):
    missed: Sequence[Find] = ()
    extra: Sequence[Find] = ()  # Counted, and not there at all.
    repeated: Sequence[Find] = ()  # There, and listed as often as it is counted.


class Excerpt(str):
    """Some lines of code, with their numbers, and a > before the one that matters."""


class Fault(NamedTuple):
    """A line that can be mended. The edit is never shown: it may be the answer, or be absurd."""

    edit: Edit
    why: str  # For a classic slip.
    is_whole: bool  # If not, the edit makes it right only on grids like a real input.

    @property
    def text(self) -> str:
        return self.edit.statement.line(self.edit.line).strip()

    def sentence(self) -> str:
        answers = "every answer right" if self.is_whole else "it right on grids like a real input"
        match self.edit.statement.tree().body[0]:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                return f"In {name}, a small change to this line makes {answers}:"
        return f"A small change to this line makes {answers}:"

    def excerpt(self) -> Excerpt:
        """The line, its neighbours, and the heads of the blocks that it is in."""
        statement, line = self.edit.statement, self.edit.line
        numbers = {n for n in statement.numbers if abs(n - line) <= NEIGHBOURS}
        for node in ast.walk(statement.tree()):
            if isinstance(node, ast.stmt) and node.lineno < line <= (node.end_lineno or 0):
                numbers.add(node.lineno)
        width = len(str(max(numbers)))
        lines = [
            f"{'>' if number == line else ' '} {number:{width}}  {statement.line(number)}".rstrip()
            for number in sorted(numbers)
        ]
        return Excerpt("\n".join(lines))
