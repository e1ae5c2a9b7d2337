"""Slips that one small edit mends. The edit is tried, and told only if every answer turns right."""

import ast
import copy
import inspect
import textwrap
from ast import unparse as text
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.misuse import is_their_function
from aoclib.practice.trials import any_was_stopped, failed
from aoclib.running.borrowing import replaced
from aoclib.running.references import within_reach

MOST_EDITS = 16


class Edit(NamedTuple):
    old: str
    new: str
    cause: str


def edits_of(node: ast.AST) -> Iterator[Edit]:
    yield from wrong_end(node)
    yield from wrong_wrapping(node)
    yield from shared_rows(node)
    yield from missing_brackets(node)


def wrong_end(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(ast.Attribute(queue, "pop"), [] | [ast.UnaryOp()]):
            cause = (
                f"{text(node)} takes from the back, so the newest item comes off first. "
                "A queue takes from the front, where the oldest is"
            )
            yield Edit(text(node), f"{text(queue)}.popleft()", cause)
            yield Edit(text(node), f"{text(queue)}.pop(0)", cause)
        case ast.Call(ast.Attribute(queue, "appendleft"), [item]):
            cause = f"{text(node)} adds at the front, ahead of all that are waiting"
            yield Edit(text(node), f"{text(queue)}.append({text(item)})", cause)


def wrong_wrapping(node: ast.AST) -> Iterator[Edit]:
    """One place where a list of them is wanted, or a list where one place is."""
    if not isinstance(node, ast.Call) or len(node.args) != 1:
        return
    function, [given] = text(node.func), node.args
    name = function.rpartition(".")[2]
    apart = f"{text(node)} takes {text(given)} apart, and holds each piece as a separate item"
    whole = f"{text(node)} adds a whole list as one item"
    match name, given:
        case "deque", ast.List([inside]):
            yield Edit(text(node), f"{function}({text(inside)})", whole)
        case "deque" | "set", ast.List(parts):
            yield Edit(text(node), f"{function}([{text(ast.Tuple(parts))}])", apart)
        case "deque" | "set" | "list" | "extend", _:
            yield Edit(text(node), f"{function}([{text(given)}])", apart)
        case "append", ast.Call() | ast.ListComp():
            yield Edit(text(node), f"{function.removesuffix(name)}extend({text(given)})", whole)


def shared_rows(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), times):
            loop = f"for _ in range({text(times)})"
        case ast.BinOp(times, ast.Mult(), ast.List([row])):
            loop = f"for _ in range({text(times)})"
        case ast.ListComp(ast.Name(name) as row, [each]) if name not in text(each.target):
            loop = text(each).strip()
        case _:
            return
    if not isinstance(row, ast.Constant):
        fresh = f"list({row.id})" if isinstance(row, ast.Name) else text(row)
        cause = "holds the very same row many times, so a change to one row shows in all of them"
        yield Edit(text(node), f"[{fresh} {loop}]", f"{text(node)} {cause}")


def missing_brackets(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(ast.BinOp(left, ast.Mult(), right) as product, [ast.Eq()], [other]):
            test = ast.Compare(right, [ast.Eq()], [other])
            cause = f"Python works out {text(product)} first, and only then the =="
            yield Edit(text(node), text(ast.BinOp(left, ast.Mult(), test)), cause)


class Swap(ast.NodeTransformer):
    """Makes one edit, wherever its old code stands."""

    def __init__(self, edit: Edit) -> None:
        self.edit = edit

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and text(node) == self.edit.old:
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
        module = compile(text(Swap(edit).visit(copy.deepcopy(tree))), "<mended>", "exec")
        for code in module.co_consts:
            if isinstance(code, CodeType) and code.co_name == function.__code__.co_name:
                yield edit, code


def mending_edit(examiner: Examiner, function: Any, evidence: Evidence) -> Edit | None:
    """Their function is the same afterwards."""
    if any_was_stopped(evidence.failures):
        return None
    first = [evidence.failures[0].arguments]
    every = [trial.arguments for trial in evidence.trials]
    if not examiner.task.part:
        every = examiner.task.exercise.cases()  # After a few crashes, the rest were not tried.
    attempts = []
    for owner in filter(is_their_function, within_reach(function)):
        attempts += [(owner, edit, code) for edit, code in mended_codes(owner)]
    for owner, edit, code in attempts[:MOST_EDITS]:
        with replaced(owner, "__code__", code):
            [trial] = examiner.attempt(first)
            if not trial.failed and not failed(examiner.attempt(every)):
                return edit
        if trial.run.exceeded:
            break  # Each such attempt takes seconds.
    return None
