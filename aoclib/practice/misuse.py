"""Functions that are not wrong so much as unfinished, or written to be called in another way."""

import dis
import inspect
import re
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from aoclib.common.require import is_grid
from aoclib.common.wording import brief, count
from aoclib.grid import as_text
from aoclib.practice.diagnosis.error_hints import CACHE_HINT
from aoclib.practice.functions import Function
from aoclib.practice.trials import Trial, agrees
from aoclib.running.copying import CachedFunction
from aoclib.running.limits import BRIEF

AS_SCRIPT = 'To check a whole script, give its file: check(exercise, "mine.py").'
TRIED_IN_OTHER_FORMS = 4
KINDS = {bool: "True or False", int: "one whole number", list: "a list"}
OTHER_FORMS: dict[str, Callable[[str], Any]] = {
    "the text of the file": lambda text: text,
    'rows of text, in which a height is "0" and not 0': str.split,
    "a list of lists of characters": lambda text: list(map(list, text.split())),
}


def is_blank(function: Any) -> bool:
    """Does it do nothing at all, as with only `pass` for a body?"""
    if not isinstance(function, FunctionType):
        return False
    steps = [s for s in dis.get_instructions(function) if s.opname not in ("RESUME", "NOP")]
    return len(steps) <= 2 and "CONST" in steps[0].opname and steps[0].argval is None


def contract(candidate: Function, trial: Trial) -> str:
    grid, *others = trial.arguments
    name, *_ = candidate.parameters or ["grid"]
    call = f"{candidate.name}({', '.join([name, *map(brief, others)])})"
    form = "a list of strings" if isinstance(grid[0], str) else "a list of lists of whole numbers"
    sample = brief([row[:4] for row in grid[:2]])
    wanted = KINDS.get(type(trial.expected), f"something like {brief(trial.expected)}")
    return (
        f"It is called as {call}, where {name} is {form}, such as {sample}. "
        f"It should return {wanted}."
    )


def takes(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:
        pass  # A built-in that has no signature.
    return True


def is_right_when_given(form: Callable[[str], Any], candidate: Function, trial: Trial) -> bool:
    grid, *others = trial.arguments
    run = candidate.run((form(as_text(grid)), *others), BRIEF)
    return agrees(run.result, trial.expected)


def misuse(candidate: Function, trials: Sequence[Trial]) -> list[str]:
    """What to say if the trouble is what the function takes or returns."""
    telling = [trial for trial in trials if trial.expected] or trials
    if not all(trial.verdict in ("wrong", "crashed") and is_grid(trial.grid) for trial in telling):
        return []
    first = telling[0]
    advice, error = contract(candidate, first), first.run.error
    takes_only_a_grid = len(first.arguments) == 1
    if not takes(candidate.function, first.arguments):
        return [advice, AS_SCRIPT] if takes_only_a_grid else [advice]
    if isinstance(candidate.function, CachedFunction) and not first.run.line:
        return [CACHE_HINT]
    if isinstance(first.got, list | tuple) and type(first.expected) is int:
        values = count(len(first.got), "value")
        return [f"It returns {values}. Return only this one answer.", advice]
    some = [trial for trial in telling if trial.expected][-TRIED_IN_OTHER_FORMS:]
    for name, form in OTHER_FORMS.items():
        if some and all(is_right_when_given(form, candidate, trial) for trial in some):
            return [f"It gives the right answers if it is given {name}.", advice]
    if re.search("^(FileNotFound|EOF)Error|PathLike|read_text", error):
        return [advice, AS_SCRIPT]
    return []
