"""Check a whole program: hand it grids, find its answers, and report on each of them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from aoclib.practice.diagnosis.explanation import report_on
from aoclib.practice.examination import Evidence, Examiner, gather
from aoclib.practice.exercises.catalogue import Part, task_of_part
from aoclib.practice.programs import obstacles
from aoclib.practice.programs.answers import Choice
from aoclib.practice.programs.columns import other_part
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.first_runs import (
    NO_LAST_NEWLINE,
    FirstRuns,
    first_runs,
    needs_the_last_newline_gone,
)
from aoclib.practice.programs.handover import hand_over
from aoclib.practice.programs.output import parts_named_in
from aoclib.practice.programs.program import Program, ProgramPart
from aoclib.practice.programs.project import Ending, Input, grid_in
from aoclib.practice.programs.workshop import Workshop
from aoclib.practice.report import Report, mishap
from aoclib.practice.trials import CannotJudge
from aoclib.puzzles import Puzzle
from aoclib.wording import listed

SAVED_OTHERWISE = {
    Ending(): "plainly: in UTF-8 with no byte-order mark, and one newline after each row",
    NO_LAST_NEWLINE: "with no newline after its last row",
}


def check_program(
    puzzle: Puzzle,
    command: Command,
    wanted: int | None = None,
    own: Input | None = None,
    reads: Path | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[Report]:
    """A report for each part that the program answers, or for the one that is `wanted`."""
    try:
        with Workshop(command, progress) as workshop:
            program, proviso = hand_over(workshop, puzzle, own, reads), ""
            if needs_the_last_newline_gone(program):
                program = program.with_launch(ending=NO_LAST_NEWLINE)
                proviso = " (only if the file has no newline at its end)"
            runs = first_runs(program)
            runs.refuse_what_is_no_verdict()
            reports = Judge(runs, wanted).reports()
    except CannotJudge as reason:
        return [Report(title_for(puzzle, wanted), "not judged", notes=str(reason).split("\n"))]
    return [replace(reports[0], proviso=proviso), *reports[1:]]


def title_for(puzzle: Puzzle, part: int | None) -> str:
    return task_of_part(Part(puzzle, part)).name if part else f"day{puzzle.day:02}"


class Judge:
    def __init__(self, runs: FirstRuns, wanted: int | None) -> None:
        self.runs, self.wanted = runs, wanted
        self.program, self.puzzle = runs.program, runs.program.puzzle
        self.title = title_for(self.puzzle, wanted)  # For a report on the whole program.

    def reports(self) -> list[Report]:
        if self.runs.last.error or not self.runs.clean:
            return [self.on_a_crash(self.with_no_answer())]
        choice, with_asides = self.runs.find_answers(self.wanted)
        reports: list[Report] = []
        for part, column in sorted(choice.answers.items()):
            candidate = ProgramPart(self.program, column.slot, with_asides)
            if choice.guessed:
                report = self.on_a_guess(candidate, part)
            else:
                report = self.on(candidate, part)
            if report.verdict in ("crashed", "never finished") and not report.is_unusual:
                return [self.on_a_crash(report)]
            if reports and report.is_unusual and report.mistake == reports[0].mistake:
                report = replace(report, failure=None, opening=[f"As in part 1, {report.mistake}."])
            if choice.unnamed and report.right_for_the_puzzle:
                report = replace(report, opening=[obstacles.right_only_as(part), *report.opening])
            line = column.printed.line[:80]
            reports.append(report.with_note(f'Its answer was taken from lines like "{line}".'))
        if not choice.guessed:
            reports = self.with_the_other_part(reports, choice)
        return self.with_its_asserts(reports)

    def examiner(self, candidate: ProgramPart, part: int) -> Examiner:
        return Examiner(task_of_part(Part(self.puzzle, part)), candidate)

    def on(self, candidate: ProgramPart, part: int) -> Report:
        own, examiner = self.program.own, self.examiner(candidate, part)
        if own:
            return report_on(examiner, gather(examiner, own.grid), own.name)
        return report_on(examiner, gather(examiner))

    def on_a_guess(self, candidate: ProgramPart, part: int) -> Report:
        """A lone wrong number belongs to the part under which its mistake can be described."""
        report = self.on(candidate, part)
        if not report.mistake:
            otherwise = self.on(candidate, other_part(part))
            if otherwise.mistake:
                report, part = otherwise, other_part(part)
        return replace(report, opening=[obstacles.guessed_part(part)])

    def with_no_answer(self) -> Report:
        """For a program that does not end well on a real input, whatever it printed first."""
        candidate, part = ProgramPart(self.program, slot=None), self.wanted or 1
        if not self.runs.last.exceeded:
            return self.on(candidate, part)
        examiner = self.examiner(candidate, part)  # No other grid is tried: each takes seconds.
        return report_on(examiner, Evidence(examiner.on_grids(self.runs.grids[-1:])))

    def on_a_crash(self, report: Report) -> Report:
        """It belongs to the whole program, since nothing shows which part was being worked out."""
        report = replace(report, exercise=self.title, task=None)
        if report.verdict != "crashed":
            return report
        grid = self.program.middling_grid
        if self.program.outcome(grid).error and (parts := self.program.parts_printed(grid)):
            answers = listed(f"part {part}" for part in parts)
            note = f"On another grid it printed the right answer to {answers}, and then stopped."
            report = report.with_note(note)
        if saved := self.saving_that_mends_it():
            report = report.with_note(f"It does not crash on your grid if that is saved {saved}.")
        return report

    def saving_that_mends_it(self) -> str | None:
        """Does it crash only because of how the lines of their file end?"""
        own = self.program.own
        if not own or not own.data or not self.program.outcome(own.grid).error:
            return None
        for ending, words in SAVED_OTHERWISE.items():
            saved_so = replace(self.program.with_launch(ending=ending), own=None)
            if saved_so.outcome(own.grid).is_clean:
                return words
        return None

    def with_the_other_part(self, reports: list[Report], choice: Choice) -> list[Report]:
        """A part that was not judged is always named."""
        doubts = {
            part: obstacles.in_doubt(part, column, has_the_other=bool(reports))
            for part, column in choice.doubts.items()
        }
        if not doubts and not self.wanted and len(reports) == 1:
            [missing] = map(other_part, choice.answers)
            lines = self.runs.last.output.splitlines()
            labels = [line for line in lines if missing in parts_named_in(line)]
            if not labels:
                note = f"Part {missing} was not judged: I found no answer to it in the output."
                return [reports[0].with_note(note)]
            doubts[missing] = obstacles.label_alone(missing, labels[-1])
        for part, doubt in doubts.items():
            title = title_for(self.puzzle, part) if choice.answers else self.title
            reports.append(Report(title, "not judged", notes=[doubt]))
        return sorted(reports, key=lambda report: report.exercise)

    def with_its_asserts(self, reports: list[Report]) -> list[Report]:
        """They were switched off for our grids. On their own input they must hold."""
        if self.program.launch.runs_asserts:
            return reports
        own, note = self.program.own, "Its asserts were switched off, since one of them failed."
        if own and (outcome := self.as_it_is(own).outcome(own.grid)).error:
            if all(report.right_for_the_puzzle for report in reports):
                seen = f"On {own.name} it {mishap(outcome.as_run)}"
                aside = "With its asserts switched off, its answers are right."
                return [Report(self.title, "crashed", notes=[seen, aside])]
            note = f"With its asserts on, it {mishap(outcome.as_run)}"
        return [*reports[:-1], reports[-1].with_note(note)]

    def as_it_is(self, own: Input) -> Program:
        """With its asserts on, and any other inputs of theirs left as they are."""
        program = self.program.with_launch(runs_asserts=True)
        if any(grid_in(file, self.puzzle) == own.grid for file in program.launch.inputs):
            return program.with_launch(inputs=())
        return program
