"""Run a learner's script, and save its recording. This is a program of its own.

python record_script.py REQUEST_FILE RESULT_FILE SCRIPT [ARGUMENT ...]
"""

import builtins
import pickle
import sys
from pathlib import Path
from types import ModuleType


def main(request: str, result: str, script: str, *arguments: str) -> None:
    sys.path[0] = str(Path(__file__).parents[3])
    from aoclib.record.learner.runs import record_script

    # Many people have a module of their own by this name.
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("aoclib")}
    sys.path[0], sys.argv = str(Path(script).parent), [script, *arguments]
    code = compile(Path(script).read_bytes(), script, "exec", dont_inherit=True)
    module, real_input = ModuleType("__main__"), input
    module.__file__ = script

    def run() -> None:
        # Unlike a function, a script may read its standard input.
        sys.modules["__main__"], sys.stdin, builtins.input = module, sys.__stdin__, real_input
        try:
            exec(code, vars(module))
        except SystemExit as ending:
            if ending.code not in (0, None):
                raise

    grid, thorough = pickle.loads(Path(request).read_bytes())
    recording = record_script(run, script, grid, thorough)
    sys.modules.update(ours)
    Path(result).write_bytes(pickle.dumps(recording))


if __name__ == "__main__":
    main(*sys.argv[1:])
