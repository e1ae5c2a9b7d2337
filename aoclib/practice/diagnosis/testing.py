"""Find the theories that fit some wrong answers, and try to refute them before one is told."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from aoclib.practice.diagnosis import mistakes
from aoclib.practice.diagnosis.theory import Theory, theory_from
from aoclib.practice.diagnosis.weights import by_direction, by_weights
from aoclib.practice.examination import Examiner
from aoclib.practice.exercises.catalogue import Family, Task
from aoclib.practice.exercises.samples import by_size, lone_words
from aoclib.practice.trials import Trial, failed
from aoclib.record.finds import CROSSES, WORDS

# A theory must foretell this many wrong answers on fresh grids. Fewer could be luck.
CONFIRMATIONS = 3
ROUNDS = 3
TRIED_ON_LARGE = 8  # Theories. A model is slow on a full-size grid.
RIVALS = 4  # How many other theories a test is meant to tell the first one from.
Source = Callable[[Sequence[Trial]], Iterable[Theory]]  # Of theories, from some small trials.


def diagnose(examiner: Examiner, trials: Sequence[Trial]) -> tuple[Theory | None, list[Trial]]:
    """A theory that has foretold every answer, if there is one, and the small wrong answers."""
    family = examiner.task.family
    if not family or not any(trial.is_small for trial in answered(trials)):
        return None, []
    every_theory = partial(all_theories, examiner.task, family)
    theory, seen = tested(examiner, every_theory, trials, family.fresh_grids())
    if not theory and family.counted is WORDS:
        # A slip in one direction also counts whatever lies where it looks, which hides the rule.
        theory, seen_alone = tested(examiner, by_direction, [], lone_words())
        if theory:
            name = f"where a grid holds just one word, {theory.name}"
            theory, seen = theory._replace(name=name), seen_alone
    return theory, [trial for trial in seen if trial.verdict == "wrong" and trial.is_small]


def tested(
    examiner: Examiner, source: Source, trials: Sequence[Trial], unused: list[Any]
) -> tuple[Theory | None, list[Trial]]:
    """Fit theories to the answers so far, and run the code on grids that might refute them."""
    task, seen = examiner.task, list(trials)
    for _ in range(ROUNDS):
        if examiner.is_late or (seen and not failed(answered(seen))):
            break
        theories = fitting(source, answered(seen)) if seen else []
        if seen and not theories and task.counted not in (WORDS, CROSSES):
            break  # Only weights can be settled by more answers.
        grids = hardest_for(theories, task, unused, examiner.candidate.budget.fresh)
        unused = [grid for grid in unused if grid not in grids]
        fresh = examiner.on_grids(grids)
        seen += fresh
        if len(failed(answered(fresh))) >= CONFIRMATIONS:
            for theory in theories:
                if theory.foretells_all(answered(fresh)):
                    return theory, seen
    return None, seen


def answered(trials: Sequence[Trial]) -> list[Trial]:
    """Those that ended in an answer, or none if an answer was of the wrong kind."""
    ended = [trial for trial in trials if trial.verdict in ("passed", "wrong")]
    for number, trial in enumerate(ended):
        if isinstance(trial.expected, bool) and not is_a_truth_in_quotes(trial.got):
            truth = trial.expected if trial.verdict == "passed" else not trial.expected
            ended[number] = trial._replace(run=trial.run._replace(result=truth))
        elif type(trial.got) is float and trial.got.is_integer():
            ended[number] = trial._replace(run=trial.run._replace(result=int(trial.got)))
        elif not isinstance(trial.got, type(trial.expected)) or is_huge(trial.got):
            return []
    return ended


def is_huge(value: object) -> bool:
    return isinstance(value, int) and abs(value) > 10**12


def is_a_truth_in_quotes(value: object) -> bool:
    return isinstance(value, str) and value.lower() in ("true", "false")


def fitting(source: Source, trials: Sequence[Trial]) -> list[Theory]:
    """The first few theories that give every one of these answers."""
    small = [trial for trial in trials if trial.is_small]
    large = [trial for trial in trials if not trial.is_small]
    # Most theories fall at once on a small grid that went wrong, so those come first.
    small.sort(key=lambda trial: not trial.failed)
    fit_small = (theory for theory in source(small) if theory.foretells_all(small))
    fit_all = (
        theory for theory in islice(fit_small, TRIED_ON_LARGE) if theory.foretells_all(large)
    )
    return list(islice(fit_all, 1 + RIVALS))


def all_theories(task: Task, family: Family, trials: Sequence[Trial]) -> Iterator[Theory]:
    first = trials[0]
    if isinstance(first.got, int) and all(trial.got == first.got for trial in trials):
        hint = "Which of your conditions is never true, or always? Does it return too soon?"
        yield Theory(f"the answer is always {first.got}", hint, lambda _: first.got)
        return
    for mistake in mistakes.MISTAKES:
        for model in mistake.models.get(family.mistakes_of or task.name, []):
            if family.counted:
                yield theory_from(mistake.name, mistake.hint, model)
            else:
                yield Theory(mistake.name, mistake.hint, unpacked(model))
    if family.counted and first.failed:
        yield from by_weights(family.counted, trials)
    if type(first.expected) is int and first.failed:
        yield from by_arithmetic(unpacked(task.exercise.reference), failed(trials)[-1])


def unpacked(function: Callable[..., Any]) -> Callable[[Any], Any]:
    return lambda arguments: function(*arguments)


def by_arithmetic(right: Callable[[Any], int], failure: Trial) -> Iterator[Theory]:
    gap = failure.got - failure.expected
    name = f"every answer is {abs(gap):,} too {'high' if gap > 0 else 'low'}"
    hint = "What does your total start from, and what is done to it at the end?"
    yield Theory(name, hint, lambda arguments: right(arguments) + gap)
    if failure.expected and (factor := failure.got // failure.expected) > 1:
        name = f"every answer is {factor:,} times the right one"
        hint = "How many times does your code come to each thing that it counts?"
        yield Theory(name, hint, lambda arguments: right(arguments) * factor)
    name, hint = "every answer is half the right one", "Is each thing really found twice?"
    yield Theory(name, hint, lambda arguments: right(arguments) // 2)


def hardest_for(theories: Sequence[Theory], task: Task, grids: list[Any], room: int) -> list[Any]:
    """Grids on which the first theory differs from its rivals, and from the right answer.

    Some more are where it says that the code is right, since a bug may be wider than it says.
    """
    if not theories:
        return grids[:room]  # More answers may yet settle the weights.

    calls = [task.calls(grid) for grid in grids]
    right = [[task.exercise.reference(*call) for call in on_one] for on_one in calls]

    def predictions(theory: Theory, number: int) -> list[Any]:
        return list(map(theory.predicts, calls[number], right[number]))

    numbers = range(len(grids))
    said = [predictions(theories[0], number) for number in numbers]
    chosen = []
    for rival in theories[1:]:
        for number in numbers:
            if predictions(rival, number) != said[number]:
                chosen.append(grids[number])
                break
    wrong = [grids[number] for number in numbers if said[number] != right[number]]
    harmless = [grids[number] for number in numbers if said[number] == right[number]]
    # Large grids have the most in them to catch a theory out.
    chosen += wrong[:CONFIRMATIONS] + by_size(harmless)[-CONFIRMATIONS:] + by_size(wrong)[::-1]
    each_once = {id(grid): grid for grid in chosen}
    return list(each_once.values())[:room]
