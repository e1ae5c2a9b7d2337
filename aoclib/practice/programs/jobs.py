"""One run of a learner's command on one grid, in a copy of their project."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Event

from aoclib.practice.programs import cleanup
from aoclib.practice.programs.command import GRID_FILE
from aoclib.practice.programs.copies import Copy, put_unread, was_read
from aoclib.practice.programs.errors import error_in, python_line_in
from aoclib.practice.programs.printout import Printout
from aoclib.practice.programs.process import Limits, run_process
from aoclib.practice.trials import CannotJudge
from aoclib.running.guard import Run


@dataclass(frozen=True)
class Job:
    words: tuple[str, ...]
    folder: Path
    data: bytes  # A grid: for its standard input, for GRID_FILE, and for each of `replaced`.
    replaced: tuple[Path, ...]
    limits: Limits
    typed: bytes = b""  # Its standard input, if that is not to be the grid.
    runs_asserts: bool = True
    repeat: int = 0  # A job is run only once, unless this differs.


@dataclass(frozen=True)
class Outcome:
    output: str
    asides: str  # Its standard error, and the small files that it wrote.
    error: str  # If it crashed.
    exceeded: str
    line: str  # For Python, their line at which it crashed or was stopped.
    seconds: float
    opened: list[Path]  # The inputs that it read and, for Python, all that it tried to.
    read_argument: bool
    read_stdin: bool
    failed_assert: Run | None = None  # If there was one, the rest is of a run with asserts off.

    @property
    def is_clean(self) -> bool:
        return not (self.error or self.exceeded)

    @property
    def as_run(self) -> Run:
        """A run that crashed or was stopped, in the form that a report takes."""
        return Run(error=self.error, exceeded=self.exceeded, line=self.line)

    @cached_property
    def printout(self) -> Printout:
        return Printout(self.output, self.asides)


def run_job(job: Job, copy: Copy, inputs: Sequence[Path], cancel: Event) -> Outcome:
    """Run one job in this copy. `inputs` are the project's files that hold a puzzle input."""
    stdin, argument, log = (copy.folder / name for name in ("stdin", "input.txt", "log"))
    ours = {copy.place_of(file): file.read_bytes() for file in inputs}
    ours |= {copy.place_of(file): job.data for file in job.replaced}
    ours |= {stdin: job.typed or job.data, argument: job.data, log: b""}
    if not copy.top.exists():
        copy.reset()
        (copy.folder / "tmp").mkdir()
    for file, content in ours.items():
        put_unread(file, content)
    words = [copy.turned(word).replace(GRID_FILE, str(argument)) for word in job.words]

    folder = copy.place_of(job.folder)
    ended = run_process(words, folder, settings_for(job, copy), stdin, job.limits, cancel)

    opened, changed = [*filter(was_read, ours), *logged(log, "opens")], logged(log, "changes")
    for file in ours:
        file.unlink(missing_ok=True)  # So that what is left is of the program's own writing.
    errors, written = copy.as_theirs(ended.errors), copy.reset()
    if changed:
        raise CannotJudge(
            f"It was stopped before it could change {changed[0]}, which is outside the copy that "
            "it runs in. Give that file a path relative to the program, and check again."
        )
    outcome = Outcome(
        output=copy.as_theirs(ended.output),
        asides=f"{errors}\n{written}",
        error="" if ended.exceeded else error_in(errors, ended.status),
        exceeded=ended.exceeded,
        line=python_line_in(errors),
        seconds=ended.seconds,
        opened=[Path(copy.as_theirs(str(file))) for file in opened if file.parent != copy.folder],
        read_argument=argument in opened,
        read_stdin=ended.took_input or stdin in opened,
    )
    # An assert may be about one input, or stop a bug before it can be seen and described.
    if job.runs_asserts and outcome.error.startswith("AssertionError"):
        again = run_job(replace(job, runs_asserts=False), copy, inputs, cancel)
        if not again.error.startswith("AssertionError"):  # Only Python's can be switched off.
            return replace(again, failed_assert=outcome.as_run)
    return outcome


def settings_for(job: Job, copy: Copy) -> dict[str, str]:
    """A job's environment variables. Those named AOCLIB are for inside/sitecustomize.py."""
    searched = [copy.turned(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    inside, scratch = Path(__file__).with_name("inside"), copy.folder.parent
    settings = {
        cleanup.MARK: str(copy.folder),
        "AOCLIB_REDIRECTED": "\n".join(map(str, job.replaced)),
        "AOCLIB_HELPERS": "\n".join(str(copy.place_of(each)) for each in copy.project.helpers),
        "PYTHONPATH": os.pathsep.join([str(inside), *filter(None, searched)]),
        "PYTHONOPTIMIZE": "" if job.runs_asserts else "1",
        # Libraries are compiled afresh to run without asserts, so that is kept for the next run.
        "PYTHONDONTWRITEBYTECODE": "1" if job.runs_asserts else "",
        "PYTHONPYCACHEPREFIX": "" if job.runs_asserts else str(scratch / "compiled"),
        "PYTHONIOENCODING": "utf-8",
        "PYTHON_COLORS": "0",
        "PWD": str(copy.place_of(job.folder)),
        "MPLBACKEND": "agg",  # No window opens, to wait for a click.
        "MPLCONFIGDIR": str(scratch / "matplotlib"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    temporary = ["TMPDIR", "TEMP", "TMP", "IPYTHONDIR"]
    return settings | dict.fromkeys(temporary, str(copy.folder / "tmp"))


def logged(log: Path, what: str) -> list[Path]:
    entries = (line.partition("\t") for line in os.fsdecode(log.read_bytes()).splitlines())
    return [Path(path) for kind, _, path in entries if kind == what]
