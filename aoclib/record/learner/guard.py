"""Run a learner's function so that no loop, crash or flood of printing harms the kernel."""

import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

from aoclib.record.tracing import Tracer, tracing

SECONDS = 3.0
PRINT_LIMIT = 2000
# Solutions often raise the recursion limit so far that a runaway would crash the kernel.
DEPTH_LIMIT = 3000

raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc


class Stop(BaseException):
    """Ends a run that is out of time. `except Exception` does not catch it."""


class Run(NamedTuple):
    result: Any
    error: BaseException | None
    timed_out: bool
    printed: str


class Printout(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


class Watchdog(threading.Thread):
    """Raises Stop in the thread that made it, again and again once time is up.

    Unlike a tracer it can end a loop that sends no line events, and it outlives a bare `except:`.
    """

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self.seconds = seconds
        self.watched = ctypes.c_ulong(threading.get_ident())
        self.armed = self.fired = False
        self.dismissed = threading.Event()

    def run(self) -> None:
        stop = ctypes.py_object(Stop)
        while not self.dismissed.wait(0.002 if self.fired else self.seconds):
            if self.armed:
                self.fired = True
                raise_in_thread(self.watched, stop)


def run_guarded(
    call: Callable[[], Any],
    seconds: float = SECONDS,
    observe: Callable[[FrameType, str], bool] = lambda frame, event: False,
) -> Run:
    """Run `call`. `observe` sees each trace event, and says if it wants that frame's lines."""
    watchdog, printout = Watchdog(seconds), Printout()
    stopping: FrameType | None = None

    def tracer(frame: FrameType, event: str, detail: Any) -> Tracer:
        nonlocal stopping
        if event == "exception" and detail[0] is Stop:
            stopping = frame
        elif event == "line" and frame is stopping:
            raise Stop  # A bare `except:` has caught it; this one is raised outside the `try`.
        frame.f_trace_lines = frame is stopping or observe(frame, event)
        return tracer

    result, error, depth_limit = None, None, sys.getrecursionlimit()
    watchdog.start()
    try:
        sys.setrecursionlimit(min(depth_limit, DEPTH_LIMIT))
        with redirect_stdout(printout), redirect_stderr(Printout()), tracing(tracer):
            # Kept in this frame, which is not traced, so that nothing can stop the disarming.
            try:
                watchdog.armed = True
                result = call()
            finally:
                watchdog.armed = False
                time.sleep(0)  # A Stop that is already on its way arrives here.
    except Stop:
        pass
    except (Exception, SystemExit) as raised:
        error = raised
    finally:
        watchdog.dismissed.set()
        sys.setrecursionlimit(depth_limit)
    if watchdog.fired:
        return Run(None, None, True, printout.getvalue())
    return Run(result, error, False, printout.getvalue())
