"""Which calls a candidate is tried on, and which failure is shown."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from aoclib.practice.diagnosis import theories
from aoclib.practice.diagnosis.shrinking import Shrinker
from aoclib.practice.diagnosis.theories import Diagnosis
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.catalogue import PARTS, each
from aoclib.practice.report import Report
from aoclib.practice.trials import (
    Arguments,
    Candidate,
    CannotJudge,
    Exercise,
    Function,
    Trial,
    attempt,
)
from aoclib.record.finds import COUNTED
from aoclib.record.learner.recorder import SMALL_GRID
from aoclib.running.guard import SECONDS
from aoclib.wording import listed


class Examination:
    """Runs the trials. For a puzzle part, grids like a real input come before all others."""

    def __init__(self, name: str, exercise: Exercise, candidate: Candidate, own: Any) -> None:
        self.name, self.candidate, self.own = name, candidate, own
        self.exercise, self.puzzle = exercise, PARTS.get(name)
        self.trials: list[Trial] = []
        self.failures: list[Trial] = []
        self.notes: list[str] = []
        if not self.puzzle:
            self.run(self.exercise.cases())
            return
        self.run(each(samples.by_size(samples.puzzle_like(self.puzzle)[: candidate.samples])))
        middling, full = (
            samples.real_size(self.puzzle, n) for n in samples.MAKERS[self.puzzle].sides
        )
        if not self.failures or self.failures[-1].verdict == "wrong":
            self.run([(middling,)])
        for grid in [full, own][: 1 + (own is not None)]:
            if not self.failures and not self.notes:
                self.run([(grid,)])

    def attempt(self, arguments: Arguments, seconds: float = SECONDS) -> Trial:
        return attempt(self.candidate, self.exercise, arguments, seconds)

    def run(self, some: Iterable[Arguments]) -> None:
        """Try them all or, after a failure, for as long as it is worth gathering evidence."""
        cases, deadline = list(some), float("inf")
        self.candidate.expect(cases)
        for case in cases:
            trial = self.attempt(case)
            if trial.run.exceeded == "time" and self.puzzle and trial.cells > SMALL_GRID:
                size = f"{len(trial.grid)}x{len(trial.grid[0])}"
                self.notes.append(
                    f"It is slow: {size} took over {SECONDS:g} seconds, "
                    f"so that answer was not checked."
                )
                return
            self.trials.append(trial)
            if trial.failed:
                self.failures.append(trial)
                deadline = min(deadline, time.monotonic() + 2 * self.candidate.patience)
            if trial.verdict in ("not attempted", "never finished") or time.monotonic() > deadline:
                return

    def report(self) -> Report:
        assumed = self.try_unusual() if self.puzzle and not self.failures else None
        if not self.failures:
            own = [trial.got for trial in self.trials if self.own and trial.grid is self.own]
            notes = [f"On your input it gives {got}, which is right." for got in own] + self.notes
            return Report(self.name, self.candidate, self.trials, None, "passed", notes=notes)
        if assumed is not None:
            name = f"it assumes that the grid {listed(assumed or ['is like a real input'])}"
            hint = (
                "Which length limits a row number, and which a column?"
                if "is square" in assumed
                else None
            )
            return replace(self.explained(Diagnosis(name, hint), is_real=False), is_unusual=True)
        self.refuse_a_fixed_size()
        return self.explained(theories.by_all_answers(self.name, self.trials), is_real=True)

    def try_unusual(self) -> list[str] | None:
        """What the code assumes, if that is all that is wrong with it."""
        assert self.puzzle
        assumed = []
        for assumption, grids in samples.assumptions(self.puzzle).items():
            before = len(self.failures)
            self.run(each(grids))
            assumed += [assumption] * (len(self.failures) > before)
            if self.failures and self.failures[-1].verdict == "never finished":
                return assumed
        if not assumed and isinstance(self.candidate, Function):
            self.run(self.exercise.cases())
        # An odd grid may only have happened to show a bug that any grid could.
        for failure in [f for f in self.failures if f.verdict == "wrong"][:4]:
            if (
                trial := self.attempt((samples.made_puzzle_like(self.puzzle, failure.grid),))
            ).failed:
                self.trials, self.failures = [trial], [trial]
                return None
        return assumed

    def refuse_a_fixed_size(self) -> None:
        telling = [trial for trial in self.trials if trial.expected]
        if (
            not self.puzzle
            or self.failures[-1].verdict == "never finished"
            or not all(t.failed for t in telling)
        ):
            return
        if not all(trial.verdict == "crashed" or not trial.got for trial in telling):
            return  # A loop over a fixed size runs off a small grid, or finds nothing in it.
        grids = [self.own] * (self.own is not None)
        grids += (samples.real_size(self.puzzle, n) for n in samples.MAKERS[self.puzzle].real_sides)
        deadline = time.monotonic() + self.candidate.patience
        for grid in grids:
            if time.monotonic() < deadline and self.candidate.gives(
                self.exercise.reference(grid), grid
            ):
                raise CannotJudge(
                    f"It has a fixed grid size: it is right on {len(grid)}x{len(grid[0])}, "
                    "but on no small one. Take the size from the input, and check it again."
                )

    def explained(self, found: Diagnosis, is_real: bool) -> Report:
        # Show the answer that the diagnosis is about, and not a crash beside it.
        wrong = [trial for trial in self.failures if trial.verdict == "wrong" and found.model]
        endless = [trial for trial in self.failures if trial.verdict == "never finished"]
        failure = (endless or wrong or self.failures)[0]
        is_own = failure.grid is self.own
        if self.puzzle and not endless:
            seconds = self.candidate.patience
            shrinker = Shrinker(self.puzzle, COUNTED[self.name], self.briefly, seconds)
            failure = shrinker.shrink(failure, is_real and not (is_own and self.is_odd(self.own)))
            if not found.name:
                found = theories.by_one_case(self.name, failure, shrinker.passes)
                if found.name and shrinker.passes_inland():
                    name = f"at the edge of the grid, {found.name}"
                    found = Diagnosis(name, "Perhaps a bound is off by one, or an index negative.")
        elif not found.name:
            found = theories.by_one_case(self.name, failure, lambda _: False)
        notes = ["It passes on our grids. This one is cut from your own input."] * is_own
        return Report(
            self.name,
            self.candidate,
            self.trials,
            failure,
            failure.verdict,
            mistake=found.name or overrun(self.candidate, failure),
            hint=found.hint,
            difference=theories.difference(self.name, failure, found.model),
            notes=notes + self.notes,
        )

    def is_odd(self, grid: Any) -> bool:
        assert self.puzzle
        return bool(samples.made_puzzle_like(self.puzzle, grid) != grid)

    def briefly(self, grid: Any) -> Trial:
        is_large = len(grid) * len(grid[0]) > SMALL_GRID
        return self.attempt((grid,), SECONDS if is_large else self.candidate.patience)


def overrun(candidate: Candidate, failure: Trial) -> str | None:
    """Which edge a crash ran over, if a replay shows that."""
    if (
        "IndexError" not in f"{type(failure.run.error)}{failure.run.error}"
        or failure.cells > SMALL_GRID
    ):
        return None
    replay = candidate.record(failure.arguments)
    touches: Sequence[Any] = replay.steps[-1].touches if replay else ()
    if not touches or touches[-1].cell:
        return None
    row, col = touches[-1].asked
    if row >= len(failure.grid):
        return "it reads beyond the last row"
    return "it reads beyond the last column" if (col or 0) >= len(failure.grid[0]) else None
