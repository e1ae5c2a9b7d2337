"""Record a copy of a function, or a script, under the guard."""

import ast
import copy
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import CodeType
from typing import Any

from aoclib.record.learner.hooks import Reads, Steps, with_hooks
from aoclib.record.learner.narration import HIDDEN, ending
from aoclib.record.learner.pairs import Reading
from aoclib.record.learner.places import with_places
from aoclib.record.learner.recorder import Recorder
from aoclib.record.learner.steps import LineStep, Recording
from aoclib.running.authorship import SOLVERS, is_learners
from aoclib.running.copying import Copy, file_of
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import PATIENT, QUICK
from aoclib.running.meter import Meter
from aoclib.running.rebuilding import Edit

ENDLESS_STEPS = 1000  # An endless run has shown what it does by then.

Call = Callable[[], Any]


def with_steps(tree: ast.Module, _: str) -> ast.Module:
    return with_hooks(Steps(), tree)


def with_steps_or_reads(tree: ast.Module, filename: str) -> ast.Module:
    """Hook a learner's code for steps, and our solvers only for what they read."""
    return with_hooks(Reads() if filename in SOLVERS else Steps(), tree)


def record_function(
    function: Callable[..., Any],
    grid: Any,
    *arguments: Any,
    earlier: Sequence[tuple[Any, ...]] = (),
    shared: Iterable[type] = (),
    edit: Edit | None = None,
    folds: bool = True,
) -> Recording:
    """Run `function` on a copy of `grid`, after making the `earlier` calls unrecorded."""
    subject = file_of(function)
    files = SOLVERS if subject in SOLVERS else {subject}

    def has_steps(code: CodeType) -> bool:
        return is_learners(code) or code.co_filename in files

    def prepared(clone: Copy) -> Call:
        for call in earlier:
            run_guarded(partial(clone.function, *clone.of(copy.deepcopy(call))))
        given = copy.deepcopy(grid)
        if type(given) is list:  # Equal strings may be one object, which could not be told apart.
            given = ["".join(list(row)) if type(row) is str else row for row in given]
        recorder.forms.accept(given, Reading())
        return partial(clone.function, given, *clone.of(arguments))

    recorder = Recorder(grid, has_steps, folds)
    rewrite = with_steps if subject in SOLVERS else with_steps_or_reads
    run = recorded(recorder, prepared(Copy(function, shared, rewrite, recorder.hooks, edit)))
    if recorder.cut_short:  # Hooks are slow, so a copy with none gives the end of the run.
        meter = Meter(function, shared, edit)
        call = partial(noting_a_crash, recorder, prepared(meter.copy))
        run = meter.run(lambda _: call(), QUICK if recorder.is_small else PATIENT)
    return recording(recorder, run, ending(run, recorder.is_small))


def record_script(grid: Any, run_with: Callable[[dict[str, Any]], None]) -> Recording:
    """Record a script. `run_with` is given the hooks, and runs it on `grid`."""
    recorder = Recorder(grid, is_learners, folds=True)
    run = recorded(recorder, partial(run_with, recorder.hooks))
    if recorder.cut_short:
        return recording(recorder, Run(), "")
    is_clean = not (run.error or run.exceeded)
    return recording(
        recorder, run, "The script ends." if is_clean else ending(run, recorder.is_small)
    )


def recorded(recorder: Recorder, call: Call) -> Run:
    def watched() -> Any:
        recorder.is_busy = False
        try:
            return noting_a_crash(recorder, call)
        finally:
            recorder.is_busy = True
            recorder.log.close()

    seconds = QUICK.seconds if recorder.is_small else PATIENT.seconds
    return run_guarded(watched, seconds, recorder.on_print)


def noting_a_crash(recorder: Recorder, call: Call) -> Any:
    try:
        return call()
    except Exception as error:
        recorder.is_busy = True
        recorder.log.note_crash(error)
        raise


def last_step(recorder: Recorder, run: Run) -> LineStep:
    """The crash; or no line, if the run ended unrecorded; or else the last line that is shown."""
    steps = recorder.log.steps or [LineStep()]
    if run.error and recorder.log.crash:
        return recorder.log.crash
    if recorder.cut_short and not run.exceeded:
        return LineStep(steps[0].source, depth=1)
    return steps[-1]._replace(sentence="", touches=(), tests=(), outcomes=(), printed="", fold=None)


def what_was_not_seen(steps: Sequence[LineStep]) -> str:
    if not steps:
        return "Python kept no source for it, so it has no steps."
    was_seen = any(step.touches or step.tests or (step.fold and step.fold.cells) for step in steps)
    return "" if was_seen else HIDDEN


def recording(recorder: Recorder, run: Run, end: str) -> Recording:
    if recorder.cut_short and run.exceeded:
        del recorder.log.steps[ENDLESS_STEPS:]
    steps, last = recorder.log.steps, last_step(recorder, run)
    if recorder.cut_short:
        told = [f"{recorder.cut_short}.", last.sentence, end]
    else:
        told = [last.sentence, end, "" if run.error or run.exceeded else what_was_not_seen(steps)]
    steps = [*steps, last._replace(sentence=" ".join(filter(None, told)))]
    borders = {0, *(form.reading.border for form in recorder.forms.known.values())}
    steps = with_places(steps, borders, recorder.log.variables.grid_names)
    return Recording(steps, run, cut_short=recorder.cut_short)
