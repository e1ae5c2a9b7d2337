"""What a beginner's commonest errors mean. Each hint is given only if the line bears it out."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches

from aoclib import day04, day10, maze
from aoclib.running.copying import CachedFunction
from aoclib.running.guard import Run

CACHE_HINT = (
    "@cache remembers a call by its arguments, and a list cannot be one of those. Cache an inner "
    "function that takes only the place."
)


def hints_for(run: Run, grid_name: str) -> Iterator[str]:
    """Hints for a crash, the likeliest first. `grid_name` is "" for a whole program."""
    nodes = nodes_in(run.line)
    if run.error.startswith("RecursionError"):
        yield "What is its base case, in which it makes no more calls? Does each call get nearer?"
    if run.exceeded == "waiting" and ".get()" in run.line:
        yield "An empty queue.Queue waits in get(), and still counts as true. A deque does neither."
    if grid_name and (found := re.match(r"NameError: name '(\w+)' is not defined", run.error)):
        yield from other_names(found[1], run)
    if re.match(r"TypeError: .*unhashable type: 'list'", run.error):
        yield from lists_as_keys(nodes, run)
    if re.match(r"TypeError: .*indices must be.*not '?tuple", run.error):
        yield from pairs_as_indices(nodes, run)
    if re.match(r"ValueError: .* values to unpack", run.error):
        for node in nodes:
            match node:
                case ast.For(ast.Tuple([_, _]), ast.Name(name)) if name == grid_name:
                    yield f"A loop over {name} gives only the rows. enumerate({name}) numbers them."


def nodes_in(line: str) -> list[ast.AST]:
    """The parts of one line, if it can be understood by itself."""
    line = re.sub("^elif ", "if ", line)
    for text in line, f"{line}\n    pass":
        with suppress(SyntaxError, ValueError):
            return list(ast.walk(ast.parse(text)))
    return []


def other_names(name: str, run: Run) -> Iterator[str]:
    for module in day04, day10, maze:
        short = module.__name__.removeprefix("aoclib.")
        is_its_own = getattr(vars(module).get(name), "__module__", "") == module.__name__
        if short in run.types and is_its_own:
            yield f"{short} has a {name}, which is written {short}.{name}."
    for close in get_close_matches(name, run.types, n=1, cutoff=0.8):
        yield f"There is no {name} here, but there is a {close}."
    yield f"If a cell above defines or imports {name}, run that cell, and then this one again."


def is_of_type(node: ast.AST, kind: str, run: Run) -> bool:
    if isinstance(node, ast.Name):
        return run.types.get(node.id) == kind
    return isinstance(node, ast.List if kind == "list" else ast.Tuple)


def lists_as_keys(nodes: list[ast.AST], run: Run) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name)) if run.types.get(name) == CachedFunction.__name__:
                if any(is_of_type(argument, "list", run) for argument in node.args):
                    yield CACHE_HINT
            case ast.Call(ast.Attribute(attr="add"), [key]) | ast.Subscript(slice=key):
                yield from list_as_key(key, run)
            case ast.Compare(key, [ast.In() | ast.NotIn()], [ast.Name(name)]):
                if run.types.get(name) in ("set", "dict"):
                    yield from list_as_key(key, run)


def list_as_key(key: ast.expr, run: Run) -> Iterator[str]:
    if is_of_type(key, "list", run):
        hint = f"{ast.unparse(key)} is a list, and a set or a dict cannot look up a list."
        if isinstance(key, ast.List):
            hint += f" Write it in round brackets: {ast.unparse(ast.Tuple(key.elts))}."
        yield hint


def pairs_as_indices(nodes: list[ast.AST], run: Run) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(name), index) if run.types.get(name) == "list":
                if isinstance(index, ast.Tuple):
                    each = "".join(f"[{ast.unparse(part)}]" for part in index.elts)
                    yield f"A list takes one index at a time: {name}{each}."
                elif is_of_type(index, "tuple", run):
                    yield f"A list takes one index at a time, so take {ast.unparse(index)} apart."
