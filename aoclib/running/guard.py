"""Run a learner's function so that no loop, crash or flood of printing harms the kernel."""

import threading
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from time import process_time
from typing import Any, NamedTuple

from aoclib.common.wording import error_text
from aoclib.running.authorship import line_leading_to, text_of_line, where_it_failed
from aoclib.running.limits import SECONDS
from aoclib.running.redirection import quietly, shallow
from aoclib.running.stopping import Stop, Worker, run_within

# A run borrows things that all threads share, such as sys.stdout.
ONE_AT_A_TIME = threading.RLock()


class Gap(NamedTuple):
    """A place that the learner has still to fill."""

    function: str
    line: int
    text: str  # What stands there.


class Run(NamedTuple):
    result: Any = None
    error: str = ""  # Such as "KeyError: 3", if it crashed.
    exceeded: str = ""  # "turns", "time", "waiting", "memory" or "output", if it was stopped.
    printed: str = ""
    seconds: float = 0
    line: str = ""  # The learner's line at which it crashed or was stopped.
    types: Mapping[str, str] = {}  # After a crash, the type of each name that this line could use.
    outer_line: str = ""  # After a crash in a helper, their first function's line that led there.
    loop: str = ""  # If it was stopped, the first line of the loop that had not ended.
    turns: int = 0
    gap: Gap | None = None  # The first that it came to.


def run_guarded(
    call: Callable[[], Any], seconds: float = SECONDS, on_print: Callable[[str], object] = len
) -> Run:
    """Run `call` for up to `seconds` of processor time."""
    is_nested = isinstance(threading.current_thread(), Worker)  # Then the lock is held already.
    with nullcontext() if is_nested else ONE_AT_A_TIME, quietly(on_print) as printout, shallow():
        began = process_time()
        job = run_within(seconds, lambda: catching(call))
    run: Run = Run(exceeded=job.exceeded, line=job.line) if job.exceeded else job.result
    return run._replace(printed=printout.getvalue(), seconds=process_time() - began)


def catching(call: Callable[[], Any]) -> Run:
    try:
        return Run(call())
    except (KeyboardInterrupt, Stop):
        raise
    except BaseException as error:
        return crash_of(error)


def crash_of(error: BaseException) -> Run:
    """The run that `error` ended. It keeps only text, as the frames may hold most of the memory."""
    place = where_it_failed(error)
    if not place:
        return Run(error=error_text(error))
    frame, number = place
    names = {**frame.f_globals, **frame.f_locals}
    types = {name: type(value).__name__ for name, value in names.items()}
    line, outer_line = text_of_line(frame, number), line_leading_to(frame, error)
    return Run(error=error_text(error), line=line, types=types, outer_line=outer_line)
