"""A description of a bug, in a form that predicts what the code will answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aoclib.practice.trials import Arguments, Trial, agrees
from aoclib.record.finds import Counted, Find


class Theory(NamedTuple):
    name: str
    hint: str
    output: Callable[[Arguments], Any]  # For one call: the answer, or a list of what is counted.

    def predicts(self, arguments: Arguments, right: Any) -> Any:
        """The answer, of the same kind as the `right` one."""
        output = self.output(arguments)
        if isinstance(output, list) and not isinstance(right, list):
            output = len(output)
        return bool(output) if isinstance(right, bool) else output

    def foretells(self, trial: Trial) -> bool:
        return agrees(trial.got, self.predicts(trial.arguments, trial.expected))

    def foretells_all(self, trials: Sequence[Trial]) -> bool:
        return all(self.foretells(trial) for trial in trials)


def theory_from(name: str, hint: str, model: Callable[[Any], Any]) -> Theory:
    """`model` counts over a whole grid, while a call may ask about only one cell of it."""
    outputs: dict[int, tuple[Any, Any]] = {}  # The grid is kept too, so that its id stays its own.

    def output(arguments: Arguments) -> Any:
        grid = arguments[0]
        if id(grid) not in outputs:
            outputs[id(grid)] = grid, model(grid)
        _, counted = outputs[id(grid)]
        if isinstance(counted, list):
            return asked_for(counted, arguments)
        return counted if len(arguments) == 1 else None

    return Theory(name, hint, output)


def asked_for(finds: Sequence[Find], arguments: Arguments) -> list[Find]:
    """The finds that one call is about: all, or those from its cell and in its direction."""
    _, *where = arguments
    if not where:
        return list(finds)
    start = where[0] if len(where) == 1 else tuple(where)
    return [find for find in finds if (*find.start, *find.direction) == start]


class Difference(NamedTuple):
    missed: Sequence[Find] = ()
    extra: Sequence[Find] = ()  # Counted, and not there at all.
    repeated: Sequence[Find] = ()  # There, and listed as often as it is counted.


def difference(counted: Counted, failure: Trial, theory: Theory | None) -> Difference:
    """What was missed or counted in error in one failing call, as far as that is known."""
    true = asked_for(counted.finds(failure.grid), failure.arguments)
    theirs = theory.output(failure.arguments) if theory else None
    if not isinstance(theirs, list):
        return Difference(missed=true) if agrees(failure.got, 0) else Difference()
    times = Counter(map(counted.identity, theirs))
    missed, repeated = [], []
    for find in true:
        times_counted = times[counted.identity(find)]
        if times_counted == 0:
            missed.append(find)
        elif times_counted > 1:
            repeated += [find] * times_counted
    real = {counted.identity(find) for find in true}
    extra = [find for find in dict.fromkeys(theirs) if counted.identity(find) not in real]
    return Difference(missed, extra, repeated)
