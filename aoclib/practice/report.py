"""What a check found, in words."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from aoclib.grid import VIEW_LIMIT, as_text
from aoclib.practice.diagnosis.theories import Difference
from aoclib.practice.exercises.catalogue import PARTS
from aoclib.practice.trials import Arguments, Candidate, Function, Trial, Verdict, is_grid
from aoclib.record.finds import COUNTED, Find
from aoclib.running.guard import SECONDS
from aoclib.wording import brief, count, error_text, listed

if TYPE_CHECKING:
    from aoclib.show import Player

HEADLINES = {
    "wrong": "wrong answer",
    "printed": "printed but not returned",
    "kept state": "right for one grid a run",
    "not judged": "could not be judged",
}
# What a beginner's commonest errors are likely to mean here.
SLIPS = {
    "unhashable type: 'list'|values to unpack": "Perhaps a whole list of places went in where one "
    "place belongs. Add them one at a time.",
    "indices must be.*not '?tuple": "Take the place apart: row, col = place; grid[row][col].",
    "UnboundLocalError": "Perhaps the line that sets that variable never ran. Is its condition "
    "ever true?",
    "KeyError": "That key is not in the dict yet. Which key already has a value?",
    "NameError": "Perhaps the cell that defines that name has not been run, or it needs a prefix, "
    "as in day04.check_direction.",
}
MIX_UPS: dict[tuple[type, type], str] = {
    (str, int): " (text, not a number)",
    (list, set): " (a list, not a set)",
    (set, list): " (a set, not a list)",
}
WRITTEN_OUT = 20  # Rows and columns. A larger grid is only named.


@dataclass(frozen=True, repr=False)
class Report:
    """`grid`, `expected` and `got` describe one failing call, or are None if there is none."""

    exercise: str
    candidate: Candidate
    trials: Sequence[Trial]
    failure: Trial | None
    verdict: Verdict
    mistake: str | None = None
    hint: str | None = None
    difference: Difference = Difference()
    notes: Sequence[str] = ()
    is_unusual: bool = False  # It fails only where a real input, in a run of its own, cannot.
    earlier: Sequence[Arguments] = ()  # The calls that the failure depends on.

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    @property
    def right_for_the_puzzle(self) -> bool:
        return self.passed or self.is_unusual

    @property
    def grid(self) -> Any:
        return self.failure and self.failure.grid

    @property
    def expected(self) -> Any:
        return self.failure and self.failure.expected

    @property
    def got(self) -> Any:
        return self.failure and self.failure.got

    @property
    def headline(self) -> str:
        if self.is_unusual and self.verdict != "kept state":
            return f"{self.exercise}: right for the puzzle, but not for every grid"
        return f"{self.exercise}: {HEADLINES.get(self.verdict, self.verdict)}"

    @property
    def shows_grid(self) -> bool:
        has_grid = self.failure and self.verdict not in ("printed", "returned nothing")
        return bool(has_grid and is_drawable(self.grid))

    @property
    def replayed(self) -> Trial | None:
        """The failing call or, after a pass, a small one with something to find."""
        small = [trial for trial in self.trials if is_drawable(trial.grid) and trial.cells <= 100]
        telling = (trial for trial in small if trial.expected and trial.cells >= 20)
        trial = self.failure or (next(telling, small[-1]) if self.passed and small else None)
        return trial if trial and is_drawable(trial.grid) and self.candidate.can_replay else None

    def paragraphs(self) -> list[str]:
        if self.passed:
            return [self.praise(), *self.notes]
        if self.failure is None:
            return [*self.notes] or [
                "The function is not finished yet. Replace each `...` and run the cell again."
            ]
        printed = self.failure.run.printed.strip()
        if self.verdict == "printed":
            last = brief(printed.splitlines()[-1])
            return [f"It printed {last} but returned None. Hand the answer back with return."]
        if self.verdict == "returned nothing":
            return [
                "It runs to its end and returns None on every grid. Is the last return missing?"
            ]
        told = [self.account(self.failure), *self.pointers()]
        told += differences(self.expected, self.got)
        if self.mistake:
            told.insert(
                0 if self.is_unusual else 1, f"{self.mistake[0].upper()}{self.mistake[1:]}."
            )
        elif self.verdict == "wrong" and not self.notes and self.replayed:
            told.append("Follow it on this grid to see why.")
        if self.is_unusual:
            once = ", if it is given no other grid" * (self.verdict == "kept state")
            told.insert(
                0,
                f"Your code is right on a real input{once}.",
            )
        hint = self.hint or slip_behind(self.failure.run.error)
        told += [f"Hint: {hint}"] * bool(hint)
        if printed and isinstance(self.candidate, Function):
            lines = printed.splitlines()
            told.append(
                "In this call it printed:\n" + "\n".join(lines[:8] + ["…"] * bool(lines[8:]))
            )
        return [*told, *self.notes]

    def praise(self) -> str:
        largest = max(self.trials, key=lambda t: t.cells).grid if self.exercise in PARTS else None
        sizes = f", on grids up to {len(largest)}x{len(largest[0])}" if largest else ""
        prints = isinstance(self.candidate, Function) and any(t.run.printed for t in self.trials)
        aside = " What it printed is left out here, and shown in its replay." * prints
        return f"All {len(self.trials):,} answers are right{sizes}.{aside}"

    def account(self, failure: Trial) -> str:
        call = self.candidate.name
        if isinstance(self.candidate, Function):
            first = "grid" if is_drawable(failure.grid) else brief(failure.grid)
            call += f"({', '.join([first, *map(brief, failure.arguments[1:])])})"
        after = f"After {count(len(self.earlier), 'other call')}, on" if self.earlier else "On"
        where = f"{after} this grid, " if is_drawable(failure.grid) else ""
        wanted = "an answer such as " * failure.allows_others + brief(failure.expected)
        opening, run = f"{where}{call} should give {wanted}", failure.run
        line = f" The line was: {run.line}" * bool(run.line)
        if run.exceeded:
            limit = (
                f"the limit is {SECONDS:g} seconds"
                if run.exceeded == "time"
                else f"it used too much {run.exceeded}"
            )
            return (
                f"{opening}, but it did not finish ({limit}). Look for a loop whose condition "
                f"never changes, or places visited over and over.{line}"
            )
        if run.error:
            return f"{opening}, but it stopped with {error_text(run.error)}.{line}"
        mix_up = MIX_UPS.get((type(failure.got), type(failure.expected)), "")
        return f"{opening}, but it gave {brief(failure.got)}{mix_up}."

    def pointers(self) -> list[str]:
        def named(finds: Sequence[Find]) -> str:
            is_cross = COUNTED[self.exercise].noun == "cross"
            names = [f"at {f.cells[0]}" if is_cross else route(f) for f in finds]
            return listed(names[:3] + [f"{len(names) - 3} more"] * (len(names) > 3))

        labels = zip(["Missed", "Counted in error"], self.difference, strict=True)
        return [f"{label}: {named(finds)}." for label, finds in labels if finds]

    def replay(self) -> "Player":
        """Play the code on the failing grid or, after a pass, on one that it got right."""
        from aoclib.show.player import Player
        from aoclib.show.views.replay import Replayed

        if not (trial := self.replayed) or not (
            replay := self.candidate.record(trial.arguments, self.earlier)
        ):
            raise ValueError("there is no call to replay; only Python that has been run can be")
        return Player(Replayed(self.candidate.name, trial.grid, replay))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        told = self.paragraphs()
        if self.failure and self.shows_grid:
            rows, cols = len(self.grid), len(self.grid[0])
            grid = "\n".join("    " + row for row in as_text(self.grid).splitlines())
            grid = grid if max(rows, cols) <= WRITTEN_OUT else f"    (a grid of {rows}x{cols})"
            told.insert(told.index(self.account(self.failure)) + 1, grid)
        return "\n".join([self.headline, *told])

    # The drawing code loads widgets, which a check alone does not need.
    def html(self, saved: bool) -> str:
        from aoclib.practice.report_html import failure_picture, report_html

        drawing = ""
        if self.failure and self.shows_grid:
            picture = failure_picture(self.exercise, self.failure, self.difference)
            drawing = picture.saved() if saved else picture.themed()
        tone = "unusual" if self.is_unusual else self.verdict
        return report_html(tone, self.headline, self.paragraphs(), drawing)

    def _repr_html_(self) -> str:
        return self.html(saved=False)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        from aoclib.practice.report_html import ReplayOffer

        text, saved = repr(self), self.html(saved=True)
        if not self.replayed:
            return {"text/plain": text, "text/html": saved}
        label = "Replay my code on this grid" if self.shows_grid else "Replay my code"
        offer = ReplayOffer(text, self._repr_html_(), saved, label, self.replay)
        return offer._repr_mimebundle_(**options)


def is_drawable(value: Any) -> bool:
    return is_grid(value) and max(len(value), len(value[0])) <= VIEW_LIMIT


def differences(expected: Any, got: Any) -> list[str]:
    """Where two sets or two dicts first differ, since both may be too long to show."""
    if type(expected) is not type(got) or not isinstance(expected, set | dict):
        return []
    told = [f"It lacks {brief(key)}." for key in expected if key not in got][:1]
    told += [f"It should not hold {brief(key)}." for key in got if key not in expected][:1]
    if isinstance(expected, dict):
        wrong = (key for key in expected if got.get(key, expected[key]) != expected[key])
        told += [
            f"For {brief(k)} it has {brief(got[k])}, not {brief(expected[k])}." for k in wrong
        ][:1]
    return told


def route(find: Find) -> str:
    """By its ends, unless it jumps from one edge of the grid to another."""
    if all(math.dist(a, b) < 1.5 for a, b in pairwise(find.cells)):
        return f"from {find.cells[0]} to {find.cells[-1]}"
    return " → ".join(map(str, find.cells))


def slip_behind(error: BaseException | None) -> str | None:
    text = error_text(error) if error else ""
    return next((hint for sign, hint in SLIPS.items() if re.search(sign, text)), None)
