"""From the evidence of a failure to what can be said of it: one small case, and a description."""

from dataclasses import replace

from aoclib.practice.diagnosis.error_hints import hints_for
from aoclib.practice.diagnosis.mistakes import SQUARE_HINT
from aoclib.practice.diagnosis.shrinking import Shrinker
from aoclib.practice.diagnosis.testing import diagnose
from aoclib.practice.diagnosis.theory import Theory, difference
from aoclib.practice.diagnosis.trimming import trimmed
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.report import Report
from aoclib.practice.trials import Candidate, Trial


def explained(report: Report, examiner: Examiner, evidence: Evidence) -> Report:
    """`report`, with a small failing call and all that is known of its cause."""
    failure, theory = smallest_failure(examiner, evidence)
    report = replace(report, verdict=failure.verdict, failure=failure)
    counted = examiner.task.counted
    if counted and failure.verdict == "wrong" and failure.is_small:
        report = replace(report, difference=difference(counted, failure, theory))
    if theory:
        return replace(report, mistake=theory.name, hint=theory.hint)
    if evidence.limitation:
        hint = SQUARE_HINT if "is square" in evidence.assumed else None
        return replace(report, mistake=evidence.limitation, hint=hint, is_unusual=True)
    grid_name, *_ = examiner.candidate.parameters or [""]
    hint = next(hints_for(failure.run, grid_name), None)
    return replace(report, mistake=overrun(examiner.candidate, failure), hint=hint)


def smallest_failure(examiner: Examiner, evidence: Evidence) -> tuple[Trial, Theory | None]:
    """Also gives the theory that foretells the code's answers, if there is one."""
    if examiner.task.is_a_teachers:
        failure = evidence.failures[0]  # They have put the calls in order.
        if is_worth_shrinking(failure, evidence):
            failure = trimmed(examiner, failure)
        return failure, None
    failure, counted, theory = evidence.failure_to_show(), examiner.task.counted, None
    if failure.verdict == "wrong" and not evidence.limitation:
        theory, small = diagnose(examiner, evidence.trials)
        if counted and theory:
            return Shrinker(examiner, counted).by_theory(small, theory), theory
        failure = small[0] if small else failure
    if counted and is_worth_shrinking(failure, evidence):
        failure = Shrinker(examiner, counted).by_trying(failure, evidence)
    return failure, theory


def is_worth_shrinking(failure: Trial, evidence: Evidence) -> bool:
    """Not if each attempt takes seconds, nor if being small is what is wrong with the grid."""
    needs_full_size = evidence.limitation and not evidence.assumed
    return failure.verdict != "never finished" and not needs_full_size


def overrun(candidate: Candidate, failure: Trial) -> str | None:
    """Which edge a crash ran over, if a replay shows that."""
    can_be_seen = failure.cells > 0 and failure.is_small
    if not (failure.run.error.startswith("IndexError") and can_be_seen and candidate.recorder):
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
