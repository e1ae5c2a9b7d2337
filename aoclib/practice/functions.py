"""A learner's function, as something that gives answers."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib.practice.trials import Arguments, Budget, Recorder, copied, settled
from aoclib.record.learner.runs import record_function
from aoclib.record.learner.steps import Recording
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import SECONDS
from aoclib.running.state import State


def keep_everything() -> None:
    """Unless it is made to forget, a function remembers what it would in a notebook."""


@dataclass(frozen=True)
class Function:
    function: Callable[..., Any]
    state: State  # As the check found it.
    before_each_grid: Callable[[], None] = keep_everything
    earlier: Sequence[Arguments] = ()  # Calls to make first, for a replay that depends on them.

    budget = Budget(samples=80, unusual=6, any_shape=200, fresh=16, shrinking=120)

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", "your function"))

    @property
    def parameters(self) -> list[str]:
        try:
            parameters = inspect.signature(self.function).parameters.values()
        except ValueError:
            return []  # A built-in that has no signature.
        return [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]

    @property
    def recorder(self) -> Recorder:
        return self.record

    def run(self, arguments: Arguments, seconds: float = SECONDS) -> Run:
        given = copied(arguments)
        return run_guarded(lambda: settled(self.function(*given)), seconds)

    def runs(self, calls: Sequence[Arguments]) -> Iterator[Run]:
        for number, arguments in enumerate(calls):
            if number == 0 or arguments[0] is not calls[number - 1][0]:
                self.before_each_grid()
            yield self.run(arguments)

    def record(self, arguments: Arguments, thorough: bool) -> Recording:
        # The learner may have changed their variables, or their helpers, since the check.
        with State(self.function).borrowed(), self.state.borrowed():
            self.before_each_grid()
            for call in self.earlier:
                self.run(call)
            return record_function(self.function, *arguments, thorough=thorough)
