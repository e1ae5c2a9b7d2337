"""Find out whether a function's answers depend on the calls that came before them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from aoclib.common.wording import brief
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.functions import Function
from aoclib.practice.report import Report
from aoclib.practice.trials import Trial, failed
from aoclib.running.copying import Copy

RETRIED = 8  # Failing calls.
KEPT_STATE = (
    "Something outlives a call, so one answer depends on the calls before it. What do your "
    "globals, default arguments and caches hold when a call begins?"
)


def outcomes(trials: Sequence[Trial]) -> list[object]:
    """The trials' verdicts and whole-number answers. Other objects differ from call to call."""
    return [(t.verdict, brief(t.got) if isinstance(t.got, int) else "") for t in trials]


def starting_afresh(candidate: Function, failures: Sequence[Trial]) -> Function | None:
    """The function with a new copy for each grid, if it then answers differently."""
    failures = [f for f in failures if f.verdict != "never finished" and f.is_small][:RETRIED]

    def retried(afresh: Function) -> list[Trial]:
        examiner = Examiner(candidate.task, afresh)
        return [trial for failure in failures for trial in examiner.attempt([failure.arguments])]

    def badness(trials: Sequence[Trial]) -> tuple[int, int]:
        return sum(trial.verdict == "crashed" for trial in trials), len(failed(trials))

    # What it held when the check began may be left over from a run on another grid.
    emptied = Copy(candidate.function, candidate.shared)
    emptied.reset(candidate.meter.copy.changed())
    as_found = replace(candidate, starts_afresh=True)
    best = replace(as_found, function=emptied.function)
    trials, trials_as_found = retried(best), retried(as_found)
    if badness(trials_as_found) < badness(trials):
        best, trials = as_found, trials_as_found
    if outcomes(trials) == outcomes(failures):
        return None
    is_chance = outcomes(trials) != outcomes(retried(best))
    return None if is_chance else best


def after_the_calls_on_its_grid(afresh: Function, failure: Trial) -> Function:
    """The function, set to repeat the calls on its grid that came before the failure."""
    calls = [call for call in afresh.task.calls(failure.grid) if len(call) > 1]
    if failure.arguments not in calls:
        return afresh
    return replace(afresh, earlier=calls[: calls.index(failure.arguments)])


def right_only_afresh(report: Report, candidate: Function, stale: Evidence) -> Report:
    earlier = [trial.arguments for trial in takewhile(lambda t: not t.failed, stale.trials)]
    return replace(
        report,
        verdict="kept state",
        trials=stale.trials,
        untried=stale.untried,
        failure=stale.failures[0],
        recorder=replace(candidate, earlier=earlier).record,
        opening=["It is right on every grid, if it starts afresh on each."],
        notes=[KEPT_STATE],
        is_unusual=True,
        calls_before=len(earlier),
    )
