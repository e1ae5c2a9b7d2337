"""What a run borrows from the rest of the program, and gives back: its output, input and stack."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn, TextIO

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

    def __init__(self, usual: TextIO, listener: Callable[[str], object] = len) -> None:
        super().__init__()
        self.usual, self.listener = usual, listener
        self.bystanders = set(threading.enumerate()) - {threading.current_thread()}

    def write(self, text: str) -> int:
        if threading.current_thread() in self.bystanders:
            return self.usual.write(text)
        self.listener(text)
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


def no_keyboard(*_: object) -> NoReturn:
    raise EOFError("it calls input(), but nobody types here: all that it needs is in its arguments")


def display_as_text(data: dict[str, Any], *_: object, **__: object) -> None:
    print(data.get("text/plain", ""))


@contextmanager
def quietly(listener: Callable[[str], object]) -> Iterator[Printout]:
    """Nothing is shown, and nothing can be typed. Gives what was printed or displayed."""
    printout = Printout(sys.stdout, listener)
    with ExitStack() as stack:
        stack.enter_context(replaced(sys, "stdout", printout))
        stack.enter_context(replaced(sys, "stderr", Printout(sys.stderr)))
        stack.enter_context(replaced(sys, "stdin", io.StringIO()))
        stack.enter_context(replaced(builtins, "input", no_keyboard))
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell:
            stack.enter_context(replaced(shell.display_pub, "publish", display_as_text))
            stack.enter_context(replaced(shell.display_pub, "clear_output", lambda wait=False: 0))
        yield printout


@contextmanager
def shallow() -> Iterator[None]:
    before, set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
    with replaced(sys, "setrecursionlimit", lambda limit: set_limit(min(limit, DEPTH_LIMIT))):
        sys.setrecursionlimit(before)
        try:
            yield
        finally:
            set_limit(before)
