"""Run a command once, under limits of time, memory and output. This is no sandbox."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

import psutil

from aoclib.running.limits import LOOK_EVERY, Stopwatch

OUTPUT_LIMIT = 20_000_000
WORKER_MEMORY = 40_000_000  # What each further process may hold that is not counted.
WORKERS_AT_ONCE = 4  # All its processes together may take this many times the time limit.
LOOKS_IN_PARTS = 10  # Most runs are short, so their end is looked for more often than their limits.


class Limits(NamedTuple):
    seconds: float
    memory: int


class Ended(NamedTuple):
    status: int
    output: str
    errors: str  # Its standard error.
    exceeded: str  # "time", "waiting", "memory" or "output", if it had to be stopped.
    seconds: float  # Of processor time.
    took_input: bool  # Did it read from its standard input?


class Family:
    """A process, and all that it has started."""

    def __init__(self, child: psutil.Popen) -> None:
        self.child = child
        self.members: list[psutil.Process] = [child]
        self.seconds: dict[int, float] = {}  # By process id, also of those that have ended.
        self.memory: dict[psutil.Process, int] = {}
        self.wants_to_run = False

    def measure(self) -> None:
        with suppress(psutil.Error):
            self.members = [self.child, *self.child.children(recursive=True)]
        self.memory, self.wants_to_run = {}, False
        for member in self.members:
            with suppress(psutil.Error), member.oneshot():  # One that has just ended is left out.
                times = member.cpu_times()
                self.seconds[member.pid] = times.user + times.system
                self.memory[member] = member.memory_info().rss
                self.wants_to_run |= member.status() == psutil.STATUS_RUNNING

    def time_used(self) -> float:
        """Many workers that each take a moment to start are no runaway."""
        seconds = self.seconds.values()
        return max([*seconds, sum(seconds) / WORKERS_AT_ONCE])

    def holds_more_than(self, limit: int) -> bool:
        """Workers share most of their memory, so of those only their own part is counted."""
        if sum(self.memory.values()) <= limit:
            return False
        largest, *others = sorted(self.memory, key=self.memory.__getitem__, reverse=True)
        total = self.memory[largest]
        for member in others:
            if self.memory[member] > WORKER_MEMORY:
                with suppress(psutil.Error):
                    total += max(0, member.memory_full_info().uss - WORKER_MEMORY)
        return total > limit

    def interrupt(self) -> None:
        """As Ctrl+C does, which makes Python say what line it was on."""
        if sys.platform != "win32":
            with suppress(OSError, psutil.Error, subprocess.TimeoutExpired):
                os.killpg(self.child.pid, signal.SIGINT)
                self.child.wait(0.3)

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.child.pid, signal.SIGKILL)
        for member in self.members:
            with suppress(psutil.Error):
                member.kill()


def watch(family: Family, limits: Limits, printed: Sequence[Path], cancel: Event) -> str:
    """Wait for it to end. Gives the limit that it passed, if it does not."""
    stopwatch = Stopwatch(limits.seconds)
    while True:
        for _ in range(LOOKS_IN_PARTS):
            if family.child.poll() is not None or cancel.wait(LOOK_EVERY / LOOKS_IN_PARTS):
                return ""
        family.measure()
        if family.holds_more_than(limits.memory):
            return "memory"
        if sum(file.stat().st_size for file in printed) > OUTPUT_LIMIT:
            return "output"
        if exceeded := stopwatch.look(family.time_used(), family.wants_to_run):
            return exceeded


def run_process(
    command: Sequence[str],
    folder: Path,
    settings: Mapping[str, str],
    given: Path,
    limits: Limits,
    cancel: Event,
) -> Ended:
    """`given` is its standard input. What it prints is kept beside that file."""
    output, errors = given.with_name("output"), given.with_name("errors")
    with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
        child = psutil.Popen(
            command, cwd=folder, env={**os.environ, **settings}, start_new_session=True,
            stdin=stdin, stdout=stdout, stderr=stderr,
        )  # fmt: skip
        family = Family(child)
        try:
            exceeded = watch(family, limits, [output, errors], cancel)
            if exceeded in ("time", "waiting"):
                family.interrupt()
        finally:
            family.kill()
            status = int(child.wait() or 0)
        took_input = stdin.tell() > 0
    printed = "" if exceeded else output.read_text("utf-8", "replace")
    complaints = errors.read_text("utf-8", "replace")
    return Ended(status, printed, complaints, exceeded, family.time_used(), took_input)
