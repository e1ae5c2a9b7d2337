"""The source of some functions, as a notebook or a slide shows it."""

import ast
import inspect
from collections.abc import Callable
from typing import Any

from aoclib.running.authorship import is_learners


class Listing(str):
    def _repr_markdown_(self) -> str:
        """The code in a box that scrolls, since Jupyter would break lines inside a word."""
        ems = round(0.61 * max(map(len, self.split("\n")))) + 2
        opening = f'<div style="overflow-x:auto"><div style="min-width:{ems}em;padding-left:0.5em">'
        return f"{opening}\n\n````python\n{self}````\n\n</div></div>"

    def __repr__(self) -> str:
        return str(self)


def plain_source(function: Callable[..., Any]) -> str:
    """A function's source. A library's loses its annotations, and a learner's keeps them."""
    text = inspect.getsource(function)
    if not inspect.isfunction(function) or is_learners(function.__code__) or text[0].isspace():
        return text
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return text
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    parameters = ast.unparse(definition.args).replace("'", '"')
    body = text.splitlines(keepends=True)[definition.body[0].lineno - 1 :]
    return f"def {definition.name}({parameters}):\n" + "".join(body)
