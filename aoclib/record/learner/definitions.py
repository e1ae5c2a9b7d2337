"""Lines that ran before a call, and yet may be its fault: constants, and defaults that change."""

import ast
import linecache
from collections import Counter
from collections.abc import Iterable, Iterator
from types import FunctionType

from aoclib.record.learner.steps import Event, LineStep
from aoclib.record.learner.variables import is_definition, written
from aoclib.record.tracing import Source
from aoclib.running.authorship import is_learners
from aoclib.running.references import globals_named_by

CHANGEABLE = ast.List, ast.Dict, ast.Set, ast.Call


def parsed(filename: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(filename)))
    except SyntaxError:  # A cell with a magic in it.
        return ast.Module([], [])


def step_for(filename: str, node: ast.stmt, line: int, event: Event) -> LineStep:
    lines = linecache.getlines(filename)[node.lineno - 1 : node.end_lineno]
    source = Source("the code above", node.lineno, tuple(text.rstrip() for text in lines))
    return LineStep(source, line, depth=1, events=(event,), names=frozenset([event.code]))


def defaults_in(filename: str) -> Iterator[LineStep]:
    """Of arguments, and of a class's attributes."""
    for node in ast.walk(parsed(filename)):
        if isinstance(node, ast.FunctionDef):
            last_first = zip(node.args.args[::-1], node.args.defaults[::-1], strict=False)
            for parameter, default in last_first:
                if isinstance(default, CHANGEABLE):
                    event = Event("default", parameter.arg, ast.unparse(default))
                    yield step_for(filename, node, default.lineno, event)
        elif isinstance(node, ast.ClassDef):
            for line in node.body:
                match line:
                    case ast.Assign([ast.Name(name)], value) if isinstance(value, CHANGEABLE):
                        event = Event("default", name, ast.unparse(value))
                        yield step_for(filename, node, line.lineno, event)


def constants_in(filename: str, values: dict[str, object]) -> Iterator[LineStep]:
    """Those of `values` that just one line of the file, outside its functions, assigns."""
    assignments = [
        (target.id, node)
        for node in parsed(filename).body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    ]
    times = Counter(name for name, _ in assignments)
    for name, node in assignments:
        if times[name] == 1 and name in values and not is_definition(values[name]):
            event = Event("constant", name, written(values[name]))
            yield step_for(filename, node, node.lineno, event)


def definitions_behind(reachable: Iterable[object]) -> Iterator[LineStep]:
    """For the functions among `reachable`, from the files or cells that they are written in."""
    used: dict[str, dict[str, object]] = {}
    for each in reachable:
        if isinstance(each, FunctionType) and is_learners(each.__code__):
            used.setdefault(each.__code__.co_filename, {}).update(globals_named_by(each))
    for filename, values in used.items():
        yield from constants_in(filename, values)
        yield from defaults_in(filename)
