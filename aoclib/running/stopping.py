"""Stop code that runs away, even inside a bare `except:`. From Python 3.12 this needs no thread."""

import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from aoclib.running.authorship import is_learners

if sys.platform != "emscripten":
    import psutil

MEMORY_LIMIT = 500_000_000
LOOK_EVERY = 0.02  # Seconds.


class Stop(BaseException):
    """Ends a run that has used up its allowance. `except Exception` does not catch it."""


def memory_in_use() -> int:
    return 0 if sys.platform == "emscripten" else int(psutil.Process().memory_info().rss)


def is_out_of_time(used: float, waited: float, seconds: float) -> bool:
    """Code that is kept waiting by a busy machine still uses some time; code that sleeps, none."""
    return used > seconds or (waited > seconds and used < 0.05 * waited)


class Allowance:
    """Processor time, so that a busy machine fails nobody; and memory."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.exceeded = seconds, ""
        self.began, self.began_work = time.monotonic(), time.process_time()
        self.memory: int | None = None  # Most runs end before it is worth measuring.

    def used(self) -> float:
        return time.process_time() - self.began_work

    def is_spent(self) -> bool:
        used, waited, memory = self.used(), time.monotonic() - self.began, memory_in_use()
        self.memory = self.memory or memory
        if is_out_of_time(used, waited, self.seconds):
            self.exceeded = self.exceeded or "time"
        elif memory - self.memory > MEMORY_LIMIT:
            self.exceeded = self.exceeded or "memory"
        return bool(self.exceeded)


if sys.version_info >= (3, 12):

    def stopped_by(allowance: Allowance, call: Callable[[], Any]) -> Any:
        """Every endless run keeps jumping or calling, so those are the moments to look."""
        monitoring, events = sys.monitoring, sys.monitoring.events
        tool = next(tool for tool in (4, 3, 2, 5) if monitoring.get_tool(tool) is None)
        thread, now = threading.get_ident(), time.monotonic
        due, armed = now() + min(LOOK_EVERY, allowance.seconds), False
        skips = 0

        def look(*_: object) -> None:
            nonlocal due, skips
            if skips:  # The clock is slow to read in a browser.
                skips -= 1
                return
            skips = 0 if allowance.exceeded else 15
            if now() < due or not armed or threading.get_ident() != thread:
                return
            if not allowance.exceeded:
                if not allowance.is_spent():
                    due = now() + LOOK_EVERY
                    return
                skips = 0
                # Now each line raises too, and so a handler cannot get back to its loop.
                monitoring.set_events(tool, events.JUMP | events.PY_START | events.LINE)
            if sys._getframe(1).f_code is not stopped_by.__code__:
                raise Stop

        monitoring.use_tool_id(tool, "aoclib")
        try:
            for event in events.JUMP, events.PY_START, events.LINE:
                monitoring.register_callback(tool, event, look)
            monitoring.set_events(tool, events.JUMP | events.PY_START)
            armed = True
            return call()
        finally:
            armed = False
            monitoring.set_events(tool, 0)
            monitoring.free_tool_id(tool)

else:
    import ctypes

    class ThrownStop(Stop):
        """Python makes this in the frame that catches it, the moment to trace that frame."""

        def __init__(self) -> None:
            frame = sys._getframe(1)
            if is_learners(frame.f_code):
                sys.settrace(lambda *_: None)
                frame.f_trace, frame.f_trace_lines = stop_again, True

    def stop_again(frame: FrameType, event: str, _: object) -> NoReturn | Callable[..., Any]:
        if event == "line":
            raise Stop  # On the `except:` line, which is outside its `try`.
        return stop_again

    def stopped_by(allowance: Allowance, call: Callable[[], Any]) -> Any:
        """A tracer cannot see a one-line loop in Python 3.11, so a thread does the stopping."""
        thread, over, armed = ctypes.c_ulong(threading.get_ident()), threading.Event(), False

        def watch() -> None:
            while not over.wait(
                0.002 if allowance.exceeded else min(LOOK_EVERY, allowance.seconds)
            ):
                if armed and allowance.is_spent() and armed:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(ThrownStop))

        watchdog, tracer = threading.Thread(target=watch, daemon=True), sys.gettrace()
        watchdog.start()
        try:
            try:
                armed = True
                return call()
            finally:
                armed = False
                time.sleep(0)  # A Stop that is already on its way arrives here.
        finally:
            sys.settrace(tracer)
            over.set()
            watchdog.join()
