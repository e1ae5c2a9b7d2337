"""A notebook as a script, which starts far sooner than a kernel does."""

import ast
import re
from pathlib import Path

from aoclib.files import read_text

TIMING = re.compile(r"^([ \t]*)%%?(?:time|timeit|capture)\b[ \t]*", re.MULTILINE)
# In the script, magics and shell lines do nothing, unless the notebook keeps what they print.
PRELUDE = """\
class get_ipython:
    def getoutput(self, command):
        return __import__("subprocess").getoutput(command).splitlines()
    def __getattr__(self, name):
        return lambda *arguments: None
display = print"""


def as_script(file: Path) -> str:
    # These are slow to import, and a script does without them.
    import nbformat
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        cells = nbformat.reads(read_text(file), as_version=4).cells  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{file.name} cannot be read as a notebook") from None
    as_python = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
    sources = [TIMING.sub(r"\1", cell.source) for cell in cells if cell.cell_type == "code"]
    return "\n".join([PRELUDE, *(printing_its_value(as_python(source)) for source in sources)])


def printing_its_value(cell: str) -> str:
    """Jupyter shows the value of a cell's last line. That line stays as it is, for errors."""
    try:
        *_, last = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return cell  # It is empty, or Python will say what is wrong with it.
    lines = cell.split("\n")
    before, own = lines[: last.lineno - 1], lines[last.lineno - 1 : last.end_lineno]
    if not isinstance(last, ast.Expr) or last.col_offset or re.search(r";\s*(#.*)?$", own[-1]):
        return cell
    return "\n".join([*before, "_ = (", *own, ")", "if _ is not None: print(_)", ""])
