"""Find out whether a function's answers depend on the calls that came before them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aoclib.practice.examination import Examiner, failed
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.functions import Function
from aoclib.practice.trials import Trial
from aoclib.record.learner.recorder import SMALL_GRID
from aoclib.wording import brief

RETRIED = 8  # Failing calls.
SUSPECTS = 20  # Collections that the function only read, which may be memos that were full already.


def outcomes(trials: Sequence[Trial]) -> list[object]:
    """Only numbers and truth values are compared: other objects differ from call to call."""
    return [(t.verdict, brief(t.got) if isinstance(t.got, int) else "") for t in trials]


def way_to_forget(
    task: Task, candidate: Function, failures: Sequence[Trial]
) -> Callable[[], None] | None:
    """A call that makes the function start afresh, if it then answers differently."""
    state = candidate.state
    failures = [f for f in failures if f.verdict != "never finished" and f.cells <= SMALL_GRID]
    failures = failures[:RETRIED]
    written = state.changed()

    def retried(forget: Callable[[], None]) -> list[Trial]:
        examiner = Examiner(task, replace(candidate, before_each_grid=forget))
        return [trial for failure in failures for trial in examiner.attempt([failure.arguments])]

    if not failures or not (written or state.caches or state.memos()):
        return None
    # What it held when the check began may be left over from a run on another grid.
    ways = [state.restore, state.forgetting(written)]
    for forget in ways:
        if not failed(retried(forget)):
            return forget
    for holder in [memo for memo in state.memos() if memo not in written][:SUSPECTS]:
        forget = state.forgetting([*written, holder])
        # A memo fills up again. A table that is only read stays empty.
        if not failed(retried(forget)) and holder.read():
            return forget
    # It is wrong even so. It is still judged afresh, so that the two faults are not mixed up.
    as_found, emptied = (retried(forget) for forget in ways)
    crashes_less = sum(bool(t.run.error) for t in emptied) <= sum(
        bool(t.run.error) for t in as_found
    )
    forget, again = (ways[1], emptied) if crashes_less else (ways[0], as_found)
    return forget if outcomes(again) != outcomes(failures) else None
