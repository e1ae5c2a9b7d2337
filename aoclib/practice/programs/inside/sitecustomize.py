"""Python runs this as it starts, in each process of a learner's program that is being checked.

It stops the program before it changes anything outside its copy, and notes which files it opens.
Any Python 3.8 or newer may run it, once for every grid, so it imports next to nothing.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # Unlike `signal`, it is loaded already.
import builtins
import io
import os
import sys

SCRATCH = os.environ["AOCLIB_SCRATCH"]
FREE_TO_CHANGE = os.path.dirname(SCRATCH) + os.sep, "/dev/", "\\\\.\\"
SYSTEM = sys.prefix, sys.base_prefix, "/usr/", "/etc/", "/lib", "/proc/", "/sys/"
NOT_INPUTS = (".py", ".pyc", ".so", ".pyd", ".dll", ".pth", ".zip", ">")  # The last: "<string>".
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# For each thing that Python announces before it does it, how many arguments are paths it changes.
CHANGES = {
    "os.chflags": 1, "os.chmod": 1, "os.chown": 1, "os.link": 2, "os.mkdir": 1, "os.remove": 1,
    "os.removexattr": 1, "os.rename": 2, "os.rmdir": 1, "os.setxattr": 1, "os.truncate": 1,
    "os.utime": 1, "shutil.move": 2, "shutil.rmtree": 1, "sqlite3.connect": 1,
}  # fmt: skip


def paths_in(variable: str) -> list[str]:
    return os.environ.get(variable, "").splitlines()


def note(what: str, path: str) -> None:
    log = os.open(os.path.join(SCRATCH, "log"), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.write(log, os.fsencode(f"{what}\t{path}\n"))
    os.close(log)


def full_path(name: object) -> str:
    """The full path that a name stands for, or "" for a file that is open already."""
    if isinstance(name, (str, bytes, os.PathLike)):
        return os.path.realpath(os.fsdecode(name))
    return ""


def stop_if_outside(path: str) -> None:
    is_stream = path.startswith("/proc/") or path == os.path.realpath(os.devnull)
    if path and not path.startswith(FREE_TO_CHANGE) and not is_stream:
        note("changes", path)
        os._exit(1)  # Not an exception, which the program could catch.


def watch(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and not str(arguments[0]).endswith(".pyc"):
        name, _, flags = arguments
        is_writing = isinstance(flags, int) and flags & WRITING
        if not is_writing and str(name).endswith(NOT_INPUTS):
            return
        path = full_path(name)
        if path and isinstance(flags, int) and not flags & os.O_WRONLY:
            note("opens", path)
        if is_writing:
            stop_if_outside(path)
    elif event in CHANGES:
        for name in arguments[: CHANGES[event]]:
            if event == "sqlite3.connect" and str(name).startswith("file:"):
                name = str(name)[len("file:") :].partition("?")[0]
            path = full_path(name)
            if not (event == "os.mkdir" and os.path.isdir(path)):
                stop_if_outside(path)
    elif event == "os.system":
        stop_if_it_names_their_files([arguments[0], "."])
    elif event == "subprocess.Popen":
        _, command, folder, _ = arguments
        words = list(command) if isinstance(command, (list, tuple)) else [command]
        stop_if_it_names_their_files([*words, folder or "."])


def stop_if_it_names_their_files(words: list[object]) -> None:
    """Stop before a command that names a file outside the copy, as it cannot be watched."""
    *command, folder = (os.fsdecode(word) for word in words)  # type: ignore[arg-type]
    stop_if_outside(full_path(folder))
    line = " ".join(command)
    for separator in "<>|;&=\"'":
        line = line.replace(separator, " ")
    for word in line.split():
        word = os.path.expanduser(os.path.expandvars(word))
        is_a_program = os.path.isfile(word) and os.access(word, os.X_OK)
        is_a_full_path = os.path.isabs(word) and len(word) > 2  # On Windows, /c is an option.
        if is_a_full_path and not is_a_program and not word.startswith(SYSTEM):
            stop_if_outside(full_path(word))


class Redirected:
    """`open`, for a program that names its input by a full path, where no copy can stand in."""

    def __init__(self, inputs: list[str]) -> None:
        self.inputs, self.open = inputs, io.open

    def __call__(self, file: object, *arguments: object, **options: object) -> object:
        if full_path(file) in self.inputs:
            file = os.path.join(SCRATCH, "input.txt")
        return self.open(file, *arguments, **options)  # type: ignore[call-overload]


def run_the_usual_one() -> None:
    """Import any sitecustomize that this Python has of its own, which this file hides."""
    here, ours = os.path.dirname(__file__), sys.modules.pop("sitecustomize")
    sys.path[:] = [folder for folder in sys.path if folder != here]
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = ours


run_the_usual_one()
sys.path += paths_in("AOCLIB_HELPERS")
if paths_in("AOCLIB_REDIRECTED"):
    builtins.open = io.open = Redirected(paths_in("AOCLIB_REDIRECTED"))  # type: ignore[assignment]
sys.addaudithook(watch)
# Ctrl+C makes a runaway say what line it is on, but a background job starts with that ignored.
_signal.signal(_signal.SIGINT, _signal.default_int_handler)
