"""Slips that one small edit mends. The edit is tried, and told only if every answer turns right."""

import ast
import copy
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from aoclib.practice.examination import Evidence, Examiner, failed
from aoclib.practice.misuse import is_their_function
from aoclib.running.borrowing import replaced
from aoclib.running.references import within_reach

MOST_EDITS = 8


class Edit(NamedTuple):
    old: str
    new: str
    cause: str


def edits_of(node: ast.AST) -> Iterator[Edit]:
    text = ast.unparse
    match node:
        case ast.Call(ast.Attribute(queue, "pop"), []):
            cause = (
                f"{text(node)} takes from the back, so the newest item comes off first. "
                "A queue takes from the front, where the oldest is"
            )
            yield Edit(text(node), f"{text(queue)}.popleft()", cause)
            yield Edit(text(node), f"{text(queue)}.pop(0)", cause)
        case ast.Call(ast.Name("deque" | "set") | ast.Attribute(attr="deque") as kind, [start]):
            cause = (
                f"{text(node)} takes {text(start)} apart, and holds each piece as a separate item"
            )
            yield Edit(text(node), f"{text(kind)}([{text(start)}])", cause)
        case ast.BinOp(ast.List([row]), ast.Mult(), times) if not isinstance(row, ast.Constant):
            cause = (
                f"{text(node)} holds the very same row many times, so a change to one row "
                "shows in all of them"
            )
            yield Edit(text(node), f"[{text(row)} for _ in range({text(times)})]", cause)
        case ast.Compare(ast.BinOp(left, ast.Mult() | ast.BitAnd(), right) as product, [ast.Eq()]):
            sign = "*" if isinstance(product.op, ast.Mult) else "&"
            test = f"({text(right)} == {text(node.comparators[0])})"
            cause = f"Python works out {text(product)} first, and only then the =="
            yield Edit(text(node), f"{text(left)} {sign} {test}", cause)


class Swap(ast.NodeTransformer):
    """Makes one edit, wherever its old code stands."""

    def __init__(self, edit: Edit) -> None:
        self.edit = edit

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and ast.unparse(node) == self.edit.old:
            return ast.parse(self.edit.new, mode="eval").body
        return self.generic_visit(node)


def mended_codes(function: FunctionType) -> Iterator[tuple[Edit, CodeType]]:
    """The function is compiled alone, so it must use no variable of a function around it."""
    if function.__closure__ or function.__code__.co_name == "<lambda>":
        return
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function.__code__)))
    except (OSError, SyntaxError):
        return
    for edit in dict.fromkeys(edit for node in ast.walk(tree) for edit in edits_of(node)):
        module = compile(ast.unparse(Swap(edit).visit(copy.deepcopy(tree))), "<mended>", "exec")
        for code in module.co_consts:
            if isinstance(code, CodeType) and code.co_name == function.__code__.co_name:
                yield edit, code


def mending_edit(examiner: Examiner, function: Any, evidence: Evidence) -> Edit | None:
    """Their function is the same afterwards."""
    first = [evidence.failures[0].arguments]
    every = [trial.arguments for trial in evidence.trials]
    if not examiner.task.part:
        every = examiner.task.exercise.cases()  # After a few crashes, the rest were not tried.
    theirs = filter(is_their_function, within_reach(function))
    attempts = [(owner, *mended) for owner in theirs for mended in mended_codes(owner)]
    for owner, edit, code in attempts[:MOST_EDITS]:
        with replaced(owner, "__code__", code):
            if not failed(examiner.attempt(first)) and not failed(examiner.attempt(every)):
                return edit
    return None
