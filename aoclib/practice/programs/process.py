"""Run a command once, under limits of time, memory and output. This is no sandbox."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

import psutil

from aoclib.running.limits import LOOK_EVERY, SECONDS, Stopwatch

OUTPUT_LIMIT = 20_000_000


class Limits(NamedTuple):
    seconds: float  # Of processor time, for all its processes together.
    memory: int  # For each, since workers share most of theirs.


class Ended(NamedTuple):
    status: int
    output: str
    errors: str  # Its standard error.
    exceeded: str  # "time", "waiting", "memory" or "output", if it had to be stopped.
    seconds: float  # Of processor time.
    took_input: bool  # Did it read from its standard input?


class Family:
    """A process, and all that it has started."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self.child = child
        self.seconds: dict[psutil.Process, float] = {}  # Also of those that have ended.
        self.memory = 0

    def measure(self) -> None:
        with suppress(psutil.Error):
            parent = psutil.Process(self.child.pid)
            for member in parent, *parent.children(recursive=True):
                with suppress(psutil.Error), member.oneshot():  # It may just have ended.
                    times = member.cpu_times()
                    self.seconds[member] = times.user + times.system
                    self.memory = max(self.memory, member.memory_info().rss)

    def ends_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(seconds)
        return self.child.returncode is not None

    def watch(self, limits: Limits, printed: Sequence[Path], cancel: Event) -> str:
        """Wait for it to end. Gives the limit that it passed, if it does not."""
        stopwatch = Stopwatch(limits.seconds, patience=SECONDS)
        while not self.ends_within(LOOK_EVERY) and not cancel.is_set():
            self.measure()
            if self.memory > limits.memory:
                return "memory"
            if sum(file.stat().st_size for file in printed) > OUTPUT_LIMIT:
                return "output"
            if exceeded := stopwatch.look(sum(self.seconds.values())):
                # As Ctrl+C does, which makes Python say what line it was on.
                self.send("SIGINT")
                self.ends_within(0.3)
                return exceeded
        return ""

    def send(self, name: str) -> None:
        """Send a signal to them all. It goes by name, since Windows has no SIGKILL to refer to."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.child.pid, signal.Signals[name])

    def kill(self) -> None:
        self.send("SIGKILL")
        for member in self.seconds:
            with suppress(psutil.Error):
                member.kill()
        self.child.kill()


def run_process(
    command: Sequence[str],
    folder: Path,
    settings: Mapping[str, str],
    given: Path,
    limits: Limits,
    cancel: Event,
) -> Ended:
    """Run a command with the file `given` as its standard input. Its output is kept beside that."""
    output, errors = given.with_name("output"), given.with_name("errors")
    command = [shutil.which(command[0]) or command[0], *command[1:]]  # For npm.cmd on Windows.
    with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
        child = subprocess.Popen(
            command, cwd=folder, env={**os.environ, **settings}, start_new_session=True,
            stdin=stdin, stdout=stdout, stderr=stderr,
        )  # fmt: skip
        family = Family(child)
        try:
            exceeded = family.watch(limits, [output, errors], cancel)
        finally:
            family.kill()
            status = child.wait()
        took_input = stdin.tell() > 0
    printed = "" if exceeded else output.read_text("utf-8", "replace")
    complaints = errors.read_text("utf-8", "replace")
    return Ended(status, printed, complaints, exceeded, sum(family.seconds.values()), took_input)
