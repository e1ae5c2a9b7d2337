"""Redirect a run's output and input, and cap its recursion, until it ends."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

PRINT_LIMIT = 2000
# Solutions often raise the recursion limit so far that a runaway would crash the kernel.
DEPTH_LIMIT = 3000


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


class Printout(io.StringIO):
    """Keeps the start of what is printed, except by threads that were there before the run."""

    def __init__(self, stream: str, listener: Callable[[str], object] = len) -> None:
        super().__init__()
        self.stream, self.usual, self.listener = stream, getattr(sys, stream), listener
        self.is_over = False
        self.bystanders = set(threading.enumerate()) - {threading.current_thread()}

    def write(self, text: str) -> int:
        if self.is_over:  # Something has kept hold of it, as a handler of `logging` does.
            now = getattr(sys, self.stream)
            return int((self.usual if now is self else now).write(text))
        if threading.current_thread() in self.bystanders:
            return int(self.usual.write(text))
        self.listener(text)
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


def no_keyboard(*_: object) -> NoReturn:
    raise EOFError("it calls input(), but nobody types here: all that it needs is in its arguments")


def display_as_text(data: dict[str, Any], *_: object, **__: object) -> None:
    print(data.get("text/plain", ""))


@contextmanager
def quietly(listener: Callable[[str], object]) -> Iterator[Printout]:
    """Capture all that is printed or displayed, and make `input` raise."""
    printout = Printout("stdout", listener)
    with ExitStack() as stack:
        for each in printout, Printout("stderr"):
            stack.callback(setattr, each, "is_over", True)
            stack.enter_context(replaced(sys, each.stream, each))
        stack.enter_context(replaced(sys, "stdin", io.StringIO()))
        stack.enter_context(replaced(builtins, "input", no_keyboard))
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell:
            stack.enter_context(replaced(shell.display_pub, "publish", display_as_text))
            stack.enter_context(replaced(shell.display_pub, "clear_output", lambda wait=False: 0))
        yield printout


@contextmanager
def shallow() -> Iterator[None]:
    """Stop the code from raising the recursion limit past DEPTH_LIMIT, and then restore it."""
    before, set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
    with replaced(sys, "setrecursionlimit", lambda limit: set_limit(min(limit, DEPTH_LIMIT))):
        sys.setrecursionlimit(before)
        try:
            yield
        finally:
            set_limit(before)
