"""Run a learner's function so that no loop, crash or flood of printing harms the kernel."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, NoReturn, TextIO

from aoclib.running.authorship import guilty_line
from aoclib.running.stopping import Allowance, Stop, stopped_by

SECONDS = 3.0
PRINT_LIMIT = 2000
# Solutions often raise the recursion limit so far that a runaway would crash the kernel.
DEPTH_LIMIT = 3000

# A run borrows things that all threads share, such as sys.stdout.
ONE_AT_A_TIME = threading.RLock()


class Run(NamedTuple):
    result: Any
    error: BaseException | None
    exceeded: str  # "time" or "memory", if it had to be stopped.
    printed: str
    seconds: float = 0
    line: str = ""  # The learner's line at which it crashed or was stopped.


class Printout(io.StringIO):
    """Keeps the start of what one thread prints, and passes on what the others do."""

    def __init__(self, others: TextIO, listener: Callable[[str], object] = len) -> None:
        super().__init__()
        self.others, self.listener, self.thread = others, listener, threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:
            return self.others.write(text)
        self.listener(text)
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


def no_keyboard(*_: object) -> NoReturn:
    raise EOFError("it calls input(), but nobody types here: the grid is its first argument")


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def shallow() -> Iterator[None]:
    before, set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
    with replaced(sys, "setrecursionlimit", lambda limit: set_limit(min(limit, DEPTH_LIMIT))):
        sys.setrecursionlimit(before)
        try:
            yield
        finally:
            set_limit(before)


def outcome(
    allowance: Allowance, call: Callable[[], Any]
) -> Iterator[tuple[Any, BaseException | None, str]]:
    """A Stop raised as a handler begins stays in sys.exception(). A generator has its own."""
    result, error, line = None, None, ""
    try:
        result = stopped_by(allowance, call)
    except (Exception, SystemExit, Stop) as raised:
        # Its frames, which may hold most of the memory, are let go.
        line, error = guilty_line(raised), raised.with_traceback(None)
        error.__context__ = None
    yield result, error, line


def run_guarded(
    call: Callable[[], Any], seconds: float = SECONDS, on_print: Callable[[str], object] = len
) -> Run:
    """Run `call` for up to `seconds` of processor time."""
    with ONE_AT_A_TIME, ExitStack() as stack:
        printout, allowance = Printout(sys.stdout, on_print), Allowance(seconds)
        stack.enter_context(replaced(sys, "stdout", printout))
        stack.enter_context(replaced(sys, "stderr", Printout(sys.stderr)))
        stack.enter_context(replaced(sys, "stdin", io.StringIO()))
        stack.enter_context(replaced(builtins, "input", no_keyboard))
        stack.enter_context(shallow())
        [(result, error, line)] = outcome(allowance, call)
    if allowance.exceeded:
        result, error = None, None
    return Run(result, error, allowance.exceeded, printout.getvalue(), allowance.used(), line)
