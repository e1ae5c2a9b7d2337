"""What a check found, in words."""

import linecache
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from aoclib.grid import as_text
from aoclib.practice.causes import Mistake
from aoclib.practice.exercises import PARTS
from aoclib.practice.trials import Trial
from aoclib.record.learner.guard import SECONDS
from aoclib.record.learner.variables import raising_stack
from aoclib.record.wording import brief, count, error_text

if TYPE_CHECKING:
    from aoclib.show import Player

HEADLINES = {
    "passed": "passed",
    "wrong": "wrong answer",
    "not attempted": "not attempted",
    "printed": "printed but not returned",
    "crashed": "crashed",
    "never finished": "never finished",
    "kept state": "kept state between calls",
}


class Report:
    """`grid`, `expected` and `got` describe one failing call, or are None if all passed."""

    def __init__(
        self,
        exercise: str,
        function: Callable[..., Any],
        trials: Sequence[Trial],
        failure: Trial | None,
        mistake: Mistake | None = None,
        again: Trial | None = None,
    ) -> None:
        self.exercise, self.function, self.trials = exercise, function, trials
        self.failure, self.again = failure, again
        self.passed = failure is None
        self.verdict = failure.verdict if failure else "passed"
        if self.verdict == "printed" and any(trial.got is not None for trial in trials):
            self.verdict = "wrong"  # It does return answers; the printing is beside the point.
        self.grid: Any = failure.grid if failure else None
        self.expected = failure.expected if failure else None
        self.got = failure.got if failure else None
        self.mistake = mistake.name if mistake else None
        self.hint = mistake.hint if mistake else None

    @property
    def headline(self) -> str:
        return f"{self.exercise}: {HEADLINES[self.verdict]}"

    @property
    def shows_grid(self) -> bool:
        return self.verdict not in ("passed", "not attempted", "printed")

    def paragraphs(self) -> list[str]:
        if self.failure is None:
            return [f"All {len(self.trials):,} answers are right."]
        if self.verdict == "not attempted":
            return ["The function returns no answer yet. Fill it in and run the cell again."]
        if self.verdict == "printed":
            printed = self.failure.run.printed.strip().splitlines()[-1]
            return [
                f"It printed {brief(printed)} but returned None. Hand the answer back with return."
            ]
        paragraphs = [self.account(self.failure)]
        if self.mistake and self.hint:
            paragraphs += [f"Likely mistake: {self.mistake}.", f"Hint: {self.hint}"]
        elif self.verdict == "wrong" and self.exercise in PARTS:
            if len({brief(trial.got) for trial in self.trials}) == 1:
                paragraphs.append(
                    "It gives this same answer on every grid. Does it use its argument?"
                )
            else:
                paragraphs.append("No known mistake fits its answers, so follow it on this grid.")
        return paragraphs

    def account(self, failure: Trial) -> str:
        name = getattr(self.function, "__name__", "your function")
        call = f"{name}({', '.join(['grid', *map(repr, failure.arguments[1:])])})"
        opening = f"On this grid, {call} should give {brief(failure.expected)}"
        if self.again:
            return (
                f"{opening}. It gave {brief(failure.got)} once and {brief(self.again.got)} "
                "another time. Something outlives a call: a global, a default argument or a cache?"
            )
        if failure.run.timed_out:
            return (
                f"{opening}, but it did not finish (the limit is {count(int(SECONDS), 'second')}). "
                "Look for a loop whose condition never changes, or places visited over and over."
            )
        if error := failure.run.error:
            lines = [
                linecache.getline(f.f_code.co_filename, n).strip() for f, n in raising_stack(error)
            ]
            where = f" The line was: {lines[0]}" if lines and lines[0] else ""
            return f"{opening}, but it raised {error_text(error)}.{where}"
        kind = " (text, not a number)" if isinstance(failure.got, str) else ""
        return f"{opening}, but it gave {brief(failure.got)}{kind}."

    def replay(self) -> "Player":
        """Play the function on the failing grid."""
        from aoclib import show

        if self.failure is None:
            raise ValueError("the check passed, so there is no failing grid; use show.replay")
        return show.replay(self.function, *self.failure.arguments)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        first, *rest = self.paragraphs()
        grid = ["    " + row for row in as_text(self.grid).splitlines()] if self.shows_grid else []
        return "\n".join([self.headline, first, *grid, *rest])

    # The drawing code loads widgets and matplotlib, which a check alone does not need.
    def _repr_html_(self) -> str:
        from aoclib.practice.report_html import failure_picture, report_html

        shown = self.failure if self.shows_grid else None
        picture = failure_picture(self.exercise, shown) if shown else ""
        return report_html(self.verdict, self.headline, self.paragraphs(), picture)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        from aoclib.practice.report_html import ReplayOffer

        text, html = repr(self), self._repr_html_()
        if not self.shows_grid:
            return {"text/plain": text, "text/html": html}
        return ReplayOffer(text, html, self.replay)._repr_mimebundle_(**options)
