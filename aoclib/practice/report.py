"""What a check found, in words."""

import os
import sys
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any

from aoclib.common.require import is_grid, place_fault
from aoclib.common.wording import brief, count, listed, size_of
from aoclib.grid import VIEW_LIMIT, as_text
from aoclib.practice.diagnosis.findings import Difference, Fault
from aoclib.practice.examination import ENOUGH_ENDLESS
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.trials import AnyOrder, Recorder, Trial, Verdict, mismatched_keys
from aoclib.record.finds import CROSSES, SUMMITS, Counted, Find, jumps_in
from aoclib.record.paths import is_list_of_cells, path_fault
from aoclib.running.guard import Run

if TYPE_CHECKING:
    from aoclib.show import Player

HEADLINES = {
    "wrong": "wrong answer",
    "printed": "printed but not returned",
    "kept state": "right only if it starts afresh",
    "not judged": "could not be judged",
}
LIMITS = {
    "turns": "it was stopped after millions of steps",
    "time": "it was still running when its time was up",
    "waiting": "it was waiting, and nothing came",
    "memory": "it used too much memory",
    "output": "it made too much output",
}
MIX_UPS: dict[tuple[type, type], str] = {
    (str, int): " (text, not a number)",
    (str, bool): " (text, which counts as true unless it is empty)",
    (list, set): " (a list, not a set)",
    (set, list): " (a set, not a list)",
}
WRITTEN_OUT = 20  # Rows and columns. A larger grid is only named.
PRINTED_LINES = 8


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. `grid`, `expected` and `got` describe one failing call, or are None."""

    exercise: str
    verdict: Verdict
    _: KW_ONLY
    task: Task | None = None  # None if it is about a whole program, and not one of its answers.
    name: str = ""  # Of the function or the program.
    parameters: Sequence[str] | None = None
    recorder: Recorder | None = None
    trials: Sequence[Trial] = ()
    untried: int = 0
    failure: Trial | None = None
    mistake: str | None = None
    is_inferred: bool = False  # The mistake is that of a wrong solver with the same answers.
    hint: str | None = None
    fault: Fault | None = None
    difference: Difference = Difference()
    opening: Sequence[str] = ()
    notes: Sequence[str] = ()
    proviso: str = ""  # For the headline.
    is_unusual: bool = False  # It fails only where a real input, in a run of its own, cannot.
    calls_before: int = 0  # Those that the failure depends on.

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    @property
    def right_for_the_puzzle(self) -> bool:
        return self.passed or self.is_unusual

    @property
    def share(self) -> float:
        """Of the calls, the part that was right, from 0 to 1. One that was not tried is not."""
        return self.right_calls / self.all_calls if self.trials else 0.0

    @property
    def all_calls(self) -> int:
        return len(self.trials) + self.untried

    @property
    def right_calls(self) -> int:
        if all(trial.got is None for trial in self.trials) and not self.passed:
            return 0  # Its None may pass for False, but it has answered nothing.
        return sum(not trial.failed for trial in self.trials)

    @property
    def only_gives_none(self) -> bool:
        return self.verdict in ("printed", "returned nothing")

    @property
    def grid(self) -> Any:
        return self.failure.grid if self.failure else None

    @property
    def expected(self) -> Any:
        return self.failure.expected if self.failure else None

    @property
    def got(self) -> Any:
        return self.failure.got if self.failure else None

    @property
    def faulty_line(self) -> str | None:
        """The text of a line to which a small change makes every answer right."""
        return self.fault.text if self.fault else None

    @property
    def headline(self) -> str:
        outcome = HEADLINES.get(self.verdict, self.verdict)
        if self.is_unusual and self.verdict != "kept state":
            outcome = "right for the puzzle, but not for every grid"
        return f"{self.exercise}: {outcome}{self.proviso}"

    @property
    def shows_grid(self) -> bool:
        return not self.only_gives_none and self.can_draw(self.grid)

    @property
    def replayed(self) -> Trial | None:
        """The failing call or, after a pass, a small one with something to find."""
        if not self.recorder:
            return None
        if not self.passed:
            return self.failure if self.can_draw(self.grid) else None
        small = [t for t in self.trials if self.can_draw(t.grid) and t.cells <= 100]
        telling = [t for t in small if t.expected and t.cells >= 20]
        if telling:
            return telling[0]
        return small[-1] if small else None

    def can_draw(self, value: Any) -> bool:
        is_a_grid = self.task.is_a_grid(value) if self.task else is_grid(value)
        return is_a_grid and max(len(value), len(value[0])) <= VIEW_LIMIT

    def with_note(self, note: str) -> "Report":
        return replace(self, notes=[*self.notes, note])

    def paragraphs(self) -> list[str]:
        if self.passed:
            return [*self.opening, self.praise(), *self.notes]
        if self.failure is None:
            return [*self.opening, *self.notes]
        printed = self.failure.run.printed.strip().splitlines()
        if self.verdict == "printed":
            last = brief(printed[-1])
            return [f"It printed {last} but returned None. Hand the answer back with return."]
        if self.verdict == "returned nothing":
            return [
                "It returns None every time. Is the last return missing? Or does it return the "
                "result of a call such as .reverse() or .append(), which is None?"
            ]
        told = [*self.opening, *self.diagnosis(self.failure), *excerpt(printed), *self.notes]
        return [*told, self.tally()] if self.task and self.task.is_a_teachers else told

    def tally(self) -> str:
        tally = f"Right answers: {self.right_calls} of {self.all_calls}."
        if not self.untried:
            return tally
        left = count(self.untried, "call")
        # Calls are also left after it has passed another limit, or when the check itself is late.
        timed_out = [trial for trial in self.trials if trial.run.exceeded in ("turns", "time")]
        if len(timed_out) == ENOUGH_ENDLESS:
            return f"{tally} It was too slow, so the check ended with {left} untried."
        return f"{tally} The check ended with {left} untried."

    def praise(self) -> str:
        if len(self.trials) == 1:
            return "Its one answer is right."
        praise = f"All {len(self.trials):,} answers are right"
        if self.task and self.task.part:
            largest = max(self.trials, key=lambda trial: trial.cells)
            praise += f", on grids up to {size_of(largest.grid)}"
        if any(trial.run.printed for trial in self.trials):
            return f"{praise}. What it printed is left out here, and shown in its replay."
        return f"{praise}."

    def diagnosis(self, failure: Trial) -> list[str]:
        told = [self.account(failure)]
        if self.mistake:
            sentence = f"{self.mistake[0].upper()}{self.mistake[1:]}."
            if self.is_inferred:  # By itself, it could be read as a rule of the puzzle.
                sentence = f"It answers as if it had this mistake: {self.mistake}."
            told = [sentence, *told] if self.is_unusual else [*told, sentence]
        if self.task and self.task.counted:
            told += pointers(self.task.counted, self.difference)
        if self.task and isinstance(self.task.exercise.accepts, AnyOrder):
            told += wrong_places(self.task.exercise.accepts, failure)
        else:
            told += differences(failure.expected, failure.got)
        if self.task and self.task.name == "maze-path":
            told += path_faults(failure)
        if self.fault:
            told += [self.fault.sentence(), self.fault.excerpt()]
        if self.hint:
            told.append(f"Hint: {self.hint}")
        if self.task and self.task.exercise.hint:
            label = "Another hint" if self.hint else "Hint"
            told.append(f"{label}: {self.task.exercise.hint}")
        return told

    def account(self, failure: Trial) -> str:
        """The failing call, and what came of it."""
        setting = "On this grid, " if self.can_draw(failure.grid) else ""
        if self.calls_before:
            setting = f"After {count(self.calls_before, 'other call')}, {setting.lower()}"
        if not self.task:
            return f"{setting}{self.name} {outcome_of(failure)}"
        wanted, accepts = brief(failure.expected), self.task.exercise.accepts
        if isinstance(accepts, AnyOrder):
            if len(failure.expected) > 1:
                wanted += " in any order"
        elif accepts and failure.expected is not None:
            wanted = f"an answer such as {wanted}"
        elif failure.verdict == "wrong" and "..." in wanted and wanted == brief(failure.got):
            return f"{setting}{self.call(failure)} starts rightly, as {wanted}, but differs later."
        outcome = outcome_of(failure, minds_the_type=not accepts)
        return f"{setting}{self.call(failure)} should give {wanted}, but it {outcome}"

    def call(self, trial: Trial) -> str:
        """A trial's call in the learner's own names, as in fits(grid, row=0, col=2)."""
        if self.parameters is None:
            return self.name
        words = [brief(value) for value in trial.arguments]
        if len(self.parameters) >= len(words):
            words = [f"{name}={word}" for name, word in zip(self.parameters, words, strict=False)]
        if self.can_draw(trial.grid):
            words[0] = self.parameters[0] if self.parameters else "grid"
        return f"{self.name}({', '.join(words)})"

    def replay(self) -> "Player":
        """Play the code on the failing grid, from its first stop, or on one that it got right."""
        from aoclib.practice.report_picture import fault_marks
        from aoclib.show.player import Player
        from aoclib.show.views.replay import Replayed

        trial = self.replayed
        recording = self.recorder(trial.arguments) if trial and self.recorder else None
        if not trial or not recording:
            raise ValueError("there is nothing to replay: that needs finished Python, and a grid")
        if self.passed:
            return Player(Replayed(self.name, trial.grid, recording))
        has_one_answer = self.task and not self.task.exercise.accepts
        end = f"It should give {brief(trial.expected)}." if has_one_answer else ""
        recording = recording._replace(stops={**recording.stops, len(recording.steps) - 1: end})
        marks, legend = fault_marks(self.task, self.difference)
        return Player(Replayed(self.name, trial.grid, recording, marks, legend))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        told = self.paragraphs()
        if self.failure and self.shows_grid:
            told.insert(told.index(self.account(self.failure)) + 1, written_out(self.grid))
        return "\n".join([self.headline, *told])

    # The drawing code loads widgets, which a check alone does not need.
    def html(self) -> str:
        from aoclib.practice.report_html import report_html
        from aoclib.practice.report_picture import failure_picture

        drawing = ""
        if self.failure and self.shows_grid:
            drawing = failure_picture(self.task, self.failure, self.difference).html()
        tone = "unusual" if self.is_unusual else self.verdict
        return report_html(tone, self.headline, self.paragraphs(), drawing)

    def _repr_html_(self) -> str:
        return self.html()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from aoclib.practice.report_html import ReplayOffer

        if not self.passed and "NBGRADER_EXECUTION" in os.environ:
            # nbgrader gives full marks to a cell that only reports, but none to one that complains.
            print(self.headline, file=sys.stderr)
        text, html = repr(self), self.html()
        if not self.replayed:
            return {"text/plain": text, "text/html": html}
        label = "Replay my code on this grid" if self.shows_grid else "Replay my code"
        offer = ReplayOffer(text, html, label, self.replay)
        return offer._repr_mimebundle_(**options)


def written_out(grid: Any) -> str:
    if max(len(grid), len(grid[0])) > WRITTEN_OUT:
        return f"    (a grid of {size_of(grid)})"
    return "\n".join(f"    {row}" for row in as_text(grid).splitlines())


def outcome_of(trial: Trial, minds_the_type: bool = True) -> str:
    """The rest of a sentence that begins with "it"."""
    if trial.run.exceeded or trial.run.error:
        return mishap(trial.run)
    mix_up = MIX_UPS.get((type(trial.got), type(trial.expected)), "") if minds_the_type else ""
    return f"gave {brief(trial.got)}{mix_up}."


def mishap(run: Run) -> str:
    line = f" The line was: {run.line}" if run.line else ""
    if run.loop:
        line = f" This loop was still going round: {run.loop}"
    if run.exceeded:
        return f"did not finish: {LIMITS[run.exceeded]}.{line}"
    if run.outer_line and run.outer_line != run.line:
        line += f"\nIt got there from this line: {run.outer_line}"
    return f"stopped with {run.error.rstrip('.')}.{line}"


def excerpt(printed: list[str]) -> list[str]:
    if not printed:
        return []
    if len(printed) > PRINTED_LINES:
        printed = [*printed[:PRINTED_LINES], "..."]
    return ["\n".join(["In this call it printed:", *printed])]


def pointers(counted: Counted, difference: Difference) -> list[str]:
    told = []
    labels = "Missed", "Counted in error", "Counted more than once"
    for label, finds in zip(labels, difference, strict=True):
        names = list(dict.fromkeys(where_is(counted, find) for find in finds))
        if len(names) > 3:
            names = [*names[:3], f"{len(names) - 3} more"]
        if names:
            told.append(f"{label}: {listed(names)}.")
    return told


def where_is(counted: Counted, find: Find) -> str:
    if counted is CROSSES:
        return f"the cross around {find.start}"
    if jumps_in(find):
        return " to ".join(map(str, find.cells))
    if counted is SUMMITS:
        return f"{find.end} from the trailhead at {find.start}"
    return f"from {find.start} to {find.end}"


def path_faults(failure: Trial) -> list[str]:
    if not is_list_of_cells(failure.got, failure.grid):
        return []
    if fault := path_fault(failure.grid, failure.got):
        return [f"That is no path from S to G: {fault}."]
    moves, fewest = count(len(failure.got) - 1, "move"), len(failure.expected) - 1
    return [f"That path is {moves} long, and the shortest is {fewest}."]


def wrong_places(any_order: AnyOrder, failure: Trial) -> list[str]:
    places = any_order.places_in(failure.got, failure.arguments)
    if places == set(failure.expected):
        twice = next(place for place in failure.got if failure.got.count(place) > 1)
        return [f"It gives {brief(twice)} more than once."]
    if places is None and isinstance(failure.got, list):
        odd = next(place for place in failure.got if place_fault(place, None))
        return [f"It gives {brief(odd)}, which {place_fault(odd, None)}."]
    if places is None:
        return []
    # As dicts, which keep their order, so that the same place is named every time.
    return differences(dict.fromkeys(failure.expected), dict.fromkeys(sorted(places, key=brief)))


def differences(expected: Any, got: Any) -> list[str]:
    """Where two sets or two dicts first differ, since both may be too long to show."""
    lacking, surplus, unequal = mismatched_keys(expected, got)
    told = []
    if lacking:
        told.append(f"It lacks {brief(lacking[0])}.")
    if surplus:
        told.append(f"It should not hold {brief(surplus[0])}.")
    if unequal:
        key = unequal[0]
        told.append(f"For {brief(key)} it has {brief(got[key])}, not {brief(expected[key])}.")
    return told
