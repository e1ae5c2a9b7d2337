"""Record a copy of a function, or a script, under the guard."""

import ast
import copy
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import CodeType
from typing import Any

from aoclib.record.learner.hooks import Reads, Steps, with_hooks
from aoclib.record.learner.narration import HIDDEN, ending
from aoclib.record.learner.pairs import Reading
from aoclib.record.learner.places import with_places
from aoclib.record.learner.recorder import Draft, Recorder
from aoclib.record.learner.steps import LineStep, Recording
from aoclib.running.authorship import SOLVERS, is_learners, where_it_failed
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
    """What our solvers read shows at the learner's line that calls them."""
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

    def prepared(twin: Copy) -> Call:
        for call in earlier:
            run_guarded(partial(twin.function, *twin.of(copy.deepcopy(call))))
        given = copy.deepcopy(grid)
        if type(given) is list:  # Equal strings may be one object, which could not be told apart.
            given = ["".join(list(row)) if type(row) is str else row for row in given]
        recorder.forms.accept(given, Reading())
        return partial(twin.function, given, *twin.of(arguments))

    recorder = Recorder(grid, has_steps, folds)
    rewrite = with_steps if subject in SOLVERS else with_steps_or_reads
    run, crash = recorded(recorder, prepared(Copy(function, shared, rewrite, recorder.hooks, edit)))
    if recorder.cut_short:  # Hooks are slow, so a copy with none gives the end of the run.
        meter, crash = Meter(function, shared, edit), []
        call = partial(noting_a_crash, recorder, crash, prepared(meter.copy))
        run = meter.run(lambda _: call(), QUICK if recorder.is_small else PATIENT)
    return recording(recorder, run, crash, ending(run, recorder.is_small))


def record_script(grid: Any, run_with: Callable[[dict[str, Any]], None]) -> Recording:
    """`run_with` is given the hooks, and runs a script that has them and reads `grid` itself."""
    recorder = Recorder(grid, is_learners, folds=True)
    run, crash = recorded(recorder, partial(run_with, recorder.hooks))
    if recorder.cut_short:
        return recording(recorder, Run(), [], "")
    is_clean = not (run.error or run.exceeded)
    end = "The script ends." if is_clean else ending(run, recorder.is_small)
    return recording(recorder, run, crash, end)


def recorded(recorder: Recorder, call: Call) -> tuple[Run, list[LineStep]]:
    """Also gives the step at which it crashed, if it did."""
    crash: list[LineStep] = []

    def watched() -> Any:
        recorder.is_busy = False
        try:
            return noting_a_crash(recorder, crash, call)
        finally:
            recorder.is_busy = True
            recorder.close()

    seconds = QUICK.seconds if recorder.is_small else PATIENT.seconds
    return run_guarded(watched, seconds, recorder.on_print), crash


def noting_a_crash(recorder: Recorder, crash: list[LineStep], call: Call) -> Any:
    """The error's frames still hold their variables, even if the recording ended long ago."""
    try:
        return call()
    except Exception as error:
        recorder.is_busy = True
        way = [p for p in traceback.walk_tb(error.__traceback__) if recorder.has_steps(p[0].f_code)]
        if way:
            place = where_it_failed(error) or way[-1]
            frames = [frame for frame, _ in way[: way.index(place) + 1]]
            draft, recorder.open = recorder.open, None
            if not draft or (draft.frames[-1], draft.line) != place:
                recorder.open, draft = draft, Draft(frames, place[1])
            crash.append(recorder.finished(draft))
        raise


def recording(recorder: Recorder, run: Run, crash: list[LineStep], end: str) -> Recording:
    steps = recorder.steps
    if recorder.cut_short and run.exceeded:
        steps = steps[:ENDLESS_STEPS]
    if crash:
        [last] = crash
    else:
        # It stands on the last line that ran, unless the run went on from there.
        last = steps[-1] if steps else LineStep()
        if recorder.cut_short:
            last = LineStep(steps[0].source if steps else last.source, depth=1)
        last = last._replace(sentence="", touches=(), tests=(), outcomes=(), printed="", fold=None)
    skip = f"{recorder.cut_short}." if recorder.cut_short else ""
    was_seen = any(step.touches or step.tests or (step.fold and step.fold.cells) for step in steps)
    hidden = "" if was_seen or skip or run.error or run.exceeded else HIDDEN
    if hidden and not steps:
        hidden = "Python kept no source for it, so it has no steps."
    sentence = " ".join(filter(None, [skip, last.sentence, end, hidden]))
    borders = {0, *(form.reading.border for form in recorder.forms.known.values())}
    steps = [*steps, last._replace(sentence=sentence)]
    return Recording(with_places(steps, borders, recorder.variables.grid_names), run)
