"""From the evidence of a failure to what can be said of it: one small case, and a description."""

from typing import NamedTuple

from aoclib.practice.diagnosis.error_hints import hint_for
from aoclib.practice.diagnosis.mistakes import SQUARE_HINT
from aoclib.practice.diagnosis.shrinking import Shrinker
from aoclib.practice.diagnosis.testing import diagnose
from aoclib.practice.diagnosis.theory import Difference, difference
from aoclib.practice.diagnosis.trimming import trimmed
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.trials import Candidate, Trial
from aoclib.record.learner.steps import SMALL_GRID


class Explanation(NamedTuple):
    failure: Trial
    mistake: str | None = None
    hint: str | None = None
    difference: Difference = Difference()


def explain(examiner: Examiner, evidence: Evidence) -> Explanation:
    failure, counted = evidence.failure_to_show(), examiner.task.counted
    if examiner.task.is_a_teachers:
        failure = evidence.failures[0]  # They have put the calls in order.
    theory, small = None, list[Trial]()
    if failure.verdict == "wrong" and not evidence.limitation:
        theory, small = diagnose(examiner, evidence.trials)
        failure = small[0] if small else failure
    if counted and theory:
        failure = Shrinker(examiner, counted).by_theory(small, theory)
    elif counted and is_worth_shrinking(failure, evidence):
        failure = Shrinker(examiner, counted).by_trying(failure, evidence)
    elif examiner.task.is_a_teachers and is_worth_shrinking(failure, evidence):
        failure = trimmed(examiner, failure)

    marked = Difference()
    if counted and failure.verdict == "wrong" and failure.cells <= SMALL_GRID:
        marked = difference(counted, failure, theory)
    if theory:
        return Explanation(failure, theory.name, theory.hint, marked)
    if evidence.limitation:
        hint = SQUARE_HINT if "is square" in evidence.assumed else None
        return Explanation(failure, evidence.limitation, hint, marked)
    grid_name, *_ = examiner.candidate.parameters or [""]
    mistake = overrun(examiner.candidate, failure)
    return Explanation(failure, mistake, hint_for(failure.run, grid_name), marked)


def is_worth_shrinking(failure: Trial, evidence: Evidence) -> bool:
    """Not if each attempt takes seconds, nor if being small is what is wrong with the grid."""
    needs_full_size = evidence.limitation and not evidence.assumed
    return failure.verdict != "never finished" and not needs_full_size


def overrun(candidate: Candidate, failure: Trial) -> str | None:
    """Which edge a crash ran over, if a replay shows that."""
    is_small = 0 < failure.cells <= SMALL_GRID
    if not (failure.run.error.startswith("IndexError") and is_small and candidate.recorder):
        return None
    recording = candidate.recorder(failure.arguments, False)
    touches = recording.steps[-1].touches if recording else ()
    if not touches or touches[-1].cell or not touches[-1].asked:
        return None
    row, col = touches[-1].asked
    if row >= len(failure.grid):
        return "it reads beyond the last row"
    if col is not None and col >= len(failure.grid[0]):
        return "it reads beyond the last column"
    return None
