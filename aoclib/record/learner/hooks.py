"""Add hooks to some code, so that it tells a `Recorder` what it does as it runs.

    if grid[r][c] == 9:     becomes, roughly,     step()
        found += 1                                if branch(compare(item(item(grid)[r])[c] == 9)):
                                                      step(); found += 1; assign(found)

A hook gives back the value that it was given last, so the code still does just what it did.
"""

import ast
from typing import Any

from aoclib.running.rebuilding import call_at, statement_at

SYMBOLS = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip
BARE = {
    ast.Break: "It leaves the loop.",
    ast.Continue: "It skips the rest of this turn.",
    ast.Pass: "`pass` does nothing.",
}
SILENT = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal


def hook_name(method: str) -> str:
    """A hook's global name. With two underscores at each end, no class will mangle it."""
    return f"__{method}_hook__"


def hook(method: str, node: ast.stmt | ast.expr, *arguments: object) -> ast.expr:
    return call_at(node, hook_name(method), *arguments)


def hook_statement(method: str, node: ast.stmt | ast.expr, *arguments: object) -> ast.stmt:
    return statement_at(node, hook_name(method), *arguments)


def text(node: ast.AST) -> str:
    """A node's source, as it was before any hooks were added."""
    return str(vars(node)["written"])


class Reads(ast.NodeTransformer):
    """Hooks only on what may read or write a cell. This is all that our own helpers get."""

    def __init__(self) -> None:
        self.rows_written: set[ast.expr] = set()  # Such as the `seen[r]` of `seen[r][c] = True`.

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        is_chained = isinstance(node.value, ast.Subscript)
        is_target = isinstance(node.ctx, ast.Store) or node in self.rows_written
        if is_target:
            self.rows_written.add(node.value)
        self.generic_visit(node)
        node.value = hook("item", node, text(node), is_chained, is_target, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "get":
            node.func.value = hook("item", node, "", False, False, node.func.value)
        return node

    def visit_For(self, node: ast.For) -> ast.stmt:
        self.generic_visit(node)
        node.iter = with_reads(node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = with_reads(node.iter)
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return node  # It holds only an annotation.


def with_reads(iterable: ast.expr) -> ast.expr:
    """Hook a loop's iterable, so that going through a row counts as reading its cells."""
    match iterable:
        case ast.Call(ast.Name("enumerate"), [first, *_]) if not isinstance(first, ast.Starred):
            iterable.args[0] = hook("each", iterable, first)
            return iterable
    return hook("each", iterable, iterable)


def assignment(at: ast.stmt | ast.expr, *targets: ast.expr) -> ast.expr:
    """A hook that is told the variables and attributes that have just been set."""
    names = []
    values: list[ast.expr] = []
    for target in targets:
        for node in ast.walk(target):
            match node:
                case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name(name), _, ast.Store()):
                    names.append(text(node))
                    values.append(ast.Name(name, ast.Load()))
    return hook("assign", at, tuple(names), ast.Tuple(values, ast.Load()), True)


class Steps(Reads):
    """Hooks on every statement, test, call and turn of a loop as well."""

    def visit(self, node: ast.AST) -> Any:
        new = super().visit(node)
        if not isinstance(node, ast.stmt) or isinstance(node, SILENT):
            return new
        return [hook_statement("step", node, BARE.get(type(node), "")), *as_list(new)]

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        for part in node.body:
            if isinstance(part, ast.FunctionDef | ast.ClassDef):
                self.visit(part)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        last = node.body[-1]
        body = [new for statement in node.body for new in as_list(self.visit(statement))]
        node.body = [hook_statement("enter", node), *body, hook_statement("end", last)]
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.stmt:
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        value = hook("leave", node.body, "returns", self.visit(node.body))
        node.body = ast.BoolOp(ast.And(), [hook("enter", node, True), value])
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        node.value = hook("leave", node, "returns", node.value and self.visit(node.value))
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.expr:
        node.value = hook("leave", node, "yields", node.value and self.visit(node.value))
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.AST]:
        return [self.generic_visit(node), ast.Expr(assignment(node, *node.targets))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        return [self.generic_visit(node), ast.Expr(assignment(node, node.target))]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.AST]:
        if not node.value:
            return [node]
        node.value = self.visit(node.value)
        return [node, ast.Expr(assignment(node, node.target))]

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        self.generic_visit(node)
        call = node.value
        if isinstance(call, ast.Call) and not any(isinstance(a, ast.Starred) for a in call.args):
            self.watch_operands(call, call.args)
            node.value = hook("call", call, id(call), text(call.func), call)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        self.watch_operands(node, operands)
        node.left, *node.comparators = operands
        symbols = tuple(SYMBOLS[type(op)] for op in node.ops)
        return written_as(node, hook("compare", node, id(node), text(node), symbols, node))

    def watch_operands(self, node: ast.expr, operands: list[ast.expr]) -> None:
        for index, operand in enumerate(operands):
            operands[index] = hook("operand", node, id(node), index, text(operand), operand)

    def condition(self, node: ast.expr) -> ast.expr:
        """Hook each part of a condition, so that it tells whether it was true."""
        if isinstance(node, ast.BoolOp):
            node.values = [self.condition(value) for value in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.condition(node.operand)
        elif isinstance(node, ast.Compare):
            return self.visit_Compare(node)
        else:
            return hook("truth", node, text(node), self.visit(node))
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.stmt:
        test, node.test = node.test, ast.Constant(None)
        self.generic_visit(node)
        is_a_loop = isinstance(node, ast.While)
        node.test = hook("branch", node, is_a_loop, self.condition(test))
        if is_a_loop:
            node.test = ast.BoolOp(ast.And(), [hook("step", node, "", True), node.test])
        return node

    visit_While = visit_If

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        node.test = self.condition(node.test)
        node.body, node.orelse = self.visit(node.body), self.visit(node.orelse)
        return node

    def visit_For(self, node: ast.For) -> ast.stmt:
        over = text(node.iter)
        super().visit_For(node)
        node.iter = hook("turns", node, over, node.iter)
        node.body.insert(0, ast.Expr(assignment(node, node.target)))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = hook("turns", node.iter, "", with_reads(self.visit(node.iter)))
        node.ifs = [assignment(node.target, node.target), *map(self.condition, node.ifs)]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, hook_statement("catch", node))  # type: ignore[arg-type]
        return node


def as_list(statements: Any) -> list[ast.stmt]:
    return statements if isinstance(statements, list) else [statements]


def written_as(old: ast.expr, new: ast.expr) -> ast.expr:
    vars(new)["written"] = text(old)
    return new


def with_hooks(transformer: Reads, tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.expr):
            vars(node)["written"] = ast.unparse(node)
    if ast.get_docstring(tree) is not None and len(tree.body) > 1:
        del tree.body[0]  # Or its hook would come before a `from __future__ import`.
    hooked: ast.Module = transformer.visit(tree)
    return ast.fix_missing_locations(hooked)
