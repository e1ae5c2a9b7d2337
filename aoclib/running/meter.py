"""Count the turns of a copy's loops, and its calls, and stop it at a limit.

A count is the same on a busy machine, and since every turn counts, no `except:` can hold a loop
open. The meter also notes when the code comes to a gap that the learner has still to fill.
"""

import ast
import linecache
import sys
from collections.abc import Callable, Iterable, Iterator
from time import monotonic, process_time
from typing import Any

from aoclib.running.authorship import SOLVERS
from aoclib.running.copying import Copy
from aoclib.running.guard import Gap, Run, catching, run_guarded
from aoclib.running.limits import QUICK, Limit
from aoclib.running.rebuilding import Edit, call_at, statement_at

TURNS_FOR_A_PRINT = 20  # It takes about as long as that many.


class OutOfTurns(BaseException):
    """`except Exception` does not catch it."""


def blocks_in(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Every list of statements in a tree. Expressions hold none, so they are not searched."""
    for field in "body", "orelse", "finalbody", "handlers", "cases":
        if block := getattr(node, field, None):
            for part in list(block):
                yield from blocks_in(part)
            yield block


def with_meter(tree: ast.Module, filename: str) -> ast.Module:
    for block in blocks_in(tree):
        for node in list(block):
            if isinstance(node, ast.FunctionDef):
                after_the_docstring = 0 if ast.get_docstring(node, clean=False) is None else 1
                node.body.insert(after_the_docstring, statement_at(node, "__turn__", ""))
            elif isinstance(node, ast.For | ast.While):
                loop = "" if filename in SOLVERS else f"{node.lineno} {filename}"
                node.body.insert(0, statement_at(node, "__turn__", loop))
                block.insert(block.index(node), statement_at(node, "__loop__", loop))
    return tree


class Gaps(ast.NodeTransformer):
    """Makes each `...` report that it was reached, unless it has a meaning where it stands."""

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return call_at(node, "__gap__", '"..."') if node.value is ... else node

    def visit_Raise(self, node: ast.Raise) -> Any:
        is_a_gap = node.exc and ast.unparse(node.exc).startswith("NotImplementedError")
        return [statement_at(node, "__gap__", "NotImplementedError"), node] if is_a_gap else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        node.value = self.visit(node.value)  # NumPy and type hints use it in an index.
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        return node  # There it is used for `pass`.


def with_meter_and_gaps(tree: ast.Module, filename: str) -> ast.Module:
    return with_meter(Gaps().visit(tree), filename)


class Meter:
    """A copy of a function, to be run under a limit. What one call leaves, the next one finds."""

    def __init__(
        self, function: Callable[..., Any], shared: Iterable[type] = (), edit: Edit | None = None
    ) -> None:
        self.restart(QUICK.turns)
        hooks = {"__turn__": self.turn, "__loop__": self.begin_loop, "__gap__": self.reach_gap}
        rewrite = with_meter if edit else with_meter_and_gaps
        self.copy = Copy(function, shared, rewrite, hooks, edit)

    def restart(self, limit: int) -> None:
        self.limit, self.turns, self.prints = limit, 0, 0
        self.began: dict[str, int] = {}  # For each loop, the count when it was last entered.
        self.turned: dict[str, int] = {}  # And when it last went round.
        self.gap: Gap | None = None
        self.deadlines: tuple[float, float] | None = None

    def turn(self, loop: str) -> None:
        self.turns += 1
        self.turned[loop] = self.turns
        if self.turns > self.limit:
            raise OutOfTurns
        # The first clock is quick to read, and the second is fair on a busy machine.
        if (
            self.deadlines
            and monotonic() > self.deadlines[0]
            and process_time() > self.deadlines[1]
        ):
            self.turns = self.limit + 1
            raise OutOfTurns

    def begin_loop(self, loop: str) -> None:
        self.began[loop] = self.turns

    def reach_gap(self, text: str) -> Any:
        frame = sys._getframe(1)
        self.gap = self.gap or Gap(frame.f_code.co_name, frame.f_lineno, text)
        return ...

    def on_print(self, _: str) -> None:
        self.prints += 1
        if self.prints * TURNS_FOR_A_PRINT > self.limit:
            self.limit = -1  # Every turn now raises too.
            raise OutOfTurns

    def run(self, call: Callable[[Any], Any], limit: Limit) -> Run:
        """Run `call`, which is given the copy of the function, under the guard and this limit."""
        self.restart(limit.turns)
        run = run_guarded(lambda: call(self.copy.function), limit.seconds, self.on_print)
        return self.with_readings(run)

    def run_unguarded(self, call: Callable[[Any], Any], limit: Limit) -> Run:
        """Quicker, for one of many runs that share a guard.

        A few turns that each double a list would use up that guard's time, so it has its own.
        """
        self.restart(limit.turns)
        self.deadlines = monotonic() + limit.seconds, process_time() + limit.seconds
        return self.with_readings(catching(lambda: call(self.copy.function)))

    def with_readings(self, run: Run) -> Run:
        if self.turns > self.limit:
            exceeded = "output" if self.limit < 0 else "turns"
            run = Run(exceeded=exceeded, printed=run.printed)
        if run.exceeded and run.exceeded != "waiting" and self.turns:
            run = run._replace(line="", loop=self.endless_loop())  # The last line is only chance.
        run = run._replace(turns=self.turns, gap=self.gap)
        self.restart(QUICK.turns)  # What it gave may have methods, which are called to judge it.
        return run

    def endless_loop(self) -> str:
        """The first line of the innermost loop that had lasted most of the run, and went on."""
        going = [loop for loop, turn in self.turned.items() if loop and turn > 0.9 * self.turns]
        old = [loop for loop in going if self.began.get(loop, 0) < 0.5 * self.turns]
        if not old:
            return ""
        number, filename = max(old, key=lambda loop: self.began.get(loop, 0)).split(" ", 1)
        return linecache.getline(filename, int(number)).strip()
