"""Run a function or a script once, under the guard and the recorder."""

import copy
import sys
from collections.abc import Callable
from typing import Any

from aoclib.record.learner.definitions import defaults_in, definitions_behind
from aoclib.record.learner.pairs import Reading
from aoclib.record.learner.recorder import Recorder
from aoclib.record.learner.steps import Recording
from aoclib.record.tracing import tracing
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import SECONDS
from aoclib.running.references import within_reach

LONG_RUN_SECONDS = 10


def record_function(
    function: Callable[..., Any], grid: Any, *arguments: Any, thorough: bool = False
) -> Recording:
    """Run `function` on a copy of `grid`. A `thorough` recording is for finding a fault in."""
    reachable = within_reach(function)
    codes = (each.__code__ for each in reachable if hasattr(each, "__code__"))
    recorder = Recorder(grid, next((code.co_filename for code in codes), ""), thorough)
    given = copy.deepcopy(grid)
    if type(given) is list:  # Equal strings may be one object, which could not be told apart.
        given = ["".join(list(row)) if type(row) is str else row for row in given]
    recorder.forms.accept(given, Reading())
    if thorough:
        recorder.steps += definitions_behind(reachable)
    run = run_recorded(lambda: function(given, *arguments), recorder, thorough)
    return recorder.recording(run, is_script=False)


def record_script(run_it: Callable[[], None], file: str, grid: Any, thorough: bool) -> Recording:
    """The script reads `grid` by itself."""
    recorder = Recorder(grid, file, thorough)
    if thorough:
        recorder.steps += defaults_in(file)
    return recorder.recording(run_recorded(run_it, recorder, thorough), is_script=True)


def run_recorded(call: Callable[[], Any], recorder: Recorder, thorough: bool) -> Run:
    def traced() -> Any:
        # Python 3.12 traces no instructions unless some frame has asked before `settrace`.
        sys._getframe().f_trace_opcodes = True
        sys._getframe().f_trace_opcodes = False
        try:
            with tracing(recorder.trace):
                return call()
        except Exception as error:
            try:
                recorder.note_unseen_crash(error)
            except Exception as failure:
                recorder.fail(failure)
            raise

    seconds = SECONDS if recorder.is_small and not thorough else LONG_RUN_SECONDS
    # A run that is stopped by force may not get to give the hook back itself.
    with tracing(None):
        return run_guarded(traced, seconds, recorder.on_print)
