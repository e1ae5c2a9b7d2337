"""Follow a function line by line, and find the source of those lines."""

import ast
import inspect
import linecache
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

Tracer = Callable[..., Any]


class Source(NamedTuple):
    """The body of a function, with the file's number for its first line."""

    name: str
    first: int = 0
    lines: tuple[str, ...] = ()

    def holds(self, number: int) -> bool:
        return 0 <= number - self.first < len(self.lines)

    @property
    def loop(self) -> int:
        """The number of its outermost `while`."""
        numbered = enumerate(self.lines, start=self.first)
        return next(number for number, line in numbered if line.startswith("while "))

    def line(self, number: int) -> str:
        return self.lines[number - self.first] if self.holds(number) else ""


def source_of(code: CodeType) -> Source:
    """The body without its signature and docstring; no lines if Python kept no source."""
    if code.co_name == "<module>":
        text = "".join(linecache.getlines(code.co_filename)).expandtabs(4)
        return Source(Path(code.co_filename).name, 1, tuple(text.split("\n")[:-1]))
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return Source(code.co_name)
    skip = 0
    try:
        match ast.parse(textwrap.dedent("".join(lines))).body:
            case [ast.FunctionDef(body=body) as function]:
                documented = ast.get_docstring(function) is not None and len(body) > 1
                skip = (body[0].end_lineno or 0) if documented else body[0].lineno - 1
    except SyntaxError:
        pass  # A lambda's lines are only part of a statement; show them whole.
    body_text = textwrap.dedent("".join(lines[skip:])).expandtabs(4)
    return Source(code.co_name, first + skip, tuple(body_text.splitlines()))


@contextmanager
def tracing(tracer: Tracer | None) -> Iterator[None]:
    """Install `tracer`, then give the hook back: coverage and debuggers use it too."""
    previous = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(previous)


def follow(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    on_line: Callable[[FrameType], None],
    **named: Any,
) -> tuple[Any, dict[str, Any]]:
    """Call `on_line` before each of `function`'s own lines. Gives its result and last locals."""
    last_locals: dict[str, Any] = {}
    code = function.__code__

    def on_call(frame: FrameType, event: str, _: Any) -> Tracer | None:
        return inside if frame.f_code is code else None

    def inside(frame: FrameType, event: str, _: Any) -> Tracer:
        if event == "line":
            on_line(frame)
        elif event == "return":
            last_locals.update(frame.f_locals)
        return inside

    with tracing(on_call):
        result = function(*arguments, **named)
    return result, last_locals
