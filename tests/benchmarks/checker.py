"""How long a verdict takes."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from aoclib import check
from tests.practice.slips import slip
from tests.practice.solutions import BUGS, RIGHT, compiled, with_bug
from tests.support import cases

RUNAWAYS = {
    "an endless loop": "while True: pass",
    "an endless queue": "for item in (queue := [0]): queue += [(item,), (item,)]",
    "endless printing": "while True: print(12345)",
}


def seconds(exercise, function):
    start = perf_counter()
    check(exercise, function)
    return perf_counter() - start


def rows():
    right = [seconds(exercise, compiled(source)) for exercise, source in RIGHT]
    wrong = [seconds(bug[0], with_bug(*bug[1:4])) for bug in BUGS]
    for kind, times in ("right", right), ("wrong", wrong):
        result = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        yield f"Verdict on {len(times)} {kind} solutions", result, "2 s", max(times) <= 2
    yield from slips_found()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, ".git").mkdir()  # So that nothing above it is copied.
        times = [time for case in cases("programs") for time in script_seconds(case, Path(folder))]
        result = f"median {median(times):.1f} s, slowest {max(times):.1f} s"
        yield f"`aoclib check` on {len(times)} scripts", result, "3 s", max(times) <= 3
        for name, body in RUNAWAYS.items():
            script = Path(folder, "runaway.py")
            script.write_text(f"open('input.txt').read()\n{body}")
            for kind, subject in (
                ("function", compiled(f"def solve(grid):\n {body}")),
                ("script", script),
            ):
                time, peak = with_peak(partial(seconds, "day10-part1", subject), kind == "script")
                goal = 2 if kind == "function" else 5
                result, met = f"{time:.1f} s, {peak:.0f} MB", time <= goal and peak <= 1000
                yield f"A {kind} with {name}", result, f"{goal} s, 1 GB", met


def slips_found(seeds=range(5000, 5400)):
    """On one-token slips in the lessons' solutions, but for those that do no harm."""
    times, lines = [], []
    for each in filter(None, map(slip, seeds)):
        arguments, start = each.exercise_and_function(), perf_counter()
        if not (report := check(*arguments)).passed:
            times.append(perf_counter() - start)
            lines.append(report.faulty_line and report.faulty_line == each.text)
    result = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
    yield f"Verdict on {len(times)} slips", result, "2 s", max(times) <= 2
    right, other = (lines.count(kind) / len(lines) for kind in (True, False))
    yield "Their line is found", f"{right:.0%}, and another {other:.0%}", "63%", right >= 0.63


def script_seconds(case, folder):
    for name, source in case["files"].items():
        (folder / name).write_text(source)
    main = folder / case["main"]
    for source in main.read_text(), main.read_text().replace(*case["edit"]):
        main.write_text(source)
        start = perf_counter()
        command = [sys.executable, "-m", "aoclib", "check", str(case["day"]), main]
        subprocess.run(command, capture_output=True)
        yield perf_counter() - start


def with_peak(call, is_script):
    """Its result, and the most memory that this process and its children held meanwhile."""
    me, sizes = psutil.Process(), []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(call)
        while wait([running], 0.02).not_done:
            # Listing processes is slow while a function runs away in this one.
            members = [me, *me.children(recursive=True)] if is_script else [me]
            with suppress(psutil.Error):
                sizes.append(sum(member.memory_info().rss for member in members))
    return running.result(), max(sizes, default=0) / 1e6
