"""Run a learner's command in copies of their project, a few grids at a time."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from queue import LifoQueue
from threading import Event
from typing import NamedTuple, Self

from aoclib.practice.programs import janitor
from aoclib.practice.programs.command import GRID_FILE, Command, located
from aoclib.practice.programs.copies import Copy, put_unread, was_read
from aoclib.practice.programs.errors import error_in, python_line_in
from aoclib.practice.programs.output import Printed, Slot, numbers_in
from aoclib.practice.programs.process import Limits, run_process
from aoclib.practice.programs.project import Ending
from aoclib.practice.trials import CannotJudge
from aoclib.running.guard import Run

HERE = Path(__file__).parent
AT_ONCE = min((os.cpu_count() or 1) + 1, 4)
HELPER_FOLDERS = 50
SETTINGS = {
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHON_COLORS": "0",
    "MPLBACKEND": "agg",  # No window opens, to wait for a click.
    "OPENBLAS_NUM_THREADS": "1",
}
PATH_IN_A_LINE = re.compile(r"""(?<![^\s=<>:'"])/[^\s:'";&|<>]+""")


@dataclass(frozen=True)
class Launch:
    """How the program is run, and where it finds the grid besides its standard input."""

    words: tuple[str, ...]
    folder: Path
    inputs: tuple[Path, ...] = ()  # In the copy, these files hold the grid.
    redirected: tuple[Path, ...] = ()  # Python opens the grid when it asks for these.
    ending: Ending = Ending()
    runs_asserts: bool = True
    typed: bytes | None = None  # Its standard input, if that is not to be the grid.


class Outcome(NamedTuple):
    output: str
    asides: str  # Its standard error, and the small files that it wrote.
    error: str  # If it crashed.
    exceeded: str
    line: str  # For Python, their line at which it crashed or was stopped.
    seconds: float
    read: list[Path]  # The inputs that it was seen to read.
    read_argument: bool
    read_stdin: bool
    opened: list[Path]  # For Python, all that it tried to read.
    opened_outside: list[Path]  # Those of them that it named by their full paths.
    would_change: Path | None  # For Python, what it was stopped from changing.

    @property
    def read_a_file(self) -> bool:
        return bool(self.read) or self.read_argument

    @property
    def is_clean(self) -> bool:
        return not (self.error or self.exceeded or self.would_change)

    @property
    def as_run(self) -> Run:
        """For one that crashed or was stopped."""
        return Run(error=self.error, exceeded=self.exceeded, line=self.line)

    def numbers(self, with_asides: bool) -> dict[Slot, Printed]:
        return numbers_in(f"{self.output}\n{self.asides}" if with_asides else self.output)

    def whole_numbers(self) -> list[int]:
        """No others are compared, since a timing differs from run to run."""
        values = [printed.value for printed in numbers_in(self.output).values()]
        return [value for value in values if isinstance(value, int)]


class Workshop:
    """Use it in a `with`. Each run is made once, however often it is asked for."""

    def __init__(self, command: Command, progress: Callable[[int], object] | None = None) -> None:
        self.command, self.progress = command, progress
        self.runs: dict[tuple[Launch, bytes], Future[Outcome]] = {}
        self.cancel = Event()

    def __enter__(self) -> Self:
        self.scratch = Path(tempfile.mkdtemp(prefix="aoclib-")).resolve()
        # In a session of its own, it outlives a terminal that is closed.
        self.janitor = subprocess.Popen(
            [sys.executable, "-P", janitor.__file__, str(self.scratch)],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        self.idle: LifoQueue[Copy] = LifoQueue()
        for number in range(AT_ONCE):
            self.idle.put(Copy(self.command.project, self.scratch / str(number)))
        self.pool = ThreadPoolExecutor(AT_ONCE)
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel.set()
        self.pool.shutdown(cancel_futures=True)
        self.janitor.communicate()

    def start(self, launch: Launch, data: bytes, limits: Limits) -> Future[Outcome]:
        key = launch, data
        if key not in self.runs or self.runs[key].cancelled():
            self.runs[key] = self.pool.submit(self.run_in_a_copy, launch, data, limits)
        return self.runs[key]

    def outcome(self, launch: Launch, data: bytes, limits: Limits) -> Outcome:
        outcome = self.start(launch, data, limits).result()
        if self.progress:
            self.progress(sum(run.done() and not run.cancelled() for run in self.runs.values()))
        if outcome.exceeded:
            self.drop_waiting()  # They would most likely take all their time too.
        return outcome

    def drop_waiting(self) -> None:
        for run in self.runs.values():
            run.cancel()

    def run_in_a_copy(self, launch: Launch, data: bytes, limits: Limits) -> Outcome:
        copy = self.idle.get()
        try:
            return self.run(copy, launch, data, limits)
        except OSError as error:
            raise CannotJudge(f"It cannot be run in a copy of its folder: {error}.") from None
        finally:
            self.idle.put(copy)

    def run(self, copy: Copy, launch: Launch, data: bytes, limits: Limits) -> Outcome:
        stdin, argument, log = (copy.folder / name for name in ("stdin", "input.txt", "log"))
        inputs = {original: copy.place_of(original) for original in launch.inputs}
        ours = dict.fromkeys([stdin, argument, *inputs.values()], data)
        ours[log] = b""
        if launch.typed is not None:
            ours[stdin] = launch.typed
        if self.command.script and self.command.source:
            ours[copy.place_of(self.command.script)] = self.command.source.encode()
        if not copy.top.exists():
            copy.reset()
            (copy.folder / "tmp").mkdir()
        for file, content in ours.items():
            put_unread(file, content)
        words = [in_copy(copy, word).replace(GRID_FILE, str(argument)) for word in launch.words]
        folder, settings = copy.place_of(launch.folder), self.settings(copy, launch)

        ended = run_process(words, folder, settings, stdin, limits, self.cancel)

        opened, changed = logged(log, "opens"), logged(log, "changes")
        read = {file for file in ours if file in opened or was_read(file)}
        for file in ours:
            file.unlink(missing_ok=True)  # So that what is left is of the program's own writing.
        errors = copy.as_theirs(ended.errors)
        return Outcome(
            output=copy.as_theirs(ended.output),
            asides=f"{errors}\n{copy.reset()}",
            error="" if ended.exceeded else error_in(errors, ended.status),
            exceeded=ended.exceeded,
            line=python_line_in(errors),
            seconds=ended.seconds,
            read=[original for original, file in inputs.items() if file in read],
            read_argument=argument in read,
            read_stdin=ended.took_input or stdin in read,
            opened=[copy.original_of(file) for file in opened],
            opened_outside=[file for file in opened if not file.is_relative_to(self.scratch)],
            would_change=changed[0] if changed else None,
        )

    def settings(self, copy: Copy, launch: Launch) -> dict[str, str]:
        """Those that begin with AOCLIB are for inside/sitecustomize.py."""
        searched = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        searched = [str(HERE / "inside"), *(in_copy(copy, each) for each in searched if each)]
        settings = SETTINGS | {
            janitor.MARK: str(copy.folder),
            "AOCLIB_REDIRECTED": "\n".join(map(str, launch.redirected)),
            "AOCLIB_HELPERS": "\n".join(str(copy.place_of(each)) for each in self.helper_folders),
            "PYTHONPATH": os.pathsep.join(searched),
            "PYTHONOPTIMIZE": "" if launch.runs_asserts else "1",
            "PWD": str(copy.place_of(launch.folder)),
            "MPLCONFIGDIR": str(self.scratch / "matplotlib"),
        }
        return settings | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(copy.folder / "tmp"))

    @cached_property
    def helper_folders(self) -> list[Path]:
        """Where a script's imports are looked for last, as an editor may have arranged."""
        script, project = self.command.script, self.command.project
        if not script:
            return []
        above = [folder for folder in script.parents if folder.is_relative_to(project.root)]
        with_code = [file.parent for file in project.files if file.suffix == ".py"]
        return list(dict.fromkeys([*self.command.folders, *above, *with_code]))[:HELPER_FOLDERS]


def logged(log: Path, what: str) -> list[Path]:
    entries = (line.partition("\t") for line in os.fsdecode(log.read_bytes()).splitlines())
    return [Path(path) for kind, _, path in entries if kind == what]


def in_copy(copy: Copy, word: str) -> str:
    """A word of the command, with each full path into the project turned to the copy."""

    def turned(text: str) -> str:
        if not Path(text).is_absolute():
            return text
        path = located(text)
        place = copy.place_of(path)
        is_copied = str(place) in copy.originals or str(place) in copy.folders
        is_new = str(place.parent) in copy.folders and not os.path.lexists(path)
        return str(place) if is_copied or is_new else text

    if (whole := turned(word)) != word:
        return whole
    return PATH_IN_A_LINE.sub(lambda found: turned(found[0]), word)
