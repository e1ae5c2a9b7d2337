"""Whose code this is: the learner's, one of our solvers', or a library's."""

import linecache
import os
import sys
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType

from aoclib import climbs, day04, day10, maze, search

SOLVERS = {module.__file__ for module in (day04, day10, climbs, maze, search)}
LIBRARIES = [Path(__file__).parents[1], Path(os.__file__).parent]
INSTALLED = {"site-packages", "dist-packages"}  # Wherever they are: also with `pip install --user`.


@cache
def is_library(filename: str) -> bool:
    path = Path(filename)
    if filename.startswith("<frozen") or not INSTALLED.isdisjoint(path.parts):
        return True
    return any(path.is_relative_to(folder) for folder in LIBRARIES)


def is_learners(code: CodeType) -> bool:
    """Did the learner write this code? The methods that a dataclass generates do not count."""
    is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")
    return not (is_library(code.co_filename) or is_generated or "_tuple_new" in code.co_names)


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def text_of_line(frame: FrameType, number: int) -> str:
    code = frame.f_code
    return linecache.getline(code.co_filename, number).strip() or f"(in {code.co_name})"


def line_running_in(frame: FrameType | None) -> str:
    """The learner's innermost line in a running thread, or "" if it is running none of theirs."""
    while frame and not is_learners(frame.f_code):
        frame = frame.f_back
    if not frame:
        return ""
    return text_of_line(frame, frame.f_lineno or last_line_before(frame))


def last_line_before(frame: FrameType) -> int:
    """The last line that a frame ran, for a jump back into a loop that has no line itself."""
    last = 0
    for start, _, line in frame.f_code.co_lines():
        if line and start <= frame.f_lasti:
            last = line
    return last


def learners_lines(error: BaseException) -> list[tuple[FrameType, int]]:
    """The learner's frames and lines that `error` came through, outermost first."""
    return [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code)
    ]


def line_leading_to(frame: FrameType, error: BaseException) -> str:
    """If `frame` is a helper's, the line of the outermost function that led to it."""
    outermost, number = learners_lines(error)[0]
    is_same_function = frame.f_code is outermost.f_code or is_comprehension(frame.f_code)
    return "" if is_same_function else text_of_line(outermost, number)


def where_it_failed(error: BaseException) -> tuple[FrameType, int] | None:
    """The learner's last line that `error` came through or, in a recursion, the commonest."""
    places = learners_lines(error)
    if places and isinstance(error, RecursionError):
        times = Counter((frame.f_code, number) for frame, number in places)
        return max(places, key=lambda place: times[place[0].f_code, place[1]])
    return places[-1] if places else None


def is_learners_module(module: ModuleType) -> bool:
    file = vars(module).get("__file__")
    return module.__name__ == "__main__" or (isinstance(file, str) and not is_library(file))


def is_learners_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    if module and is_learners_module(module):
        return True
    methods = [value for value in vars(kind).values() if isinstance(value, FunctionType)]
    return any(is_learners(method.__code__) for method in methods)
