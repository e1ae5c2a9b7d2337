"""Check a whole program: hand it grids, find its answers, and examine each of them."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from aoclib.grid import as_text
from aoclib.practice.examination import Evidence, Examiner, gather, real_side, small_grids
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.catalogue import Part, task_of_part
from aoclib.practice.findings import report_on
from aoclib.practice.programs import obstacles
from aoclib.practice.programs.answers import PARTS, Choice, Chooser, Sample
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.handover import hand_over, numbers, probes
from aoclib.practice.programs.output import parts_named_in
from aoclib.practice.programs.program import (
    BUDGET,
    Program,
    ProgramPart,
    numbers_of,
    refuse_to_go_on,
    run_of,
)
from aoclib.practice.programs.project import Ending, Input
from aoclib.practice.programs.workshop import Outcome, Workshop
from aoclib.practice.report import Report, mishap
from aoclib.practice.trials import CannotJudge
from aoclib.puzzles import Puzzle
from aoclib.wording import listed

BARE = Ending(of_file=b"")
SAVED_OTHERWISE = {
    Ending(): "plainly, with one newline after each row",
    BARE: "with no newline after its last row",
}
Runs = list[tuple[Any, Outcome]]  # Each grid, with what came of it.


def check_program(
    puzzle: Puzzle,
    command: Command,
    wanted: int | None = None,
    own: Input | None = None,
    reads: Path | None = None,
    progress: Callable[[int], object] = int,
) -> list[Report]:
    """A report for each part that the program answers, or for the one that is `wanted`."""
    title = task_of_part(Part(puzzle, wanted)).name if wanted else f"day{puzzle.day:02}"
    try:
        with Workshop(command, progress) as workshop:
            program = hand_over(workshop, puzzle, own, reads)
            return Judge(puzzle, wanted, title).reports(program)
    except CannotJudge as reason:
        return [Report(title, "not judged", notes=str(reason).split("\n"))]


def answers_of(puzzle: Puzzle, grid: Any) -> dict[int, int]:
    return dict(zip(PARTS, puzzle.both_parts(as_text(grid), ""), strict=True))


def parts_printed(puzzle: Puzzle, grid: Any, outcome: Outcome) -> list[int]:
    """The parts whose right answers are somewhere in what it printed."""
    return [part for part, answer in answers_of(puzzle, grid).items() if answer in numbers(outcome)]


def part_in_name(command: Command) -> int | None:
    """As in part2.py, day4_1.py or day10b.py."""
    names = [Path(word).stem for word in command.name.split()]
    parts = parts_named_in(" ".join(["name", *names]))
    for ending in re.findall(r"(?:4|10)(?:[_.-]([12ab])|([ab]))\b", " ".join(names)):
        parts.add(1 if "".join(ending) in "1a" else 2)
    return parts.pop() if len(parts) == 1 else None


def with_note(report: Report, note: str) -> Report:
    return replace(report, notes=[*report.notes, note])


class Judge(NamedTuple):
    puzzle: Puzzle
    wanted: int | None
    title: str  # For a report on the whole program.

    def reports(self, program: Program) -> list[Report]:
        program, proviso = self.with_the_ending_it_needs(program)
        program, runs = self.first_runs(program)
        has_read = any(outcome.read_a_file or outcome.read_stdin for _, outcome in runs)
        self.refuse_what_is_no_verdict(program, runs, has_read)
        clean = [(grid, outcome) for grid, outcome in runs if outcome.is_clean]
        if not clean or runs[-1][1].error:
            return [self.on_a_crash(program, self.with_no_answer(program, *runs[-1]))]

        choice, with_asides = self.find_answers(program, clean, has_read)
        if choice.guessed:
            choice = self.with_a_better_guess(program, choice, with_asides)
        reports: list[Report] = []
        for part, column in sorted(choice.answers.items()):
            report = self.examined(ProgramPart(program, column.slot, with_asides), part)
            if reports and report.is_unusual and report.mistake == reports[0].mistake:
                report = replace(report, failure=None, opening=[f"As in part 1, {report.mistake}."])
            if report.verdict in ("crashed", "never finished") and not report.is_unusual:
                return [self.on_a_crash(program, report)]
            source = f'Its answer was taken from lines like "{column.printed.line[:80]}".'
            reports.append(replace(with_note(report, source), proviso=proviso))
        reports = self.with_the_other_part(reports, choice, clean[-1][1])
        return self.with_its_asserts(program, reports)

    def with_a_better_guess(self, program: Program, choice: Choice, with_asides: bool) -> Choice:
        """A lone wrong number belongs to the part under which its mistake can be described."""
        [(guess, column)] = choice.answers.items()
        for part in guess, 3 - guess:
            if self.examined(ProgramPart(program, column.slot, with_asides), part).mistake:
                return choice._replace(answers={part: column})
        return choice

    def examiner(self, candidate: ProgramPart, part: int) -> Examiner:
        return Examiner(task_of_part(Part(self.puzzle, part)), candidate)

    def examined(self, candidate: ProgramPart, part: int) -> Report:
        own, examiner = candidate.program.own, self.examiner(candidate, part)
        if own:
            return report_on(examiner, gather(examiner, own.grid), own.name)
        return report_on(examiner, gather(examiner))

    def with_no_answer(self, program: Program, grid: Any, outcome: Outcome) -> Report:
        """For a program that does not end well on a real input, whatever it printed first."""
        candidate, part = ProgramPart(program, slot=None), self.wanted or 1
        if not outcome.exceeded:
            return self.examined(candidate, part)
        examiner = self.examiner(candidate, part)  # No other grid is tried: each takes seconds.
        return report_on(examiner, Evidence(examiner.on_grids([grid])))

    def with_the_ending_it_needs(self, program: Program) -> tuple[Program, str]:
        """With no input of theirs, a file may end either way. Also gives words for the headline."""
        bare = program.with_launch(ending=BARE)
        if (program.own and program.own.data) or not self.is_better(program, bare):
            return program, ""
        return bare, " (only if the file has no newline at its end)"

    def is_better(self, program: Program, other: Program) -> bool:
        small, middling = probes(self.puzzle)
        if program.outcome(small).exceeded:
            return False

        def merit(each: Program) -> tuple[int, bool]:
            outcome = each.outcome(middling)
            return len(parts_printed(self.puzzle, middling, outcome)), outcome.is_clean

        return merit(program) != (len(PARTS), True) and merit(other) > merit(program)

    def first_runs(self, program: Program) -> tuple[Program, Runs]:
        """From small to large, with their own input last. The examination will want them again."""
        probe = probes(self.puzzle)[0]
        if program.outcome(probe).exceeded:
            return program, [(probe, program.outcome(probe))]
        own = program.own.grid if program.own else None
        side = real_side(self.puzzle, own)
        grids = [*small_grids(self.puzzle, BUDGET.samples), samples.square(self.puzzle, side)]
        grids.append(own or samples.square(self.puzzle, side, seed=1))
        runs: Runs = []
        for grid, outcome in zip(grids, program.outcomes(grids), strict=True):
            if outcome.error.startswith("AssertionError") and program.launch.runs_asserts:
                return self.first_runs(program.with_launch(runs_asserts=False))
            runs.append((grid, outcome))
            if outcome.exceeded:
                break
        return program, runs

    def refuse_what_is_no_verdict(self, program: Program, runs: Runs, has_read: bool) -> None:
        """A crash is a verdict only if it came of a grid, and could come of their own input."""
        for _, outcome in runs:
            refuse_to_go_on(outcome)
        (_, on_ours), (grid, last) = runs[-2:][0], runs[-1]
        if not last.is_clean and (reason := obstacles.crashed_unjudged(program, last, has_read)):
            raise CannotJudge(reason)
        is_own = program.own is not None and grid is program.own.grid
        if on_ours.error and is_own and last.is_clean and not any(o.is_clean for _, o in runs[:-1]):
            raise CannotJudge(obstacles.only_on_its_own(program, on_ours))
        if not is_own and re.search("assert", last.error, re.IGNORECASE):
            raise CannotJudge(obstacles.only_on_its_own(program, last))

    def find_answers(self, program: Program, clean: Runs, has_read: bool) -> tuple[Choice, bool]:
        """Also gives whether its logs and the files that it writes had to be searched too."""
        grid, last = clean[-1]
        # Its own answer for every grid has been written into it, or kept from an earlier run.
        is_fixed = numbers(clean[0][1]) == numbers(last) and parts_printed(self.puzzle, grid, last)
        named, varies = part_in_name(program.command), False
        for with_asides in False, True:
            made = [self.sample(grid, outcome, with_asides) for grid, outcome in clean]
            chooser = Chooser(made, self.wanted, named, has_read and not is_fixed)
            choice, varies = chooser.choose(), varies or bool(chooser.varying)
            if choice.answers or choice.doubts:
                return choice, with_asides
        raise CannotJudge(obstacles.no_answer(program, last, has_read, varies, self.wanted))

    def sample(self, grid: Any, outcome: Outcome, with_asides: bool) -> Sample:
        counts = [as_text(grid).count(symbol) for symbol in self.puzzle.symbols]
        answers = answers_of(self.puzzle, grid)
        return Sample(numbers_of(outcome, with_asides), answers, len(grid), counts)

    def on_a_crash(self, program: Program, report: Report) -> Report:
        """It belongs to the whole program, since nothing shows which part was being worked out."""
        if not report.failure or report.right_for_the_puzzle:
            raise CannotJudge(f"It ends well on too few grids. {obstacles.LABEL_ADVICE}")
        notes = list(report.notes)
        if report.verdict == "crashed":
            notes += self.on_how_it_is_saved(program)
            large = probes(self.puzzle)[1]
            outcome = program.outcome(large)
            if outcome.error and (parts := parts_printed(self.puzzle, large, outcome)):
                answers = listed(f"part {part}" for part in parts)
                notes.append(
                    f"On a larger grid it printed the right answer to {answers}, and then stopped."
                )
        return replace(report, exercise=self.title, task=None, notes=notes)

    def on_how_it_is_saved(self, program: Program) -> list[str]:
        """Does it crash only because of how the lines of their file end?"""
        own = program.own
        if not own or not own.data or not program.outcome(own.grid).error:
            return []
        for ending, words in SAVED_OTHERWISE.items():
            other = replace(program.with_launch(ending=ending), own=None)
            if ending.saved(own.grid) != own.data and other.outcome(own.grid).is_clean:
                return [f"It does not crash on the same grid if that is saved {words}."]
        return []

    def with_the_other_part(
        self, reports: list[Report], choice: Choice, last: Outcome
    ) -> list[Report]:
        """A part that was not judged is always named."""
        doubts = {
            part: obstacles.in_doubt(part, column, has_the_other=bool(reports))
            for part, column in choice.doubts.items()
        }
        if choice.guessed:
            [part] = choice.answers
            reports = [replace(reports[0], opening=[obstacles.guessed_part(part)])]
        elif not doubts and not self.wanted and len(reports) == 1:
            [other] = set(PARTS) - set(choice.answers)
            if lines := [
                line for line in last.output.splitlines() if parts_named_in(line) == {other}
            ]:
                doubts[other] = obstacles.label_alone(other, lines[-1])
            else:
                note = f"Part {other} was not judged: I found no answer to it in what was printed."
                reports = [with_note(reports[0], note)]
        for part, doubt in doubts.items():
            name = task_of_part(Part(self.puzzle, part)).name if choice.answers else self.title
            reports.append(Report(name, "not judged", notes=[doubt]))
        return sorted(reports, key=lambda report: report.exercise)

    def with_its_asserts(self, program: Program, reports: list[Report]) -> list[Report]:
        """They were switched off for our grids. On their own input they must hold."""
        if program.launch.runs_asserts:
            return reports
        note = "Its asserts were switched off, since one of them fails on our grids."
        if program.own:
            outcome = program.with_launch(runs_asserts=True).outcome(program.own.grid)
            if outcome.error:
                note = f"With its asserts on, it {mishap(run_of(outcome))}"
                if all(report.right_for_the_puzzle for report in reports):
                    seen = f"On {program.own.name} it {mishap(run_of(outcome))}"
                    aside = "With its asserts switched off, its answers are right."
                    return [Report(self.title, "crashed", notes=[seen, aside])]
        return [*reports[:-1], with_note(reports[-1], note)]
