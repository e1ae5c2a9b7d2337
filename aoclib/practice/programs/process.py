"""Run a program once, under limits of time, memory and output. This is no sandbox."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from aoclib.running.stopping import MEMORY_LIMIT, is_out_of_time

OUTPUT_LIMIT = 20_000_000
LOOK_EVERY = 0.02  # Seconds.


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str
    exceeded: str  # "time", "memory" or "output", if it had to be stopped.


def run_process(
    command: Sequence[str], folder: Path, given: Path, seconds: float, cancel: Event
) -> Outcome:
    """`given` is its standard input. What it prints is kept beside that file."""
    import psutil  # A browser has none, and runs no programs.

    out, err = given.with_name("out"), given.with_name("err")
    settings = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONIOENCODING": "utf-8", "PYTHON_COLORS": "0"}
    settings |= {
        "AOCLIB_STARTED_IN": str(Path.cwd()),
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
    }
    with given.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
        child = psutil.Popen(
            command, cwd=folder, env=os.environ | settings, start_new_session=True,
            stdin=stdin, stdout=stdout, stderr=stderr,
        )  # fmt: skip
    began, exceeded = time.monotonic(), ""
    due, family = began + LOOK_EVERY, [child]
    try:
        while child.poll() is None and not exceeded and not cancel.wait(0.002):
            if (now := time.monotonic()) > due:
                due, waited = now + LOOK_EVERY, now - began
                with suppress(psutil.Error):
                    family = [child, *(child.children(recursive=True) if waited > 0.1 else ())]
                    used = sum(sum(member.cpu_times()[:4]) for member in family)
                    limits = {
                        "time": is_out_of_time(used / max(1, used / waited), waited, seconds),
                        "memory": sum(m.memory_info().rss for m in family) > MEMORY_LIMIT,
                        "output": out.stat().st_size + err.stat().st_size > OUTPUT_LIMIT,
                    }
                    exceeded = next((name for name, is_over in limits.items() if is_over), "")
    finally:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        status = child.wait()
    output, errors = ("" if exceeded else file.read_text("utf-8", "replace") for file in (out, err))
    return Outcome(int(status or 0), output, errors, exceeded)
