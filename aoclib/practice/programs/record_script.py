"""Run a learner's script, and save its recording. This is a program of its own.

python record_script.py REQUEST_FILE RESULT_FILE SCRIPT [ARGUMENT ...]
"""

import ast
import builtins
import pickle
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any


def main(request: str, result: str, script: str, *arguments: str) -> None:
    sys.path[0] = str(Path(__file__).parents[3])
    from aoclib.practice.programs.notebook import run_notebook
    from aoclib.record.learner.runs import record_script, with_steps
    from aoclib.running.authorship import is_library

    # Many people have a module of their own by this name.
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("aoclib")}
    sys.path[0], sys.argv = str(Path(script).parent), [script, *arguments]
    module, real_input, get_code = ModuleType("__main__"), input, SourceFileLoader.get_code
    module.__file__ = script

    def with_hooks(file: str) -> CodeType:
        tree = with_steps(ast.parse(Path(file).read_bytes()), file)
        return compile(tree, file, "exec", dont_inherit=True)

    def cell_with_hooks(tree: ast.Module) -> ast.Module:
        """Hook a cell, and display its last value, which IPython would now not see."""
        if tree.body and isinstance(last := tree.body[-1], ast.Expr):
            last.value = ast.Call(ast.Name("__display__", ast.Load()), [last.value], [])
        tree = with_steps(ast.fix_missing_locations(tree), "")
        tree.body.append(ast.Pass())
        return ast.fix_missing_locations(tree)

    def get_code_with_hooks(loader: SourceFileLoader, name: str) -> CodeType | None:
        """Load a module, with hooks if it is one of the learner's own."""
        return get_code(loader, name) if is_library(loader.path) else with_hooks(loader.path)

    def run(hooks: dict[str, Any]) -> None:
        vars(builtins).update(hooks, __display__=lambda value: sys.displayhook(value))
        SourceFileLoader.get_code = get_code_with_hooks  # type: ignore[method-assign, assignment]
        # Unlike a function, a script may read its standard input.
        sys.modules["__main__"], sys.stdin, builtins.input = module, sys.__stdin__, real_input
        try:
            if script.endswith(".ipynb"):
                run_notebook(Path(script), cell_with_hooks)
            else:
                exec(with_hooks(script), vars(module))
        except SystemExit as ending:
            if ending.code not in (0, None):
                raise

    recording = record_script(pickle.loads(Path(request).read_bytes()), run)
    sys.modules.update(ours)
    Path(result).write_bytes(pickle.dumps(recording))


if __name__ == "__main__":
    main(*sys.argv[1:])
