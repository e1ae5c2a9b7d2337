"""Find out whether a function's answers depend on the calls that came before them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from aoclib.practice.examination import Evidence, Examiner, gather
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.findings import report_on
from aoclib.practice.functions import Function
from aoclib.practice.report import Report
from aoclib.practice.trials import Trial, failed
from aoclib.wording import brief

RETRIED = 8  # Failing calls.
SUSPECTS = 20  # Collections that the function only read, which may be memos that were full already.
KEPT_STATE = (
    "Something outlives a call, so one answer depends on the calls before it. What do your "
    "globals, default arguments and caches hold when a call begins?"
)


def outcomes(trials: Sequence[Trial]) -> list[object]:
    """Only numbers and truth values are compared: other objects differ from call to call."""
    return [(t.verdict, brief(t.got) if isinstance(t.got, int) else "") for t in trials]


def crashes(trials: Sequence[Trial]) -> int:
    return sum(trial.verdict == "crashed" for trial in trials)


def way_to_forget(
    task: Task, candidate: Function, failures: Sequence[Trial]
) -> Callable[[], None] | None:
    """A call that makes the function start afresh, if it then answers differently."""
    state = candidate.state
    failures = [f for f in failures if f.verdict != "never finished" and f.is_small]
    failures = failures[:RETRIED]
    written = state.changed()

    def retried(forget: Callable[[], None]) -> list[Trial]:
        examiner = Examiner(task, replace(candidate, before_each_grid=forget))
        return [trial for failure in failures for trial in examiner.attempt([failure.arguments])]

    if not failures or not (written or state.caches or state.memos()):
        return None
    # What it held when the check began may be left over from a run on another grid.
    empty = state.forgetting(written)
    for forget in state.restore, empty:
        if not failed(retried(forget)):
            return forget
    for holder in [memo for memo in state.memos() if memo not in written][:SUSPECTS]:
        forget = state.forgetting([*written, holder])
        # A memo fills up again. A table that is only read stays empty.
        if not failed(retried(forget)) and holder.read():
            return forget
    # It is wrong even so. It is still judged afresh, so that the two faults are not mixed up.
    as_found, emptied = retried(state.restore), retried(empty)
    if crashes(emptied) > crashes(as_found):  # It needs something that was in there.
        return state.restore if outcomes(as_found) != outcomes(failures) else None
    return empty if outcomes(emptied) != outcomes(failures) else None


def judged_afresh(task: Task, afresh: Function, stale: Evidence, own: Any) -> Report:
    """It now forgets before each grid, but not between the calls that one grid takes."""
    examiner = Examiner(task, afresh)
    report = report_on(examiner, gather(examiner, own))
    if report.failure and not report.is_unusual:
        calls = [call for call in task.calls(report.grid) if len(call) > 1]
        if report.failure.arguments in calls:
            earlier = calls[: calls.index(report.failure.arguments)]
            recorder = replace(afresh, earlier=earlier).record
            report = replace(report, recorder=recorder, calls_before=len(earlier))
    if not report.passed:
        return report.with_note(KEPT_STATE)
    failure = stale.failures[0]
    earlier = [trial.arguments for trial in takewhile(lambda t: not t.failed, stale.trials)]
    return replace(
        report,
        verdict="kept state",
        trials=stale.trials,
        untried=stale.untried,
        failure=failure,
        recorder=replace(afresh, before_each_grid=afresh.state.restore, earlier=earlier).record,
        opening=["It is right on every grid, if it starts afresh on each."],
        notes=[KEPT_STATE],
        is_unusual=True,
        calls_before=len(earlier),
    )
