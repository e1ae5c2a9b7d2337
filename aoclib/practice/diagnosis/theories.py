"""Say what some wrong answers show: by a model that gives them all, or else by one small case."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from aoclib import day10
from aoclib.practice.diagnosis import mistakes
from aoclib.practice.diagnosis.edges import SIDES
from aoclib.practice.diagnosis.mistakes import Mistake, Model
from aoclib.practice.diagnosis.weights import PATTERNS, by_weights, kind_of
from aoclib.practice.trials import Trial
from aoclib.record.finds import COUNTED, CROSSES, WORDS, Counted, Find, asked_for, trails
from aoclib.wording import listed

# Fewer wrong answers than this could match a model by chance.
EVIDENCE = 3
LARGEST = 1600  # Cells. Models are slow, and need no more.


class Diagnosis(NamedTuple):
    name: str | None = None
    hint: str | None = None
    model: Model | None = None


def answer_of(output: Any, trial: Trial) -> Any:
    """What a model that gave `output` for the grid would answer in this trial."""
    if isinstance(output, list) and not isinstance(trial.expected, list):
        output = len(asked_for(output, trial.arguments))
    elif len(trial.arguments) > 1:
        return None
    return bool(output) if isinstance(trial.expected, bool) else output


def fits(model: Model, trials: Sequence[Trial]) -> bool:
    outputs: dict[int, Any] = {}
    for trial in trials:
        if id(trial.grid) not in outputs:
            outputs[id(trial.grid)] = model(trial.grid)
        if answer_of(outputs[id(trial.grid)], trial) != trial.got:
            return False
    return True


def answered(trials: Sequence[Trial]) -> list[Trial]:
    """The trials that ended in an answer of the right kind, the wrong ones first."""
    ended = [t for t in trials if t.verdict in ("passed", "wrong") and t.cells <= LARGEST]
    ended = [t._replace(got=bool(t.got)) if type(t.expected) is bool else t for t in ended]
    if not all(isinstance(t.got, type(t.expected)) for t in ended):
        return []
    return sorted(ended, key=lambda trial: not trial.failed)


def by_all_answers(exercise: str, all_trials: Sequence[Trial]) -> Diagnosis:
    """An account of every answer. Calls that crashed are left out."""
    trials = answered(all_trials)
    if sum(trial.failed for trial in trials) < EVIDENCE:
        return Diagnosis()
    if exercise == "day04-bounds":
        return by_sides(trials)
    if len({repr(trial.got) for trial in trials}) == 1 and type(trials[0].got) in (int, bool):
        return Diagnosis(
            f"the answer is always {trials[0].got}",
            ("Perhaps a condition is never true, or always. Does it use its argument?"),
        )
    whole = COUNTED[exercise].whole if exercise in COUNTED else exercise
    for mistake in mistakes.MISTAKES:
        for model in mistake.models.get(whole, []):
            if fits(model, trials):
                return Diagnosis(mistake.name, mistake.hint, model)
    weighed: Mistake | None = by_weights(COUNTED[exercise], trials) if exercise in COUNTED else None
    if weighed:
        return Diagnosis(weighed.name, weighed.hint, weighed.models[whole][0])
    return by_arithmetic(trials) if type(trials[0].expected) is int else Diagnosis()


def by_arithmetic(trials: Sequence[Trial]) -> Diagnosis:
    gap = trials[0].got - trials[0].expected
    if all(trial.got - trial.expected == gap for trial in trials):
        name = f"every answer is {abs(gap)} too {'high' if gap > 0 else 'low'}"
        return Diagnosis(name, "Perhaps a total starts from the wrong number.")
    factor = trials[0].got // (trials[0].expected or 1)
    if all(trial.got == factor * trial.expected for trial in trials):
        return Diagnosis(
            f"every answer is {factor} times the right one", "Perhaps a loop runs again."
        )
    return Diagnosis()


def by_sides(trials: Sequence[Trial]) -> Diagnosis:
    """For a bounds check: which of the cells at and just beyond each side it gets wrong."""
    told = []
    for words, _, distance in SIDES.values():
        for depth, fate in (
            (-1, f"just beyond the {words} are accepted"),
            (0, f"in the {words} are refused"),
        ):
            others = [other for _, _, other in SIDES.values() if other is not distance]
            there = [
                trial
                for trial in trials
                if distance(trial.grid, trial.arguments[1:]) == depth
                and all(other(trial.grid, trial.arguments[1:]) >= 0 for other in others)
            ]
            told += [f"cells {fate}"] * (bool(there) and all(trial.failed for trial in there))
    hint = "Perhaps a test is missing or off by one. Which are the first and last valid indices?"
    if not told and all(len(t.grid) != len(t.grid[0]) for t in trials if t.failed):
        return Diagnosis("it is right only on square grids", "Which length limits a row number?")
    return Diagnosis("; ".join(told), hint) if told else Diagnosis()


class Difference(NamedTuple):
    missed: Sequence[Find] = ()
    extra: Sequence[Find] = ()


def difference(exercise: str, failure: Trial, model: Model | None) -> Difference:
    """What was missed or counted in error in one failing call, as far as that is known."""
    if exercise not in COUNTED or failure.verdict != "wrong" or failure.cells > LARGEST:
        return Difference()
    counted = COUNTED[exercise]
    true = asked_for(counted.finds(failure.grid), failure.arguments)
    got = bool(failure.got) if type(failure.expected) is bool else failure.got
    output = model(failure.grid) if model else None
    if isinstance(output, list) and answer_of(output, failure) == got:
        theirs = asked_for(output, failure.arguments)
        return Difference(counted.surplus(true, theirs), counted.surplus(theirs, true))
    return Difference(true) if got == 0 else Difference()


def by_one_case(exercise: str, failure: Trial, passes: Callable[[Find], bool]) -> Diagnosis:
    """What a shrunk failure shows. `passes` tries the code on one find with all else blank."""
    if exercise not in COUNTED or not answered([failure]):
        return Diagnosis()
    counted, grid, got = COUNTED[exercise], failure.grid, int(answered([failure])[0].got)
    true = asked_for(counted.finds(grid), failure.arguments)
    if got < 0:
        return Diagnosis("the answer can be negative")
    if not true:
        return Diagnosis(counted_for_nothing(counted, failure))
    if len(true) <= 3 and all(map(passes, true)):
        return Diagnosis(in_company(counted, grid, true, got))
    if got > len(true):
        return Diagnosis(f"it can count {got:,} where there {is_or_are(len(true), counted)}")
    kinds = dict.fromkeys(kind_of(grid, find) for find in true if counted in (WORDS, CROSSES))
    which = ""
    if not got and counted is WORDS:
        which = f" going {listed(kinds)}"
    elif not got and counted is CROSSES:
        which = f" with their Ms {listed(PATTERNS[kind] for kind in kinds)}"
    return Diagnosis(f"some {counted.nouns}{which} are missed")


def is_or_are(number: int, counted: Counted) -> str:
    return f"is only one {counted.noun}" if number == 1 else f"are only {number} {counted.nouns}"


def in_company(counted: Counted, grid: Any, true: Sequence[Find], got: int) -> str:
    """Each find is counted rightly alone, so it is what else is on the grid that matters."""
    is_high = got > len(true)
    claim = (
        f"too many {counted.nouns} can be counted" if is_high else f"a {counted.noun} can be missed"
    )
    if counted in (WORDS, CROSSES):
        if len(true) == 1:
            return f"letters near a {counted.noun} can change whether, or how often, it counts"
        share = any(set(a.cells) & set(b.cells) for a, b in combinations(true, 2))
        when = "two share a letter" if share else "the grid holds several"
        return f"{claim} when {when}"
    ways = trails(grid)
    if len({trail.cells[0] for trail in ways}) > 1:
        return f"{claim} when the map has a second trailhead"
    if len({trail.cells[-1] for trail in ways}) < len(ways):
        return f"{claim} where two trails meet"
    forks = any(len(day10.uphill_neighbors(grid, cell)) > 1 for way in ways for cell in way.cells)
    if forks:
        return f"{claim} at a fork"
    if len(day10.trailheads(grid)) > 1:
        return f"{claim} when the map has a second trailhead, even one that leads nowhere"
    return f"ground that is on no trail can change the number of {counted.nouns}"


def counted_for_nothing(counted: Counted, failure: Trial) -> str:
    grid = failure.grid
    centres = [(r, c) for r in range(1, len(grid) - 1) for c in range(1, len(grid[0]) - 1)]
    centres = [
        (r, c) for r, c in centres if grid[r][c] == "A" and failure.arguments[1:] in ((), (r, c))
    ]
    if counted is CROSSES and len(centres) == 1:
        [(r, c)] = centres
        diagonals = (f"{grid[r - 1][c - k]}A{grid[r + 1][c + k]}" for k in (1, -1))
        return f"a cross can be counted where the diagonals read {listed(diagonals)}"
    lack = "no trail from 0 to 9" if counted.whole.startswith("day10-part") else "none"
    return f"a {counted.noun} can be counted where there is {lack}"
