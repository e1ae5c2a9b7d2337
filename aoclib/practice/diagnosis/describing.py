"""Describe wrong answers by a known mistake, or by arithmetic, if that gives every one of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from aoclib.practice.diagnosis import mistakes
from aoclib.practice.diagnosis.findings import Description, Difference, WrongSolver
from aoclib.practice.exercises.calls import asked_for
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.trials import Arguments, Trial, agrees, failed
from aoclib.record.finds import Counted

FEWEST_WRONG = 3  # Fewer could be luck.


def answers_of(wrong_solver: WrongSolver, task: Task, calls: Sequence[Arguments]) -> Iterator[Any]:
    """A wrong solver's answer to each call, which may ask about just one cell of its grid."""
    grid = output = None
    for call in calls:
        if not task.counted:
            yield wrong_solver(*call)
            continue
        if call[0] is not grid:
            grid, output = call[0], wrong_solver(call[0])
        if isinstance(output, list):
            yield len(asked_for(output, call))
        else:
            yield output if len(call) == 1 else None


def gives(wrong_solver: WrongSolver, task: Task, trials: Sequence[Trial]) -> bool:
    answers = answers_of(wrong_solver, task, [trial.arguments for trial in trials])
    return all(
        agrees(trial.got, bool(answer) if isinstance(trial.expected, bool) else answer)
        for trial, answer in zip(trials, answers, strict=True)
    )


def description_of(task: Task, trials: Sequence[Trial]) -> Description | None:
    answered = [trial for trial in trials if trial.verdict in ("passed", "wrong")]
    if len(failed(answered)) < FEWEST_WRONG:
        return None
    # Most wrong solvers fall at once on a small grid that went wrong, so those come first.
    answered.sort(key=lambda trial: (not trial.is_small, not trial.failed))
    for name, hint, wrong_solvers in mistakes.MISTAKES:
        for wrong_solver in wrong_solvers.get(task.mistakes_of, []):
            if gives(wrong_solver, task, answered):
                return Description(name, hint, wrong_solver)
    return by_arithmetic(answered) if len(answered) == len(trials) else None


def by_arithmetic(trials: Sequence[Trial]) -> Description | None:
    if not all(isinstance(trial.got, int) and abs(trial.got) < 10**12 for trial in trials):
        return None
    got = trials[0].got
    if all(trial.got == got for trial in trials):
        return Description(f"the answer is always {got}")
    if not all(type(trial.expected) is int for trial in trials):
        return None
    gap = got - trials[0].expected
    if all(trial.got == trial.expected + gap for trial in trials):
        hint = "What does your total start from, and what is done to it at the end?"
        return Description(f"every answer is {abs(gap):,} too {'high' if gap > 0 else 'low'}", hint)
    factor = got // (trials[0].expected or 1)
    if factor > 1 and all(trial.got == factor * trial.expected for trial in trials):
        hint = "How many times does your code come to each thing that it counts?"
        return Description(f"every answer is {factor:,} times the right one", hint)
    return None


def difference(counted: Counted, failure: Trial, wrong_solver: WrongSolver | None) -> Difference:
    """The finds that a failure missed or added, as far as they are known.

    They are named as missed only if all were: a count cannot say which of two was lost.
    """
    true = asked_for(counted.finds(failure.grid), failure.arguments)
    if agrees(failure.got, 0):
        return Difference(missed=true)
    theirs = wrong_solver(failure.grid) if wrong_solver else None
    if not isinstance(theirs, list):
        return Difference()
    theirs = asked_for(theirs, failure.arguments)
    times, real = Counter(map(counted.identity, theirs)), set(map(counted.identity, true))
    extra = [find for find in dict.fromkeys(theirs) if counted.identity(find) not in real]
    twice = [find for find in true if times[counted.identity(find)] > 1]
    repeated = [find for find in twice for _ in range(times[counted.identity(find)])]
    return Difference((), extra, repeated)
