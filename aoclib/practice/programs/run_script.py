"""Run a learner's script so that the input which it opens is ours. This is a program of its own.

    python run_script.py SCRIPT GRID_FILE REPLAY_FILE SPARE [ARGUMENT ...]

It imports next to nothing, because it starts once for every grid.
"""

import builtins
import io
import os
import sys
from collections.abc import Callable
from types import ModuleType

EXAMPLES = "test", "example", "sample", "demo", "small", "mini", "ejemplo", "beispiel"
CODE = ".py", ".pyc", ".so", ".pyd", ".dll", ".pth"
SYSTEM = sys.prefix, sys.base_prefix, "/dev/", "/proc/", "/sys/", "/etc/", "/usr/"
READ_SIGN = "[aoclib: the input was read]\n"

real_open, real_stat = open, os.stat


def exists(path: str) -> bool:
    try:
        real_stat(path)
    except (OSError, ValueError):
        return False
    return True


def holds_a_grid(path: str) -> bool:
    try:
        with real_open(path, "rb") as stream:
            rows = stream.read(4096).removeprefix(b"\xef\xbb\xbf").split()
    except OSError:
        return False
    return (
        all(row.replace(b".", b"0").isalnum() for row in rows)
        and len(set(map(len, rows[:-1]))) <= 1
    )


class Files:
    """Decides what each of the script's paths really leads to."""

    def __init__(self, script: str, grid: str, spare_examples: bool) -> None:
        self.folder, self.grid, self.spare_examples = os.path.dirname(script), grid, spare_examples
        self.written: dict[str, str] = {}

    def for_reading(self, name: str) -> str:
        path = os.path.abspath(name)
        if path in self.written:
            return self.written[path]
        is_theirs = path.startswith(self.folder + os.sep) and "site-packages" not in path
        if (
            path.endswith(CODE)
            or not is_theirs
            and path.startswith(SYSTEM)
            or "site-packages" in path
        ):
            return name
        folders = self.folder, os.environ["AOCLIB_STARTED_IN"]
        found = [beside for folder in folders if exists(beside := os.path.join(folder, name))]
        is_example = any(word in os.path.basename(path).lower() for word in EXAMPLES)
        if found and (is_example and self.spare_examples or not holds_a_grid(found[0])):
            return found[0]
        return self.grid

    def for_writing(self, name: str, mode: str) -> str:
        """Whatever it writes goes to the scratch folder."""
        path = os.path.abspath(name)
        if path.startswith("/dev/") or path == os.path.abspath(os.devnull):
            return name
        if "r" in mode and path not in self.written:
            return self.grid
        return self.written.setdefault(path, os.path.abspath(f"written-{len(self.written)}"))

    def open(self, file: object, mode: str = "r", *rest: object, **options: object) -> object:
        if isinstance(file, str | os.PathLike):
            name = os.fspath(file)
            file = (
                self.for_writing(name, mode) if set(mode) & set("wax+") else self.for_reading(name)
            )
        if file == self.grid:
            os.write(2, READ_SIGN.encode())
        return real_open(file, mode, *rest, **options)  # type: ignore[call-overload]

    def found(self, test: Callable[[str], bool]) -> Callable[[str], bool]:
        """A script may make sure that its input is there before it opens it."""

        def answer(name: str) -> bool:
            is_input = str(name).endswith((".txt", ".in", "input"))
            return test(name) or is_input and self.for_reading(os.fspath(name)) == self.grid

        return answer

    def stat(self, name: object, **options: object) -> object:
        is_input = str(name).endswith((".txt", ".in", "input")) and not exists(str(name))
        return real_stat(self.for_reading(str(name)) if is_input else name, **options)  # type: ignore[arg-type]


def prepare(script: str, files: Files) -> Callable[[], None]:
    with real_open(script, "rb") as stream:
        code = compile(stream.read(), script, "exec", dont_inherit=True)
    folder = os.path.dirname(script)
    sys.path[0] = folder
    sys.path += [os.environ["AOCLIB_STARTED_IN"], os.path.dirname(folder)]
    module = ModuleType("__main__")
    module.__file__ = script

    def run() -> None:
        sys.modules["__main__"], sys.stdin, builtins.input = module, sys.__stdin__, real_input
        builtins.open = io.open = files.open  # type: ignore[assignment]
        os.stat = files.stat  # type: ignore[assignment]
        os.path.exists, os.path.isfile = map(files.found, [os.path.exists, os.path.isfile])  # type: ignore[assignment]
        try:
            exec(code, vars(module))
        except SystemExit as ending:
            if ending.code not in (0, None):
                raise
        finally:
            os.write(2, READ_SIGN.encode() * (os.lseek(grid_in, 0, os.SEEK_CUR) > 0))

    real_input, grid_in = input, os.dup(0)  # The script may close its standard input.
    return run


def record(run: Callable[[], None], grid_file: str, replay_file: str) -> None:
    import pickle

    sys.path.insert(0, os.path.abspath(os.path.join(__file__, "..", "..", "..", "..")))
    from aoclib.record.learner.recorder import record_call

    del sys.path[0]
    # Many people have a module of their own by this name.
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("aoclib")}
    with real_open(grid_file) as stream:
        replay = record_call(run, stream.read().split())
    sys.modules.update(ours)
    # The error's class may be the script's own, which no other process has.
    with real_open(replay_file, "wb") as binary:
        pickle.dump(
            replay._replace(run=replay.run._replace(error=replay.run.error and Exception())), binary
        )


def main(script: str, grid_file: str, replay_file: str, spare: str, *arguments: str) -> None:
    run = prepare(script, Files(script, grid_file, spare_examples=bool(spare)))
    sys.argv = [script, *arguments]
    if replay_file:
        record(run, grid_file, replay_file)
    else:
        run()


if __name__ == "__main__":
    main(*sys.argv[1:])
