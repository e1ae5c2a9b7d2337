"""Compile a function again from its source, with hooks added or with one line changed."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

Rewrite = Callable[[ast.Module, str], ast.Module]  # It is also given the name of the file.


class Statement(NamedTuple):
    """A statement at the top level of a cell or a file, such as a whole `def` or `class`."""

    filename: str
    first: int  # The number of its first line.
    lines: tuple[str, ...]
    flags: int = 0  # For `compile`.

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self.lines))

    def line(self, number: int) -> str:
        return self.lines[number - self.first]

    def tree(self) -> ast.Module:
        return ast.parse("\n" * (self.first - 1) + "\n".join(self.lines))


class Edit(NamedTuple):
    """New text for one line of a statement."""

    statement: Statement
    line: int
    text: str
    constants: Mapping[str, Any] = {}  # If the statement sets a global, its new value.

    @property
    def result(self) -> Statement:
        lines = list(self.statement.lines)
        lines[self.line - self.statement.first] = self.text
        return self.statement._replace(lines=tuple(lines))


@lru_cache(maxsize=512)
def compiled(statement: Statement, rewrite: Rewrite | None = None) -> CodeType:
    with warnings.catch_warnings(action="ignore"):  # Python gave them when the cell was run.
        tree = rewrite(statement.tree(), statement.filename) if rewrite else statement.tree()
        code: CodeType = compile(tree, statement.filename, "exec", statement.flags, True)
    return code


def lines_of(filename: str) -> tuple[str, ...]:
    linecache.checkcache(filename)
    return tuple(line.rstrip("\n") for line in linecache.getlines(filename))


@lru_cache(maxsize=64)
def statements_in(whole: Statement) -> list[Statement]:
    found = []
    with warnings.catch_warnings(action="ignore"):
        nodes = whole.tree().body
    for node in nodes:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        found.append(whole._replace(first=first, lines=whole.lines[first - 1 : node.end_lineno]))
    return found


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def namesakes(code: CodeType, module: CodeType) -> list[CodeType]:
    """The functions in `module` with this one's name and line. A line may hold several lambdas."""
    wanted = code.co_name, code.co_firstlineno
    return [each for each in codes_in(module) if (each.co_name, each.co_firstlineno) == wanted]


class Origin(NamedTuple):
    """Where a function is written."""

    statement: Statement
    rank: int  # Among its namesakes.


@lru_cache(maxsize=512)
def origin_of(code: CodeType, filename: str) -> Origin | None:
    """None if Python kept no source, or if the source no longer compiles to this very code.

    Equal code in two files is one key to a cache, so the file's name is another.
    """
    flags = code.co_flags & __future__.annotations.compiler_flag
    whole = Statement(filename, 1, lines_of(filename), flags)
    try:
        for statement in statements_in(whole):
            if code.co_firstlineno in statement.numbers:
                # IPython compiles each statement by itself, and Python a whole file.
                for unit in statement, whole:
                    if code in (alike := namesakes(code, compiled(unit))):
                        return Origin(statement, alike.index(code))
    except SyntaxError:
        pass
    return None


def rebuilt(code: CodeType, rewrite: Rewrite | None, edit: Edit | None = None) -> CodeType:
    """The code compiled again with `rewrite` and `edit`, or as it is if it has no source."""
    if not rewrite or not (origin := origin_of(code, code.co_filename)):
        return code
    statement = edit.result if edit and edit.statement == origin.statement else origin.statement
    return namesakes(code, compiled(statement, rewrite))[origin.rank]


def call_at(node: ast.stmt | ast.expr, function: str, *arguments: object) -> ast.Call:
    """The tree of a call to a hook, on the line of `node`. An argument is a tree or a constant."""
    line = node.lineno
    at = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    trees = [
        each if isinstance(each, ast.expr) else ast.Constant(each, **at)  # type: ignore[arg-type]
        for each in arguments
    ]
    return ast.Call(ast.Name(function, ast.Load(), **at), trees, [], **at)


def statement_at(node: ast.stmt | ast.expr, function: str, *arguments: object) -> ast.stmt:
    call = call_at(node, function, *arguments)
    return ast.copy_location(ast.Expr(call), call)
