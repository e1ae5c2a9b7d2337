"""Whose code a frame is running: the learner's, one of our solvers', or a library's."""

import linecache
import os
import sysconfig
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from types import CodeType

from aoclib import climbs, day04, day10, maze

SOLVERS = {module.__file__ for module in (day04, day10, climbs, maze)}
LIBRARIES = [
    Path(__file__).parents[1],
    Path(os.__file__).parent,
    *(Path(sysconfig.get_path(name)) for name in ("purelib", "platlib")),
]


@cache
def is_library(filename: str) -> bool:
    return filename.startswith("<frozen") or any(map(Path(filename).is_relative_to, LIBRARIES))


def is_learners(code: CodeType) -> bool:
    """The methods that Python writes for a dataclass or a named tuple are not theirs."""
    is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")
    return not (is_library(code.co_filename) or is_generated or "_tuple_new" in code.co_names)


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def guilty_line(error: BaseException) -> str:
    """The learner's last line that `error` came through or, in a recursion, the commonest."""
    lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code) and number
    ]
    if lines and isinstance(error, RecursionError):
        return Counter(lines).most_common(1)[0][0]
    return lines[-1] if lines else ""
