"""However a function is written, its copy does what it does, and leaves it as it was."""

import importlib
import logging
import sys

import pytest

from aoclib import Exercise, check, show
from tests.support import HEIGHTS, as_a_cell

START = """
import functools
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from queue import Queue
from typing import NamedTuple
from aoclib import day10
"""
# In each, STEP is 1 for a right answer and 2 for a wrong one.
WAYS = {
    "a lambda beside another": "other, solve = lambda g, p: 0, lambda g, p: STEP * len(day10.uphill_neighbors(g, p))",
    "a closure": """
def making(ups):
    def solve(grid, place):
        return STEP * len(ups(grid, place))
    return solve
solve = making(day10.uphill_neighbors)""",
    "a decorator": """
def counted(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        wrapper.calls += 1
        return function(*arguments)
    wrapper.calls = 0
    return wrapper
@counted
def solve(grid, place):
    return STEP * len(day10.uphill_neighbors(grid, place))""",
    "a partial": """
def ways(grid, place, ups):
    return STEP * len(ups(grid, place))
solve = functools.partial(ways, ups=day10.uphill_neighbors)""",
    "a method": """
class Base(ABC):
    @abstractmethod
    def count(self, grid, place):
        return len(self.ups(grid, place))
    @staticmethod
    def ups(grid, place):
        return day10.uphill_neighbors(grid, place)
class Walker(Base):
    __slots__ = ("__calls",)
    def __init__(self):
        self.__calls = 0
    @property
    def step(self):
        return STEP
    def count(self, grid, place):
        self.__calls += 1
        return isinstance(self, Base) and self.step * super().count(grid, place)
solve = Walker().count""",
    "points and enums": """
class Way(Enum):
    N, E, S, W = (-1, 0), (0, 1), (1, 0), (0, -1)
class Move(NamedTuple):
    row: int
    col: int
@dataclass(frozen=True)
class Point:
    row: int
    col: int
    def __add__(self, move):
        return Point(self.row + move.row, self.col + move.col)
MOVES, ORIGINS = {way: Move(*way.value) for way in Way}, {Point(0, 0)}
def solve(grid, place):
    assert Point(0, 0) in ORIGINS and isinstance(MOVES[Way.N], Move)
    ups = [Point(*up) for up in day10.uphill_neighbors(grid, place)]
    return STEP * sum(Point(*place) + MOVES[way] in ups for way in Way)""",
    "an enum that makes points": """
@dataclass(frozen=True)
class Point:
    row: int
    col: int
class Way(Enum):
    N, E, S, W = Point(-1, 0), Point(0, 1), Point(1, 0), Point(0, -1)
    def leaving(self, place):
        return Point(place[0] + self.value.row, place[1] + self.value.col)
    def back(self):
        return Way(Point(-self.value.row, -self.value.col))
@dataclass
class Survey:
    ups: list
    origin: Point = field(default_factory=lambda: Point(0, 0))
    @functools.cached_property
    def points(self):
        return {Point(*up) for up in self.ups}
def solve(grid, place):
    survey = Survey(day10.uphill_neighbors(grid, place))
    assert survey.origin == Point(0, 0) and Way.N.back() is Way.S
    return STEP * sum(way.leaving(place) in survey.points for way in Way)""",
    "shared collections": """
waiting, found, tally = Queue(), [], defaultdict(lambda: 0)
keep = found.append
def solve(grid, place):
    found.clear()
    tally[place] += 1
    for up in day10.uphill_neighbors(grid, place):
        waiting.put(up)
        keep(waiting.get())
    return STEP * len(found)""",
}  # fmt: skip


def notebook(source, has_source=True):
    names = {"__name__": "__main__"}
    (as_a_cell if has_source else exec)(START + source, names)
    return names


@pytest.mark.sampled
@pytest.mark.parametrize("source", WAYS.values(), ids=WAYS)
def test_any_kind_of_function_is_judged_replayed_and_mended(source):
    right = notebook(source.replace("STEP", "1"))["solve"]
    assert check("day10-uphill", right).passed
    player = show.replay(right, HEIGHTS, (3, 2))
    assert player.result == right(HEIGHTS, (3, 2)) and any(step.touches for step in player.steps)
    report = check("day10-uphill", notebook(source.replace("STEP", "2"))["solve"])
    assert report.got == 2 * report.expected
    [line] = [line.strip() for line in source.splitlines() if "STEP" in line]
    assert report.faulty_line == line.replace("STEP", "2")


@pytest.mark.sampled
@pytest.mark.parametrize("source", WAYS.values(), ids=WAYS)
def test_code_with_no_source_gets_a_true_verdict_and_no_line(source):
    right, wrong = (notebook(source.replace("STEP", n), has_source=False)["solve"] for n in "12")
    report = check("day10-uphill", wrong)
    assert check("day10-uphill", right).passed and not report.passed
    assert report.faulty_line is None and report.replay().result == report.got


def test_a_counter_with_slots_is_left_alone():
    names = notebook("""
@dataclass(slots=True)
class Tally:
    calls: int = 0
    grids: list = field(default_factory=list)
tally = Tally()
def solve(grid):
    tally.calls += 1
    tally.grids.append(grid)
    return day10.part1(grid)""")
    assert check("day10-part1", names["solve"]).passed
    show.replay(names["solve"], HEIGHTS)
    assert (names["tally"].calls, names["tally"].grids) == (0, [])


def test_a_log_that_is_set_up_inside_a_check_still_shows_afterwards(capsys, monkeypatch):
    log = logging.getLogger("set up in a check")
    monkeypatch.setattr(log, "handlers", [])

    def solve(number):
        log.addHandler(logging.StreamHandler())
        log.warning("inside")
        return number

    assert check(Exercise(abs, [1]), solve).passed
    log.warning("afterwards")
    assert capsys.readouterr().err == "afterwards\n"


def test_a_teachers_class_is_the_same_class_to_both_sides():
    names = notebook("""
@dataclass
class Box:
    size: int
def reference(box):
    return Box(box.size + 1)
def solve(box):
    return isinstance(box, Box) and Box(1 + box.size)""")
    box = names["Box"]
    assert check(Exercise(names["reference"], [box(1)]), names["solve"]).passed
    assert check(Exercise.from_answers([(box(1), box(2))]), names["solve"]).passed


@pytest.fixture
def imported(tmp_path, monkeypatch):
    def write_and_import(source):
        (tmp_path / "pupils_own.py").write_text(source)
        return importlib.import_module("pupils_own")

    monkeypatch.syspath_prepend(tmp_path)
    yield write_and_import
    del sys.modules["pupils_own"]


def test_a_file_that_has_changed_since_it_was_imported_is_not_believed(imported, tmp_path):
    module = imported("def solve(n):\n    return n + 1\n")
    (tmp_path / "pupils_own.py").write_text("def solve(n):\n    return n + 0  # Mended.\n")
    report = check(Exercise(abs, [1, 2, 3, 4, 5]), module.solve)
    assert (report.got, report.faulty_line) == (2, None)


def test_a_function_may_hand_its_work_to_other_processes(imported):
    module = imported("""
import multiprocessing
def double(n):
    return 2 * n
def solve(n):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(double, [n])""")
    assert check(Exercise(lambda n: 2 * n, [4]), module.solve).passed


@pytest.mark.sampled
@pytest.mark.parametrize(
    "body, verdict",
    [
        ("try:\n  return grid[99]\n except IndexError: ...\n return day10.part1(grid)", "passed"),
        ("try:\n  return grid[99]\n except IndexError: ...\n return day10.part2(grid)", "wrong"),
        ("...\n return day10.part1(grid)", "passed"),
        ("return day10.part1(grid)\n raise NotImplementedError()", "passed"),
        ("return len(grid)\n ...", "wrong"),
        ("...\n return day10.part1(grid) + 1", "wrong"),
        ("total = 0\n for row in grid:\n  ...\n return total", "not attempted"),
        ("while grid:\n  ...\n return 0", "not attempted"),
        ("pass", "not attempted"),
    ],
)
@pytest.mark.parametrize("caller", ["solve = work", "def solve(grid):\n return work(grid)"])
def test_unfinished_means_that_a_gap_was_reached_and_it_did_not_pass(body, verdict, caller):
    if body == "pass" and caller.startswith("def"):
        verdict = "returned nothing"
    report = check("day10-part1", notebook(f"def work(grid):\n {body}\n{caller}")["solve"])
    assert report.verdict == verdict
    assert ("It calls work" in str(report)) == (verdict == "not attempted" and "def" in caller)


@pytest.mark.parametrize(
    "body, loop",
    [
        ("for row in grid:\n  while row:\n   helper(grid)", "while row:"),
        ("while grid:\n  for row in grid:\n   helper(grid)", "while grid:"),
        ("helper(grid)\n for n in (queue := [0]):\n  queue.append(n)", "for n in (queue := [0]):"),
        ("while True:\n  try:\n   while grid: pass\n  except:\n   try: 1\n   except: pass", "while grid: pass"),
        ("while grid:\n  print(grid)", "while grid:"),
    ],
    ids=range(5),
)  # fmt: skip
def test_an_endless_run_names_the_loop_that_does_not_end(body, loop, impatient):
    helper = "def helper(grid):\n for n in range(50):\n  day10.in_grid(grid, (0, 0))\n"
    report = check("day10-part1", notebook(f"{helper}def solve(grid):\n {body}")["solve"])
    assert report.verdict == "never finished"
    assert f"This loop was still going round: {loop}\n" in str(report)


def test_what_is_too_deep_to_copy_is_still_whole():
    names = notebook("""
class Link:
    def __init__(self, rest):
        self.rest = rest
CHAIN = functools.reduce(lambda rest, _: Link(rest), range(5000), None)
def solve(n):
    link = CHAIN
    while link:
        link, n = link.rest, n + 1
    return n""")
    assert check(Exercise(lambda n: n + 5000, [1]), names["solve"]).passed
