"""Which calls a candidate is tried on, and which of its failures is the one to show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from aoclib.common.puzzles import Puzzle
from aoclib.common.wording import listed
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.trials import (
    Arguments,
    Candidate,
    Trial,
    agrees,
    any_was_stopped,
    failed,
    judged,
)
from aoclib.record.learner.steps import SMALL_GRID

# Grids are counted, and not timed, so that a busy machine finds the same.
SAMPLES = 80  # Small ones like a real input.
UNUSUAL_GRIDS = 6  # Of each kind that a real input is not.
ENOUGH_CRASHES = 10
ENOUGH_ENDLESS = 3  # Each takes seconds, and nbgrader gives a cell only 30.
BACKSTOP = 60  # Seconds. After this, a failure is explained with no more attempts.


class Examiner:
    """Tries one candidate on one task."""

    def __init__(self, task: Task, candidate: Candidate) -> None:
        self.task, self.candidate = task, candidate
        self.deadline = monotonic() + BACKSTOP

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline

    def give_up(self) -> None:
        self.deadline = 0

    def attempt(self, calls: Sequence[Arguments]) -> list[Trial]:
        """Try the calls in turn, and stop early once more would show nothing new."""
        trials: list[Trial] = []
        has_failed, crashes = False, 0
        for arguments, run in zip(calls, self.candidate.runs(calls), strict=True):
            if run is None:
                continue
            trial = judged(self.task.exercise, arguments, run)
            trials.append(trial)
            has_failed = has_failed or trial.failed
            if trial.verdict == "crashed":
                crashes += 1
            if trial.is_stuck or crashes == ENOUGH_CRASHES or (has_failed and self.is_late):
                break
        return trials

    def on_grids(self, grids: Iterable[Any]) -> list[Trial]:
        return self.attempt([call for grid in grids for call in self.task.calls(grid)])

    def fails_like(self, failure: Trial, calls: Sequence[Arguments]) -> Trial | None:
        """The first of `calls` to fail in the same way, if there is time to try them."""
        if self.is_late:
            return None
        trials = self.attempt(calls)
        if any_was_stopped(trials):
            self.give_up()
        return next((trial for trial in trials if trial.way == failure.way), None)


@dataclass
class Evidence:
    trials: list[Trial] = field(default_factory=list)
    untried: int = 0  # Calls that were left, since those before them had gone so badly.
    own: Trial | None = None  # On the learner's own input.
    own_is_unchecked: bool = False
    slow: list[Trial] = field(default_factory=list)  # Stopped on a large grid: no verdict.
    limitation: str = ""  # If it fails only where a real input cannot, what that shows.
    assumed: list[str] = field(default_factory=list)  # The kinds of unusual grid that it fails on.

    @property
    def failures(self) -> list[Trial]:
        return failed(self.trials)

    def add(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            if trial.run.exceeded in ("turns", "time", "waiting") and trial.cells >= SMALL_GRID:
                self.slow.append(trial)
            else:
                self.trials.append(trial)

    def add_own(self, trials: Sequence[Trial]) -> None:
        """Add the trial on the learner's own input. `trials` is empty if that gave no answer."""
        self.add(trials)
        self.own = next((trial for trial in trials if trial not in self.slow), None)
        self.own_is_unchecked = self.own is None

    def failure_to_show(self) -> Trial:
        """The smallest failure like the one that they would meet on a real input."""
        first, last = self.failures[0], self.failures[-1]
        if self.limitation:
            return first
        if last.verdict == "never finished":
            return last
        if self.own and self.own.failed:
            real = self.own
        elif last.is_small:
            return first
        else:
            real = last
        alike = [t for t in self.failures if t.is_small and t.verdict == real.verdict]
        return alike[0] if alike else real


def gather(examiner: Examiner, own: Any = None) -> Evidence:
    """Try the candidate on the task's calls.

    For a puzzle part, grids like a real input go first.
    """
    if not examiner.task.part:
        return on_its_own_calls(examiner)
    puzzle, evidence = examiner.task.part.puzzle, Evidence()
    evidence.add(examiner.on_grids(small_grids(puzzle, SAMPLES)))
    if any(trial.is_stuck for trial in evidence.trials):
        return evidence
    if not evidence.slow:
        try_full_size(examiner, puzzle, evidence, own)
    if own is not None:
        evidence.add_own(examiner.on_grids([own]))
        if evidence.own and evidence.own.failed:
            evidence.limitation = ""
    if not evidence.failures:
        try_unusual(examiner, puzzle, evidence)
    return evidence


def on_its_own_calls(examiner: Examiner) -> Evidence:
    calls = examiner.task.exercise.cases()
    trials = examiner.attempt(calls)
    # A teacher's calls may be worth marks, so a failure does not stand for those after it.
    while examiner.task.is_a_teachers and len(trials) < len(calls) and not examiner.is_late:
        if sum(trial.verdict == "never finished" for trial in trials) == ENOUGH_ENDLESS:
            break
        trials += examiner.attempt(calls[len(trials) :])
    return Evidence(trials, untried=len(calls) - len(trials))


def small_grids(puzzle: Puzzle, how_many: int) -> list[Any]:
    small = samples.by_size(samples.puzzle_like(puzzle)[:how_many])
    return [*small, samples.square(puzzle, samples.MIDDLING_SIDE)]


def real_side(puzzle: Puzzle, own: Any) -> int:
    sides = samples.MAKERS[puzzle].real_sides
    if own is not None and len(own) == len(own[0]) and sides[0] <= len(own) <= samples.REAL_UP_TO:
        return len(own)
    return sides[-1]


def try_full_size(examiner: Examiner, puzzle: Puzzle, evidence: Evidence, own: Any) -> None:
    """Try a full-size grid. Code for just that size may fail every small one, and be right."""
    small_failures = evidence.failures
    full = examiner.on_grids([samples.square(puzzle, real_side(puzzle, own))])
    if own is None and failed(full) and fails_as_a_fixed_size_would(evidence.trials):
        full = right_at_some_size(examiner, puzzle) or full
    if small_failures and full and not failed(full):
        side = len(full[0].grid)
        others = [samples.square(puzzle, side, seed) for seed in (1, 2)]
        others += samples.in_each_corner(puzzle, small_failures[0].grid, side)
        full += examiner.on_grids(others)
        if not failed(full):
            evidence.limitation = (
                f"it is right on grids of {side}x{side}, but not on this smaller one"
            )
    evidence.add(full)


def fails_as_a_fixed_size_would(trials: Sequence[Trial]) -> bool:
    """Does it always crash or find nothing, as a loop over a fixed size would?"""
    telling = [trial for trial in trials if trial.expected]
    return all(trial.verdict == "crashed" or agrees(trial.got, 0) for trial in telling)


def right_at_some_size(examiner: Examiner, puzzle: Puzzle) -> list[Trial]:
    for side in samples.MAKERS[puzzle].real_sides[:-1]:
        trials = examiner.on_grids([samples.square(puzzle, side)])
        if trials and not failed(trials):
            return trials
        if examiner.is_late or any_was_stopped(trials):
            break
    return []


def try_unusual(examiner: Examiner, puzzle: Puzzle, evidence: Evidence) -> None:
    """Try grids that are unlike a real input, to see what right code takes for granted."""
    for assumption, grids in samples.unusual(puzzle).items():
        trials = examiner.on_grids(grids[:UNUSUAL_GRIDS])
        evidence.trials += trials
        if failed(trials):
            evidence.assumed.append(assumption)
        if any_was_stopped(trials):
            break
    if not evidence.failures:
        evidence.trials += examiner.on_grids(samples.any_shape(puzzle))
    if not evidence.failures:
        return
    # An odd grid may only have happened to show a bug that a real input could show too.
    wrong = [trial for trial in evidence.failures if trial.verdict == "wrong"]
    usual = [samples.made_puzzle_like(puzzle, trial.grid) for trial in wrong[:UNUSUAL_GRIDS]]
    if real_failures := failed(examiner.on_grids(usual)):
        like_real = [trial for trial in evidence.trials if not samples.oddities(puzzle, trial.grid)]
        evidence.trials, evidence.assumed = like_real + real_failures, []
    elif evidence.assumed:
        evidence.limitation = f"it assumes that the grid {listed(evidence.assumed)}"
    else:
        evidence.limitation = "it is right on grids like a real input, but not on this odd one"
