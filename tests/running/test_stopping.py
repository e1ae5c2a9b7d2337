"""Code that runs away, blocks or misbehaves is stopped, and the check goes on."""

import inspect
import multiprocessing
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from aoclib import Exercise, check, day04, maze, show
from aoclib.record.tracing import tracing
from aoclib.running.authorship import line_running_in
from aoclib.running.guard import run_guarded
from aoclib.running.limits import LOOK_EVERY, Stopwatch
from tests.support import DATA, HEIGHTS, ROOT


def empties_a_queue(_):
    waiting = queue.Queue()
    while waiting:
        waiting.get()


def spins(_):
    while True:
        pass


def waits_for_a_thread(_):
    with ThreadPoolExecutor() as pool:
        return pool.submit(spins, 0).result()


def waits_for_a_process(_):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.map(time.sleep, [600])


@pytest.mark.parametrize("function", [empties_a_queue, waits_for_a_thread, waits_for_a_process])
def test_blocked_code_is_stopped_and_leaves_nothing_behind(function):
    before = set(threading.enumerate())
    assert run_guarded(lambda: function(0), seconds=0.3).exceeded
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
    assert set(threading.enumerate()) <= before and not multiprocessing.active_children()


def test_code_that_cannot_be_woken_is_left_behind():
    run = run_guarded(queue.SimpleQueue().get, seconds=0.1)
    assert run.exceeded == "waiting" and run_guarded(lambda: 7).result == 7
    assert show.bfs(HEIGHTS).result > 0  # Tracing must still work.


@pytest.mark.slow
def test_an_empty_queue_in_a_check_and_in_a_maze(impatient):
    report = check("day04-part1", empties_a_queue)
    assert report.verdict == "never finished" and "The line was: waiting.get()" in str(report)
    assert "queue.Queue" in report.hint
    assert "waiting" in show.maze(maze.parse("S.G"), empties_a_queue).steps[-1].sentence


@pytest.mark.parametrize("share, ending", [(1 / 30, ""), (1 / 90, ""), (0.001, "waiting")])
def test_a_small_share_of_a_core_is_not_taken_for_waiting(share, ending):
    stopwatch = Stopwatch(3)
    looks = [stopwatch.look(look * LOOK_EVERY * share) for look in range(3000)]
    assert max(looks) == ending


@pytest.mark.skipif(sys.platform == "win32", reason="it sends itself a signal")
def test_a_bare_except_does_not_swallow_an_interrupt():
    def stubborn(grid):
        os.kill(os.getpid(), signal.SIGINT)
        while True:
            try:
                day04.part1(grid)
            except:  # noqa: E722
                continue

    source = inspect.getsource(stubborn)
    script = f"import os, signal\nfrom aoclib import *\nfrom aoclib import day04\nif 1:\n{source}"
    script += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    ran = python("-c", f"{script}check('day04-part1', stubborn)")
    assert "The check was interrupted" in ran.stderr


def python(*words):
    return subprocess.run([sys.executable, *words], cwd=ROOT, capture_output=True, text=True)


class Unspeakable(BaseException):
    def __str__(self):
        raise ValueError

    __repr__ = __eq__ = __bool__ = __str__


def raises_it(grid):
    raise Unspeakable


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, function, words",
    [
        ("day04-part1", lambda grid: 10**5000, "a huge number"),
        ("day04-part1", lambda grid: 10**5000 + day04.part1(grid), "a huge number"),
        ("day04-part1", raises_it, "stopped with Unspeakable"),
        ("day04-part1", lambda grid: Unspeakable(), "wrong answer"),
        ("day04-bounds", lambda *_: Unspeakable(), "wrong answer"),
    ],
    ids=range(5),
)
def test_nothing_that_a_function_gives_makes_the_check_raise(exercise, function, words):
    report = check(exercise, function)
    assert words in str(report) and words in report._repr_html_()


@pytest.mark.sampled
@pytest.mark.parametrize("kind", [str, type(DATA)])
def test_ones_own_input_may_be_a_path(kind):
    assert "it gives 2534" in str(check("day04-part1", day04.part1, kind(DATA / "day04-full.txt")))


def test_a_float_need_only_be_close():
    exercise = Exercise(lambda n: n * 0.3, [1])
    assert check(exercise, lambda n: n * 0.1 + n * 0.2) and not check(exercise, lambda n: 0.31)


def test_a_check_needs_no_asserts_and_hides_what_is_displayed():
    ran = python(
        "-O",
        "-c",
        """
from IPython import InteractiveShell
from IPython.display import display
from aoclib import check
InteractiveShell.instance()
calls = []
def solve(grid):
    display("noise")
    calls.append(1)
    return len(calls)
print(check("day04-part1", solve))""",
    )
    assert ran.stdout.startswith("day04-part1: wrong answer") and ran.stdout.count("noise") == 1


def test_a_running_line_is_known_even_at_a_jump_that_has_none():
    def skips(numbers):
        for number in numbers:
            if number:
                number += 1

    told = set()

    def trace(frame, event, _):
        if frame.f_code is not skips.__code__:
            return None
        frame.f_trace, frame.f_trace_opcodes = trace, True
        if event == "opcode":
            told.add(line_running_in(frame))
        return trace

    # Python 3.12 traces no instructions unless some frame has asked before `settrace`.
    sys._getframe().f_trace_opcodes = True
    sys._getframe().f_trace_opcodes = False
    with tracing(trace):
        skips([0, 1])
    assert told == {"for number in numbers:", "if number:", "number += 1"}
