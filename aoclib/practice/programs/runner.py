"""Run a learner's command on a few grids at a time, and on their own input last."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import LifoQueue
from threading import Event

from aoclib.practice.programs import cleanup
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.copies import Copy
from aoclib.practice.programs.jobs import Job, Outcome, run_job
from aoclib.practice.programs.progress import ProgressLine
from aoclib.practice.trials import CannotJudge

AT_ONCE = min((os.cpu_count() or 1) + 1, 4)


class Runner:
    """Runs jobs side by side, each once. `inputs` are the project's files that hold an input."""

    def __init__(self, command: Command, inputs: Sequence[Path], scratch: Path) -> None:
        self.command, self.inputs, self.scratch = command, inputs, scratch
        self.runs: dict[Job, Future[Outcome]] = {}
        self.ordinary: Job | None = None  # Their own run, once it is known to end.
        self.latest: Job | None = None  # The last to have ended.
        self.tries_asserts = True  # Until one fails. After that, only their own run has them on.
        self.progress, self.cancel = ProgressLine(), Event()
        self.pool = ThreadPoolExecutor(AT_ONCE)
        self.idle: LifoQueue[Copy] = LifoQueue()
        for number in range(AT_ONCE):
            self.idle.put(Copy(command.project, scratch / str(number)))

    def start(self, job: Job) -> Future[Outcome]:
        if job not in self.runs:
            self.runs[job] = self.pool.submit(self.run_in_a_copy, job)
        return self.runs[job]

    def outcome(self, job: Job) -> Outcome:
        run = self.start(job)
        while not run.done():
            wait([run], 0.2)
            self.progress.show(sum(each.done() for each in self.runs.values()))
        if run.result().exceeded:
            self.drop_waiting()  # They would most likely take all their time too.
        return run.result()

    def outcomes(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        """The jobs' outcomes in order, though they are run side by side."""
        self.drop_waiting()
        for job in jobs:
            self.start(job)
        return map(self.outcome, jobs)

    def drop_waiting(self) -> None:
        self.runs = {job: run for job, run in self.runs.items() if not run.cancel()}

    def run_in_a_copy(self, job: Job) -> Outcome:
        copy = self.idle.get()
        try:
            is_theirs = self.ordinary is None or job.data == self.ordinary.data
            as_run = replace(job, runs_asserts=is_theirs or self.tries_asserts)
            outcome = run_job(as_run, copy, self.inputs, self.cancel)
            if outcome.failed_assert:
                self.tries_asserts = False
            return outcome
        except OSError as error:
            raise CannotJudge(f"It cannot be run in a copy of its folder: {error}.") from None
        finally:
            self.latest = job
            self.idle.put(copy)

    def finish(self) -> None:
        """End with their own input, so that a file written by its full path is left as theirs."""
        self.drop_waiting()
        self.cancel.set()
        wait(self.runs.values())
        self.cancel.clear()
        if self.ordinary and self.latest != self.ordinary:
            self.outcome(replace(self.ordinary, repeat=-1))


@contextmanager
def running(command: Command, inputs: Sequence[Path]) -> Iterator[Runner]:
    with cleanup.scratch_folder() as scratch, ExitStack() as at_the_end:
        runner = Runner(command, inputs, scratch)
        # These run in reverse order, and all of them even if one is interrupted.
        at_the_end.callback(runner.progress.clear)
        at_the_end.callback(runner.pool.shutdown)
        at_the_end.callback(runner.cancel.set)
        at_the_end.callback(runner.finish)
        yield runner
