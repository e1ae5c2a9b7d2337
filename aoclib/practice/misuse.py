"""Functions that are not wrong so much as unfinished, or written to be called in another way."""

import ast
import dis
import inspect
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from aoclib.grid import as_text
from aoclib.practice.trials import Exercise, Function, Trial, is_grid, judge
from aoclib.record.tracing import source_of
from aoclib.running.authorship import is_learners
from aoclib.running.references import within_reach
from aoclib.wording import brief

KINDS = {bool: "True or False", int: "one whole number", list: "a list"}
OTHER_FORMS: dict[str, Callable[[str], Any]] = {
    "the text of the file": lambda text: text,
    'rows of text, in which a height is "0" and not 0': str.split,
    "a list of lists of characters": lambda text: list(map(list, text.split())),
}


def is_blank(function: Any, placeholders: tuple[object, ...] = (..., None)) -> bool:
    """Does it do nothing but return `...`, or nothing at all?"""
    if not isinstance(function, FunctionType) or not is_learners(function.__code__):
        return False
    steps = [s for s in dis.get_instructions(function) if s.opname not in ("RESUME", "NOP")]
    return (
        len(steps) <= 2
        and any(steps[0].argval is value for value in placeholders)
        and "CONST" in steps[0].opname
    )


def has_gap(function: Any) -> bool:
    """Does it still have a `...` where some code should be?"""
    if not isinstance(function, FunctionType) or not is_learners(function.__code__):
        return False
    try:
        nodes = list(ast.walk(ast.parse("\n".join(source_of(function.__code__).lines))))
    except SyntaxError:
        nodes = []  # A lambda in the middle of a statement.
    # In an index, as NumPy and type hints use it, it is no gap.
    indices = {
        id(n) for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)
    }
    gaps = (
        n for n in nodes if isinstance(n, ast.Constant) and n.value is ... and id(n) not in indices
    )
    return any(gaps) or is_blank(function, (...,))


def blank_helper(function: Callable[..., Any]) -> str | None:
    helpers = (each for each in within_reach(function) if each is not function)
    return next((helper.__name__ for helper in helpers if has_gap(helper)), None)


def contract(candidate: Function, trial: Trial) -> str:
    grid, *others = trial.arguments
    call = f"{candidate.name}({', '.join(['grid', *map(brief, others)])})"
    form = "a list of strings" if isinstance(grid[0], str) else "a list of lists of whole numbers"
    sample = brief([row[:4] for row in grid[:2]])
    wanted = KINDS.get(type(trial.expected), f"something like {brief(trial.expected)}")
    return (
        f"It is called as {call}, where grid is {form}, such as {sample}. "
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


def misuse(exercise: Exercise, candidate: Function, trials: Sequence[Trial]) -> list[str]:
    """What to say if the trouble is what the function takes or returns."""
    telling = [trial for trial in trials if trial.expected] or trials
    if not all(t.verdict in ("wrong", "crashed") and is_grid(t.grid) for t in telling):
        return []
    first, as_script = (
        telling[0],
        'To check a whole script, give its file: check(exercise, "mine.py").',
    )
    advice = [contract(candidate, first)]
    if not takes(candidate.function, first.arguments):
        return [*advice, as_script] if len(first.arguments) == 1 else advice
    if isinstance(first.got, list | tuple) and type(first.expected) is int:
        return [f"It returns {len(first.got)} values. Return only this part's answer.", *advice]
    for form, convert in OTHER_FORMS.items():
        runs = (
            (t, candidate.run((convert(as_text(t.grid)), *t.arguments[1:]), 1)) for t in telling[:4]
        )
        if all(judge(run, trial.expected) == "passed" for trial, run in runs):
            return [f"It gives the right answers if it is given {form}.", *advice]
    error = first.run.error
    if (
        isinstance(error, OSError | EOFError)
        or "PathLike" in str(error)
        or "read_text" in str(error)
    ):
        return [*advice, as_script]
    is_about_the_grid = isinstance(error, TypeError | AttributeError) and len(first.arguments) == 1
    return advice if is_about_the_grid else []
