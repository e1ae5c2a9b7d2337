"""A notebook as a script, which starts far sooner than a kernel does."""

import ast
import re
from pathlib import Path

from aoclib.files import read_text

TIMED = re.compile(r"^([ \t]*)%(?:time|timeit)[ \t]+", re.MULTILINE)
FOR_JUPYTER = re.compile(r"^([ \t]*)(?:%%?[a-z]|![a-z]).*", re.MULTILINE)
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")


def as_script(file: Path) -> str:
    import nbformat  # Slow to import, and a script does without it.

    try:
        cells = nbformat.reads(read_text(file), as_version=4).cells  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{file.name} cannot be read as a notebook") from None
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    scripts = [as_python(source) for source in sources if not OTHER_LANGUAGE.match(source)]
    return "\n\n".join([*scripts, ""])


def as_python(cell: str) -> str:
    """Without its magics and shell commands, and printing the value that Jupyter would show."""
    for source in cell, FOR_JUPYTER.sub(r"\1pass", TIMED.sub(r"\1", cell)):
        try:
            statements = ast.parse(source).body
        except SyntaxError:
            continue
        if not statements or not isinstance(last := statements[-1], ast.Expr) or last.col_offset:
            return source
        lines = source.split("\n")
        lines[last.lineno - 1] = f"_ = {lines[last.lineno - 1]}"
        return "\n".join([*lines, "if _ is not None: print(_)"])
    return cell  # Python will say what is wrong with it.
