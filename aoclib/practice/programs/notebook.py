"""Run a notebook's cells in IPython, which starts far sooner than a kernel does.

python -P notebook.py NOTEBOOK
"""

import ast
import json
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

# These run the learner's code. Other magics do nothing, and nor do shell lines and installs.
MAGICS = {"capture", "cd", "env", "prun", "run", "time", "timeit"}
TIMEIT_OPTIONS = "n:r:tcp:qov:"


def cells_in(file: Path) -> list[str]:
    try:
        cells = json.loads(file.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{file.name} cannot be read as a notebook") from None


def run_notebook(file: Path, rewrite: Callable[[ast.Module], ast.Module] | None = None) -> None:
    """Run the cells, and raise the first error. `rewrite` is given each cell's syntax tree."""
    from IPython.core.interactiveshell import InteractiveShell  # Slow to import.
    from IPython.core.magics.execution import ExecutionMagics
    from traitlets.config import Config

    class Shell(InteractiveShell):
        def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
            line = self.once(line) if magic_name == "timeit" else line
            if magic_name not in MAGICS:
                return None
            # A magic finds the caller's variables by depth, and this method adds a frame.
            return super().run_line_magic(magic_name, line, _stack_depth + 1)

        def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
            line = self.once(line) if magic_name == "timeit" else line
            run: Any = super().run_cell_magic
            return run(magic_name, line, cell) if magic_name in MAGICS else None

        def once(self, line: str) -> str:
            """A %timeit line that runs its code only once.

            It would otherwise take seconds a grid.
            """
            parse = ExecutionMagics(self).parse_options  # type: ignore[no-untyped-call]
            options, code = parse(
                line, TIMEIT_OPTIONS, posix=False, strict=False, preserve_non_opts=True
            )
            return f"-n 1 -r 1 -q {'-o' if 'o' in options else ''} {code}"

        def transform_ast(self, node: ast.Module) -> ast.Module:
            return rewrite(node) if rewrite else node

        def system(self, command: str) -> None:
            pass

        def showtraceback(self, *_: Any, **__: Any) -> None:
            pass

    sys.path.insert(0, "")
    shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.compile.get_code_name = lambda raw, code, number: f"<cell {number}>"
    if rewrite:
        del shell.user_ns["In"], shell.user_ns["Out"]  # A replay would show them as variables.
    shell.displayhook.write_output_prompt = lambda: None
    for cell in cells_in(file):
        shell.run_cell(cell, store_history=True).raise_error()


if __name__ == "__main__":
    try:
        run_notebook(Path(sys.argv[1]))
    except (Exception, KeyboardInterrupt):
        traceback.print_exc()  # Unlike Python 3.11's own, this finds the lines of a cell.
        sys.exit(1)
