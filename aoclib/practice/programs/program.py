"""A learner's whole program, in Python or any other language, as something that gives answers."""

import os
import pickle
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent import futures
from concurrent.futures import Future
from itertools import product
from pathlib import Path, PurePath
from threading import Event
from typing import Any, NamedTuple, Self

from aoclib.files import home_path
from aoclib.grid import FilePath, as_text
from aoclib.practice.exercises import samples
from aoclib.practice.programs.answers import Sample, Spot, answer_spots, label_of, numbers_in
from aoclib.practice.programs.process import Outcome, run_process
from aoclib.practice.programs.run_script import READ_SIGN
from aoclib.practice.trials import Arguments, Candidate, CannotJudge
from aoclib.puzzles import Puzzle
from aoclib.record.learner.recorder import Replay
from aoclib.running.authorship import is_library
from aoclib.running.guard import SECONDS, Run
from aoclib.wording import ProgramError

CALIBRATION = 10  # How many grids it takes to tell the answers from the other numbers.
DEPTH = 3  # How many folders up from its own a program may look for its input.
RUNNER = Path(__file__).with_name("run_script.py")


class Command(NamedTuple):
    name: str
    words: Sequence[str]  # "{}" stands for the grid's file.
    reads: str = ""  # The name of a file that it opens.
    is_script: bool = False


class Manner(NamedTuple):
    """One way to hand over the input."""

    final_newline: bool = True
    as_argument: bool = True  # For scripts only.
    spare_examples: bool = True
    option: str = ""  # Such as --input, if the file must follow one.


def script(path: FilePath) -> Command:
    if sys.platform == "emscripten":
        raise CannotJudge(
            "A browser cannot run a script. Paste its function into a cell, and check that."
        )
    file = home_path(path).resolve()
    if not file.is_file():
        raise FileNotFoundError(f"there is no script {str(path)!r}; looked for {file}")
    if file.suffix not in (".py", ""):
        raise ValueError(
            f"{file.name} is not a Python script; run it with: aoclib check DAY -- COMMAND"
        )
    return Command(file.name, [str(file)], is_script=True)


def command(words: Sequence[str], reads: str = "") -> Command:
    """It will run in another folder, so the files that it names are given in full."""
    if not (program := shutil.which(words[0])):
        raise FileNotFoundError(f"there is no program {words[0]!r} that can be run")
    if PurePath(reads).anchor or PurePath(reads).parts.count("..") > DEPTH:
        raise ValueError("--reads takes a path from the program's own folder, such as input.txt")
    others = [str(Path(w).absolute()) if os.path.lexists(w) else w for w in words[1:]]
    return Command(" ".join(words), [str(Path(program).absolute()), *others], reads)


class Program:
    """Runs once for each grid, however many parts it answers. Use it in a `with`."""

    def __init__(
        self, puzzle: Puzzle, command: Command, progress: Callable[[int], object] = int
    ) -> None:
        self.puzzle, self.command, self.progress = puzzle, command, progress
        self.manner = Manner()
        self.spots: dict[int, Spot] = {}
        self.runs: dict[tuple[str, Manner], Future[Outcome]] = {}
        self.wanted: int | None = None
        self.samples: list[Sample] = []
        self.stuck: Outcome | None = None  # If it cannot finish even one small grid.
        self.cancel = Event()

    def __enter__(self) -> Self:
        self.pool = futures.ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel.set()
        self.pool.shutdown(cancel_futures=True)
        self.cancel = Event()

    def execute(self, text: str, manner: Manner, seconds: float, replay: str = "") -> Outcome:
        with tempfile.TemporaryDirectory(prefix="aoclib-", ignore_cleanup_errors=True) as scratch:
            given, folder = Path(scratch, "grid.txt"), Path(scratch, *["in"] * (DEPTH + 1))
            folder.mkdir(parents=True)
            for file in [given, folder / self.command.reads][: 1 + bool(self.command.reads)]:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes((text if manner.final_newline else text.rstrip()).encode())
            words = [word.replace("{}", str(given)) for word in self.command.words]
            if self.command.is_script:
                words = [sys.executable, str(RUNNER), self.command.words[0], str(given), replay]
                words += ["yes" * manner.spare_examples, *[manner.option] * bool(manner.option)]
                words += [str(given)] * manner.as_argument
            try:
                return run_process(words, folder, given, seconds, self.cancel)
            except OSError as error:
                raise CannotJudge(f"It cannot be started: {error.strerror}.") from None

    def started(self, grid: Any, manner: Manner, seconds: float = SECONDS) -> Future[Outcome]:
        key = as_text(grid), manner
        if key not in self.runs or self.runs[key].cancelled():
            self.runs[key] = self.pool.submit(self.execute, *key, seconds)
        return self.runs[key]

    def outcome(self, grid: Any, manner: Manner | None = None) -> Outcome:
        outcome = self.started(grid, manner or self.manner).result()
        self.progress(sum(run.done() and not run.cancelled() for run in self.runs.values()))
        return outcome

    def drop_waiting(self) -> None:
        for run in self.runs.values():
            run.cancel()

    def sample(self, grid: Any, outcome: Outcome) -> Sample:
        text, solver = as_text(grid), self.puzzle.solver
        facts = [len(grid), len(grid) ** 2, *map(text.count, self.puzzle.symbols)]
        return Sample(
            numbers_in(outcome.output), {1: solver.part1(grid), 2: solver.part2(grid)}, facts
        )

    def choose_manner(self, grids: Sequence[Any]) -> Manner:
        """The first that gives the most right answers or, failing that, does most."""

        def merit(manner: Manner) -> tuple[int, bool, bool]:
            outcomes = [self.outcome(grid, manner) for grid in grids]
            made = list(map(self.sample, grids, outcomes))
            values = [{number.value for number in sample.numbers.values()} for sample in made]
            right = sum(
                all(s.answers[p] in v for s, v in zip(made, values, strict=True)) for p in (1, 2)
            )
            return right, not any(outcome.status for outcome in outcomes), values[0] != values[1]

        ways = [(True, False)] * 3 if self.command.is_script else [(True, False), (True,), (True,)]
        merits: dict[Manner, tuple[int, bool, bool]] = {}
        demand = re.search(r"required: (-[\w-]+)", self.outcome(grids[0], Manner()).errors)
        for spare, as_argument, newline in product(*ways[::-1]):
            manner = Manner(newline, as_argument, spare, demand[1] if demand else "")
            if self.outcome(grids[0], manner).exceeded:  # Alone, in case it takes all it may.
                return max(merits, key=merits.__getitem__, default=manner)
            merits[manner] = merit(manner)
            if merits[manner][0] == 2 or not newline and all(max(merits.values())[1:]):
                break
        return max(merits, key=merits.__getitem__)

    def find_answers(self, wanted: int | None) -> list[int]:
        """Learn how to run it and where it prints its answers. Gives the parts to judge."""
        solver, self.wanted = self.puzzle.solver, wanted
        small = [
            g
            for g in samples.puzzle_like(self.puzzle)
            if 0 < solver.part2(g) != solver.part1(g) > 0
        ]
        grids = [*small[: CALIBRATION - 2], *(samples.real_size(self.puzzle, n) for n in (14, 18))]
        self.manner = self.choose_manner([grids[0], grids[-1]])
        if self.outcome(grids[0]).exceeded:
            self.stuck = self.outcome(grids[0])
            return [wanted or 1]
        for grid in grids:
            self.started(grid, self.manner)
        outcomes = [self.outcome(grid) for grid in grids]
        made = [
            self.sample(g, o)
            for g, o in zip(grids, outcomes, strict=True)
            if not o.status and not o.exceeded
        ]
        name, mostly_crashes = Path(self.command.name).stem, len(made) < 3
        self.samples = list(map(self.sample, grids, outcomes)) if mostly_crashes else made
        self.spots = answer_spots(self.samples, wanted, name, may_guess=not mostly_crashes)
        self.refuse_the_unjudgeable(outcomes, wanted)
        # A crash belongs to the first part that has not been printed by then.
        unprinted = [part for part in (label_of(name), 1, 2) if part and part not in self.spots]
        return sorted({*self.spots, *([wanted] if wanted else unprinted[:mostly_crashes])}) or [1]

    def refuse_the_unjudgeable(self, outcomes: Sequence[Outcome], wanted: int | None) -> None:
        error, line = self.trouble(outcomes[0])
        if all(outcome.status for outcome in outcomes):
            if re.match("ModuleNotFoundError|ImportError", error):
                raise CannotJudge(
                    f"An import is missing from the Python that runs aoclib. {error}."
                )
            if re.match("SyntaxError|IndentationError|TabError", error):
                raise CannotJudge(f"Python cannot read it. {error}. The line was: {line}")
            is_unread = re.search(
                "FileNotFound|No such file|usage|required|open", error + outcomes[0].output, re.I
            )
            if not is_unread:
                return
        shown = {
            tuple(s.numbers[spot].value for spot in self.spots.values() if spot in s.numbers)
            for s in self.samples
        }
        advice = (
            "It gets the grid on standard input, in place of {}, or in the file named by --reads."
        )
        if self.command.is_script:
            advice = "It gets the grid on standard input, as argv[1], and in a file that it opens."
        if not self.spots and not any(outcome.status for outcome in outcomes):
            raise CannotJudge(
                f"It prints no number{f' for part {wanted}' * bool(wanted)}. Print the answer."
            )
        if len(shown) == 1 and not self.reads_its_input():
            said = f" It said: {error}" * bool(outcomes[0].status)
            raise CannotJudge(
                f"It never reads the input: each grid gives the same output. {advice}{said}"
            )

    def reads_its_input(self) -> bool:
        """Some bugs give one answer for every grid. A script at least tells us what it opened."""
        return self.command.is_script and any(
            READ_SIGN in r.result().errors
            for r in self.runs.values()
            if r.done() and not r.cancelled()
        )

    def trouble(self, outcome: Outcome) -> tuple[str, str]:
        """What a run that failed said last and, for Python, its own line that was running."""
        said = outcome.errors.replace(READ_SIGN, "").strip()
        frames = re.findall(r'File "(.+)", line \d+.*\n {4,}(.+)', said)
        lines = [text for file, text in frames if not is_library(file)]
        ending = f"exit status {outcome.status}"
        if -outcome.status in signal.valid_signals():
            ending = str(signal.strsignal(-outcome.status))
        return (said.splitlines() or [ending])[-1][:200], (lines or [""])[-1]

    def run(self, grid: Any, part: int) -> Run:
        outcome = self.stuck or self.outcome(grid)
        if outcome.exceeded:
            self.drop_waiting()
            return Run(None, None, outcome.exceeded, "")
        number = numbers_in(outcome.output).get(self.spots[part]) if part in self.spots else None
        if outcome.status and (not number or self.is_ambiguous(part)):
            error, line = self.trouble(outcome)
            return Run(None, ProgramError(error), "", outcome.output, line=line)
        return Run(number.value if number else None, None, "", outcome.output)

    def is_ambiguous(self, part: int) -> bool:
        """After a crash, one of two lines that are alike could be taken for the other."""
        return any(
            spot.pattern == self.spots[part].pattern and spot.from_end
            for spot in self.spots.values()
        )

    def notes(self, part: int) -> list[str]:
        told = []
        if part in self.spots:
            number = next(
                s.numbers[self.spots[part]]
                for s in self.samples[::-1]
                if self.spots[part] in s.numbers
            )
            told.append(
                f'Its answer was taken from lines like "{number.line[:80]}" ({number.value}), '
                "which it printed for another of our grids."
            )
            is_right = any(
                s.answers[part] == s.numbers.get(self.spots[part], [None])[0]
                for s in self.samples[-2:]
            )
            if len(self.spots) == 1 and not (number.label or is_right or self.wanted):
                told.append(
                    f"If that was meant for part {3 - part}, say so with --part {3 - part}."
                )
        if not self.manner.final_newline:
            told.append(
                "It only works on a file with no newline at its end. A downloaded input has one."
            )
        return told

    def record(self, grid: Any) -> Replay | None:
        with tempfile.TemporaryDirectory(prefix="aoclib-") as scratch:
            file = Path(scratch, "replay")
            self.execute(as_text(grid), self.manner, 5 * SECONDS, str(file))
            return pickle.loads(file.read_bytes()) if file.exists() else None


class ProgramPart(Candidate):
    patience, samples = 1.5, 36

    def __init__(self, program: Program, part: int) -> None:
        self.program, self.part, self.name = program, part, program.command.name
        self.can_replay = program.command.is_script

    def expect(self, cases: Iterable[Arguments]) -> None:
        self.program.drop_waiting()
        for (grid,) in () if self.program.stuck else cases:
            self.program.started(grid, self.program.manner)

    def gives(self, answer: int, grid: Any) -> bool:
        """Anywhere in what it prints: on small grids it may never have got as far as that."""
        sample = self.program.sample(grid, self.program.outcome(grid))
        return any(number.value in sample.answers.values() for number in sample.numbers.values())

    def run(self, arguments: Arguments, seconds: float) -> Run:
        return self.program.run(arguments[0], self.part)

    def record(self, arguments: Arguments, earlier: Sequence[Arguments] = ()) -> Replay | None:
        return self.program.record(arguments[0]) if self.can_replay else None
