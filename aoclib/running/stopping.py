"""Stop code that runs away or waits for ever, even inside a bare `except:`.

The code runs in a thread of its own while the caller watches, so the caller is never stuck and
always hears an Interrupt. A browser has no threads: there the code itself is made to look up.
"""

import contextvars
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from aoclib.running.authorship import is_learners, line_running_in
from aoclib.running.limits import LOOK_EVERY, MEMORY_LIMIT, Stopwatch
from aoclib.running.redirection import replaced

IN_BROWSER = sys.platform == "emscripten"
if not IN_BROWSER:
    import ctypes

    import psutil

THIS_FOLDER = str(Path(__file__).parent)
GIVE_UP_AFTER = 0.4  # Seconds: for tidying up, and again for code that cannot be woken.
# Calls that pass through C, as those under @cache do, overflow a browser's stack and kill Python
# long before its own limit. 450 were seen to fit in Chromium.
BROWSER_DEPTH = 400


class Stop(BaseException):
    """Ends a run that has passed a limit. `except Exception` does not catch it."""


class Job:
    """One call, and how it ended."""

    def __init__(self, call: Callable[[], Any]) -> None:
        self.call = call
        self.result: Any = None
        self.is_running = False  # Only while this is true may a Stop be raised.
        self.was_interrupted = False
        self.exceeded = ""  # "time", "waiting" or "memory", if it had to be stopped.
        self.line = ""  # The learner's line at which it was.

    def run(self) -> Iterator[None]:
        """Make the call.

        It is a generator so that a caught Stop cannot linger in sys.exception().
        """
        try:
            try:
                self.is_running = True
                self.result = self.call()
            finally:
                self.is_running = False
                time.sleep(0)  # A Stop that is already on its way arrives here.
        except Stop:
            pass
        except KeyboardInterrupt:
            self.was_interrupted = True
        yield


class Worker(threading.Thread):
    def __init__(self, job: Job) -> None:
        super().__init__(daemon=True)
        self.job = job
        self.context = contextvars.copy_context()  # Settings such as NumPy's are kept there.
        self.ended = threading.Event()  # After an Interrupt, `is_alive` cannot be trusted.

    def run(self) -> None:
        self.context.run(list, self.job.run())
        self.ended.set()


def run_within(seconds: float, call: Callable[[], Any]) -> Job:
    """`call` must catch its own errors."""
    job = Job(call)
    if IN_BROWSER:
        run_without_threads(job, seconds)
    else:
        run_and_watch(job, Stopwatch(seconds))
    if job.was_interrupted:
        raise KeyboardInterrupt
    return job


def others_time() -> float:
    """The processor time of every thread but this one."""
    return time.process_time() - time.thread_time()


def run_and_watch(job: Job, stopwatch: Stopwatch) -> None:
    bystanders = {thread.ident for thread in threading.enumerate()}
    began, memory = others_time(), 0
    worker = Worker(job)
    worker.start()
    try:
        while not job.exceeded and not worker.ended.wait(LOOK_EVERY):
            in_use = psutil.Process().memory_info().rss
            memory = memory or in_use  # Most calls end before it is worth measuring.
            if in_use - memory > MEMORY_LIMIT:
                job.exceeded = "memory"
            else:
                job.exceeded = stopwatch.look(others_time() - began)
    finally:
        if not worker.ended.is_set():
            job.line = line_running_in(sys._current_frames().get(worker.ident or 0))
            stop(worker, bystanders)


def stop(worker: Worker, bystanders: set[int | None]) -> None:
    """Raise Stop in the worker, and in the threads that it began, until it ends or is stuck."""
    targets: set[int] = set()

    def throw_at_all(kind: type[Stop]) -> None:
        for thread, frame in sys._current_frames().items():
            is_theirs = thread not in bystanders and bool(line_running_in(frame))
            if (thread == worker.ident or is_theirs) and worker.job.is_running:
                targets.add(thread)
                throw(kind, thread)
                wake(frame)

    # Gently first, so that its `with` and `finally` blocks can tidy up.
    throw_at_all(Stop)
    stopwatch, began = Stopwatch(GIVE_UP_AFTER), others_time()
    if not worker.ended.wait(GIVE_UP_AFTER):
        with stopping_when(worker.job, lambda: threading.get_ident() in targets):
            while not worker.ended.wait(LOOK_EVERY) and stopwatch.idle < GIVE_UP_AFTER:
                throw_at_all(Stop if sys.version_info >= (3, 12) else InsistentStop)
                stopwatch.count(others_time() - began)
    # Python 3.11 hangs in any traced call until some thread has received a thrown exception,
    # which one that is stuck never will. So this thread takes one.
    with suppress(Stop):
        throw(Stop, threading.get_ident())
        time.sleep(0)


def throw(kind: type[Stop], thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


def wake(frame: FrameType) -> None:
    """End a thread's wait, as in `Queue.get`. It would not notice a Stop until then."""
    if frame.f_code is threading.Condition.wait.__code__:
        with suppress(KeyError, RuntimeError):  # It has not begun to wait, or has just woken.
            frame.f_locals["waiter"].release()


class InsistentStop(Stop):
    """A Stop for Python 3.11, which traces the frame that catches it and raises again there."""

    def __init__(self) -> None:
        frame = sys._getframe(1)
        if is_learners(frame.f_code):
            sys.settrace(lambda *_: None)
            frame.f_trace, frame.f_trace_lines = stop_again, True


def stop_again(frame: FrameType, event: str, _: object) -> Callable[..., Any]:
    if event == "line":
        raise Stop  # On the `except:` line, which is outside its `try`.
    return stop_again


@contextmanager
def stopping_when(job: Job, must_stop: Callable[[], bool]) -> Iterator[None]:
    """From Python 3.12, raise Stop at any jump or call at which `must_stop()` is true."""
    if sys.version_info >= (3, 12):
        monitoring, events = sys.monitoring, sys.monitoring.events
        tool = next(tool for tool in (4, 3, 2, 5) if monitoring.get_tool(tool) is None)

        def look(code: CodeType, *_: object) -> object:
            if code.co_filename.startswith(THIS_FOLDER):
                return monitoring.DISABLE  # Such as the meter, which runs at every turn.
            if job.is_running and must_stop():
                # Now each line raises too, and so a handler cannot get back to its loop.
                monitoring.set_events(tool, events.JUMP | events.PY_START | events.LINE)
                job.line = job.line or line_running_in(sys._getframe(1))
                raise Stop
            return None

        monitoring.use_tool_id(tool, "aoclib")
        try:
            for event in events.JUMP, events.PY_START, events.LINE:
                monitoring.register_callback(tool, event, look)
            monitoring.set_events(tool, events.JUMP | events.PY_START)
            yield
        finally:
            monitoring.set_events(tool, 0)
            monitoring.free_tool_id(tool)
    else:
        yield


def is_deeper_than(frames: int) -> bool:
    try:
        sys._getframe(frames)
    except ValueError:
        return False
    return True


def run_without_threads(job: Job, seconds: float) -> None:
    deadline, turns = time.monotonic() + seconds, count()
    deepest = len(list(traceback.walk_stack(sys._getframe()))) + BROWSER_DEPTH

    def must_stop() -> bool:
        # The clock is slow to read in a browser.
        if not job.exceeded and next(turns) % 16 == 0:
            if time.monotonic() > deadline:
                job.exceeded = "time"
            elif is_deeper_than(deepest):
                raise RecursionError("maximum recursion depth exceeded")
        return bool(job.exceeded)

    def wait(*_: object, **__: object) -> NoReturn:
        """Stop a wait at once: with no other thread, what it waits for can never come."""
        job.exceeded, job.line = "waiting", line_running_in(sys._getframe())
        raise Stop

    with replaced(threading.Condition, "wait", wait), stopping_when(job, must_stop):
        list(job.run())
