"""A learner's function, as something that gives answers."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.trials import Arguments, Recorder, cell_count, copied, settled
from aoclib.record.learner.runs import record_function
from aoclib.record.learner.steps import SMALL_GRID, Recording
from aoclib.running.copying import Copy
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import PATIENT, QUICK, Limit
from aoclib.running.meter import Meter
from aoclib.running.rebuilding import Edit


def answer_to(arguments: Arguments, function: Callable[..., Any]) -> Any:
    return settled(function(*copied(arguments)))


@dataclass
class Function:
    task: Task
    original: Callable[..., Any]
    function: Callable[..., Any]  # As the check found it. It is only copied, and never run.
    shared: Sequence[type]
    edit: Edit | None = None
    starts_afresh: bool = False  # On each grid. If not, it remembers what it would in a notebook.
    earlier: Sequence[Arguments] = ()  # Calls to make first, for a replay that depends on them.

    shrinking = 120

    @classmethod
    def for_task(cls, task: Task, function: Callable[..., Any]) -> "Function":
        """The function, ready to be checked.

        It shares a teacher's classes, so that answers compare.
        """
        shared = []
        if task.is_a_teachers:
            for part in task.exercise.reference, task.exercise.accepts, task.exercise.cases():
                shared += Copy(part).found(type)
        return cls(task, function, Copy(function, shared).function, shared)

    def __post_init__(self) -> None:
        self.meter = Meter(self.function, self.shared, self.edit)
        self.grid: Any = None  # Of the last call.

    @property
    def name(self) -> str:
        return str(getattr(self.original, "__name__", "your function"))

    @property
    def parameters(self) -> list[str]:
        try:
            parameters = inspect.signature(self.original).parameters.values()
        except ValueError:
            return []  # A built-in that has no signature.
        return [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]

    @property
    def recorder(self) -> Recorder:
        return self.record

    def meter_for(self, arguments: Arguments) -> Meter:
        if self.starts_afresh and arguments[0] is not self.grid:
            self.meter, self.grid = Meter(self.function, self.shared, self.edit), arguments[0]
        return self.meter

    def run(self, arguments: Arguments, limit: Limit | None = None) -> Run:
        is_quick = not self.task.is_a_teachers and cell_count(arguments[0]) < SMALL_GRID
        limit = limit or (QUICK if is_quick else PATIENT)
        run = self.meter_for(arguments).run(partial(answer_to, arguments), limit)
        if run.error.startswith("PicklingError") and not self.edit:
            # It hands work to other processes, which can be given only the original.
            return run_guarded(partial(answer_to, arguments, self.original), limit.seconds)
        return run

    def runs(self, calls: Sequence[Arguments]) -> Iterator[Run]:
        self.grid = None
        return map(self.run, calls)

    def record(self, arguments: Arguments, folds: bool = True) -> Recording:
        return record_function(
            self.function,
            *arguments,
            earlier=self.earlier,
            shared=self.shared,
            edit=self.edit,
            folds=folds,
        )
