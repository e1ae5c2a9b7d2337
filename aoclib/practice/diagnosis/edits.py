"""Small edits of one line: what its author may have meant to write."""

import ast
from ast import unparse as text
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import combinations, product
from typing import Any

from aoclib.running.rebuilding import Edit, Statement

ALIKE: list[Sequence[Any]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Is, ast.IsNot],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.BitAnd, ast.BitOr],
    [ast.Div, ast.FloorDiv, ast.Mod],
    ["append", "extend"],
    ["add", "update"],
    ["any", "all", "sum", "min", "max"],
    ["list", "set"],
    "XMAS",
    "SG#.",
]
NEGATIVE = "negative"

Change = tuple[Any, str]  # A node of the syntax tree, and new text for it.


def others(thing: object) -> list[Any]:
    return [other for alike in ALIKE if thing in list(alike) for other in alike if other != thing]


def classic_slips(node: ast.AST) -> Iterator[tuple[str, str]]:
    """New text, and why the old was wrong, for the slips that are worth a lesson."""
    match node:
        case ast.Call(ast.Attribute(queue, "pop"), [] | [ast.UnaryOp()]):
            why = (
                f"{text(node)} takes from the back, so the newest item comes off first. "
                "A queue takes from the front, where the oldest is"
            )
            yield f"{text(queue)}.popleft()", why
            yield f"{text(queue)}.pop(0)", why
        case ast.Call(ast.Attribute(queue, "appendleft"), [item]):
            why = f"{text(node)} adds at the front, ahead of all that are waiting"
            yield f"{text(queue)}.append({text(item)})", why
        case ast.Call(function, [given]):
            yield from wrong_wrappings(text(node), text(function), given)
        case ast.BinOp(ast.List([row]), ast.Mult(), times) | ast.BinOp(
            times, ast.Mult(), ast.List([row])
        ) if not isinstance(row, ast.Constant):
            why = "holds the very same row many times, so a change to one row shows in all of them"
            yield f"[list({text(row)}) for _ in range({text(times)})]", f"{text(node)} {why}"
        case ast.Compare(ast.BinOp(left, ast.Mult(), right) as product, [ast.Eq()], [other]):
            why = f"Python works out {text(product)} first, and only then the =="
            yield f"{text(left)} * ({text(right)} == {text(other)})", why


def wrong_wrappings(call: str, function: str, given: ast.expr) -> Iterator[tuple[str, str]]:
    """Edits for one place given where a list is wanted, or a list where one place is."""
    name = function.rpartition(".")[2]
    apart = f"{call} takes {text(given)} apart, and holds each piece as a separate item"
    whole = f"{call} adds a whole list as one item"
    match name, given:
        case "deque", ast.List([inside]):
            yield f"{function}({text(inside)})", whole
        case "deque" | "set", ast.List(parts):
            yield f"{function}([{text(ast.Tuple(parts))}])", apart
        case "deque" | "set" | "list" | "extend", _:
            yield f"{function}([{text(given)}])", apart
        case "append", ast.Call() | ast.ListComp():
            yield f"{function.removesuffix(name)}extend({text(given)})", whole


def reworded_expression(node: ast.AST) -> Iterator[tuple[object, str]]:
    """Other texts for an expression, each with a kind by which like edits are paired."""
    match node:
        case ast.Compare(left, ops, rights):
            for k, op in enumerate(ops):
                for new in others(type(op)):
                    yield new, text(ast.Compare(left, [*ops[:k], new(), *ops[k + 1 :]], rights))
            yield "bound", f"0 <= {text(node)}"
            yield "bound below", f"({text(left)} < 0 or {text(node)})"
            yield "left", text(left)
        case ast.BoolOp(op, values):
            other = ast.Or() if isinstance(op, ast.And) else ast.And()
            yield "and, or", f"({text(ast.BoolOp(other, values))})"
            for k in range(len(values)):
                yield "drop", text(ast.BoolOp(op, [*values[:k], *values[k + 1 :]]))
        case ast.UnaryOp(_, operand):
            yield "sign", text(operand)
        case ast.BinOp(left, op, right):
            for new in others(type(op)):
                yield new, text(ast.BinOp(left, new(), right))
            yield "left", text(left)
        case ast.Constant(bool(truth)):
            yield "truth", str(not truth)
        case ast.Constant(int(number)):
            yield from [("up", str(number + 1)), ("down", str(abs(number - 1)))]
            yield NEGATIVE, str(-number) if number else "-1"
        case ast.Constant(str(letters)):
            yield from (("letter", repr(other)) for other in [letters[::-1], *others(letters)])
        case ast.Call(ast.Name("len"), [measured]):
            yield from [("up", f"({text(node)} + 1)"), ("down", f"({text(node)} - 1)")]
            yield "side", f"len({text(measured).removesuffix('[0]')})"
            yield "side", f"len({text(measured)}[0])"
        case ast.Call(function, arguments, keywords):
            owner, dot, name = text(function).rpartition(".")
            for new in others(name):
                yield new, text(ast.Call(ast.Name(f"{owner}{dot}{new}"), arguments, keywords))
            if name == "range" and len(arguments) == 1:
                yield "start", f"range(1, {text(arguments[0])})"


def reworded_statement(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Assign([target], value):
            yield node, f"{text(target)} += {text(value)}"
        case ast.AugAssign(target, op, value):
            yield node, f"{text(target)} = {text(value)}"
            yield from ((node, text(ast.AugAssign(target, o(), value))) for o in others(type(op)))
        case ast.Break() | ast.Continue():
            yield from ((node, word) for word in ("break", "continue", "pass"))
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            for part in [test, *getattr(test, "values", [])]:
                yield part, f"not ({text(part)})"


class Editor:
    """Makes the edits of some lines of a statement. The `fixed` names are no variables."""

    def __init__(self, statement: Statement, lines: Collection[int], fixed: Container[str]) -> None:
        self.statement, self.lines = statement, sorted(lines)
        nodes = [n for n in ast.walk(statement.tree()) if getattr(n, "lineno", 0) in lines]
        self.nodes: list[Any] = sorted(nodes, key=lambda node: vars(node)["lineno"])
        self.variables = [n for n in self.nodes if isinstance(n, ast.Name) and n.id not in fixed]

    def edit(self, *changes: Change) -> Iterator[Edit]:
        """The edit that makes these changes, or none unless they are all within one line."""
        number = changes[0][0].lineno
        if all(node.lineno == node.end_lineno == number for node, _ in changes):
            line = self.statement.line(number).encode()  # A node's columns count bytes.
            for node, new in sorted(changes, key=lambda change: -change[0].col_offset):
                line = line[: node.col_offset] + new.encode() + line[node.end_col_offset :]
            yield Edit(self.statement, number, line.decode(errors="replace"))

    def classic(self) -> Iterator[tuple[Edit, str]]:
        for node in self.nodes:
            for new, why in classic_slips(node):
                yield from ((edit, why) for edit in self.edit((node, new)))

    def one_token(self) -> Iterator[Edit]:
        for node in self.nodes:
            for kind, new in reworded_expression(node):
                if kind != NEGATIVE:
                    yield from self.edit((node, new))
            for change in reworded_statement(node):
                yield from self.edit(change)

    def one_name(self) -> Iterator[Edit]:
        parameters = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        names = dict.fromkeys([*parameters, *(node.id for node in self.variables)])
        uses_first = sorted(self.variables, key=lambda node: isinstance(node.ctx, ast.Store))
        for node, name in product(uses_first, names):
            yield from self.edit((node, name))

    def one_minus(self) -> Iterator[Edit]:
        """Edits that negate a number. They come late, as a total from -1 can hide another slip."""
        for node in self.nodes:
            for kind, new in reworded_expression(node):
                if kind == NEGATIVE:
                    yield from self.edit((node, new))

    def indents(self) -> Iterator[Edit]:
        for number in self.lines:
            line = self.statement.line(number)
            for new in f"    {line}", line.removeprefix(" " * 4), line.removeprefix(" " * 8):
                yield Edit(self.statement, number, new)

    def two_tokens(self) -> Iterator[Edit]:
        """Edits that mend the same slip twice in one line, as for a row and for a column."""
        alike = defaultdict(list)
        for node in self.nodes:
            for kind, new in reworded_expression(node):
                alike[node.lineno, kind].append((node, new))
        for changes in alike.values():
            for pair in combinations(changes, 2):
                yield from self.edit(*pair)

    def two_names(self) -> Iterator[Edit]:
        """Edits that swap two variables."""
        for one, other in combinations(self.variables, 2):
            yield from self.edit((one, other.id), (other, one.id))


KINDS = [
    Editor.one_token, Editor.indents, Editor.one_name, Editor.one_minus, Editor.two_tokens,
    Editor.two_names,
]  # fmt: skip


def edits_by(editors: Sequence[Editor]) -> list[tuple[Edit, str]]:
    """Each edit once, the likeliest first, with any lesson that it teaches."""
    edits = [pair for editor in editors for pair in editor.classic()]
    edits += [(edit, "") for kind in KINDS for editor in editors for edit in kind(editor)]
    seen = {editor.statement for editor in editors}  # An edit may change nothing.
    different = []
    for edit, why in edits:
        if edit.result not in seen:
            seen.add(edit.result)
            different.append((edit, why))
    return different
