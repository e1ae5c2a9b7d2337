"""Check a whole program: hand it grids, find its answers, and report on each of them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from aoclib.common.puzzles import HEIGHT_MAP, Puzzle
from aoclib.common.wording import listed, size_of
from aoclib.practice.diagnosis.explanation import report_on
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.catalogue import Part, task_of_part
from aoclib.practice.programs import refusals
from aoclib.practice.programs.answers import Choice
from aoclib.practice.programs.columns import Column
from aoclib.practice.programs.command import Command
from aoclib.practice.programs.experiment import find_answers, grids_to_compare, parts_named
from aoclib.practice.programs.input_discovery import hand_over
from aoclib.practice.programs.inputs import Input, is_an_input, name_for, saved
from aoclib.practice.programs.jobs import Outcome
from aoclib.practice.programs.program import Program, ProgramPart
from aoclib.practice.programs.runner import running
from aoclib.practice.report import Report, mishap
from aoclib.practice.trials import CannotJudge, failed

SAVED_OTHERWISE = {
    "\n": "plainly: in UTF-8 with no byte-order mark, and one newline after each row",
    "": "with no newline after its last row",
}


def check_program(
    puzzle: Puzzle,
    command: Command,
    wanted: int | None = None,
    own: Input | None = None,
    reads: Path | None = None,
) -> list[Report]:
    """A report for each part that the program answers, or for the one that is `wanted`."""
    inputs = [file for file in command.project.files if is_an_input(file, puzzle)]
    try:
        with running(command, inputs) as runner:
            program, ordinary = hand_over(runner, puzzle, own, reads)
            first, *others = Judge(program, ordinary, wanted).reports()
    except CannotJudge as reason:
        return [not_judged(title_for(puzzle, wanted), str(reason))]
    if not program.own.file and not program.own.data.endswith(b"\n"):
        first = replace(first, proviso=" (only if the file has no newline at its end)")
    return [first, *others]


def title_for(puzzle: Puzzle, part: int | None) -> str:
    return task_of_part(Part(puzzle, part)).name if part else f"day{puzzle.day:02}"


def not_judged(title: str, reason: str) -> Report:
    return Report(title, "not judged", notes=reason.split("\n"))


class Judge:
    def __init__(self, program: Program, ordinary: Outcome, wanted: int | None) -> None:
        self.program, self.ordinary, self.wanted = program, ordinary, wanted
        self.puzzle, self.own = program.puzzle, program.own
        self.title = title_for(self.puzzle, wanted)  # For a report on the whole program.

    def reports(self) -> list[Report]:
        program, is_slow = self.program, bool(self.ordinary.exceeded)
        on_own = self.ordinary if is_slow else program.outcome(self.own.grid)
        refusals.refuse_what_is_no_verdict(program, on_own)
        if is_slow and program.outcome(program.small).exceeded:
            return [self.on_a_crash(program.small)]
        grids = grids_to_compare(program, is_slow)
        for grid in grids:
            if not program.outcome(grid).is_clean:
                return [self.on_a_crash(grid)]
        choice, reports = find_answers(program, grids, self.wanted), []
        for part, column in choice.answers.items():
            report = self.on_an_answer(part, column, grids)
            if report.verdict in ("crashed", "not attempted", "never finished"):
                return [self.of_the_whole_program(report)]
            reports.append(report)
        return self.with_its_asserts(self.with_the_other_part(reports, choice, grids))

    def on_an_answer(self, part: int, column: Column, grids: list[Any]) -> Report:
        program, own = self.program, self.own.grid
        task = task_of_part(Part(self.puzzle, part))
        examiner = Examiner(task, ProgramPart(program, column.slot))
        notes = [f'Its answer was taken from lines like "{column.line.text[:80]}".']
        small = examiner.on_grids(program.small_grids) if len(grids) > 1 else []
        large = examiner.on_grids(grid for grid in grids if grid is not own)
        on_own = examiner.on_grids([own])
        if len(grids) == 1:
            seen = mishap(program.outcome(program.small).as_run)
            notes.append(f"Only {self.own.name} was judged. On our grids it {seen}")
        elif failed(small) and not failed([*large, *on_own]):
            # It may be written for one size. A bug would show in a grid of that size too.
            wrong = [trial for trial in small if trial.verdict == "wrong"]
            patch = (wrong or failed(small))[0].grid
            large += examiner.on_grids(samples.pasted_in_each_corner(self.puzzle, patch, grids[-1]))
            if not failed(large):
                small, size = [], size_of(grids[-1])
                notes.append(f"It is right on grids of {size}, if not on all smaller ones.")
        evidence = Evidence()
        evidence.add([*small, *large])
        evidence.add_own(on_own)
        if evidence.own and evidence.own.verdict == "wrong":
            right = evidence.own.expected
            if saving := self.saving_that_mends(lambda o: o.printout.value(column.slot) == right):
                notes.append(f"It is right on your grid if that is saved {saving}.")
        report = report_on(examiner, evidence, self.own.name)
        return replace(report, notes=[*report.notes, *notes])

    def on_a_crash(self, grid: Any) -> Report:
        """The report on a program that crashes or hangs on `grid`, whatever it printed first."""
        program, task = self.program, task_of_part(Part(self.puzzle, self.wanted or 1))
        examiner = Examiner(task, ProgramPart(program))
        [crash] = examiner.on_grids([grid])
        if crash.run.exceeded:  # No other grid is tried: each takes seconds.
            return self.of_the_whole_program(report_on(examiner, Evidence([crash])))
        small = examiner.on_grids(program.small_grids)
        evidence = Evidence([*(trial for trial in small if trial.way == crash.way), crash])
        evidence.own = crash if grid is self.own.grid else None
        report = self.of_the_whole_program(report_on(examiner, evidence, self.own.name))
        if parts := [f"part {part}" for part in program.parts_printed(grid)]:
            note = f"On a grid of {size_of(grid)} it printed the right answer to {listed(parts)}."
            report = report.with_note(note)
        if missing := [name_for(file) for file in program.inputs if not file.exists()]:
            report = report.with_note(f"There is no {missing[0]}, so I gave it the grid as that.")
        if evidence.own and (saving := self.saving_that_mends(lambda each: each.is_clean)):
            report = report.with_note(f"It does not crash on your grid if that is saved {saving}.")
        return report

    def of_the_whole_program(self, report: Report) -> Report:
        """The report without its part, since nothing shows which part a crash came in."""
        # For a function, NotImplementedError is "not attempted".
        verdict = "crashed" if report.verdict == "not attempted" else report.verdict
        return replace(report, exercise=self.title, task=None, verdict=verdict)

    def saving_that_mends(self, is_mended: Callable[[Outcome], bool]) -> str | None:
        """A way of saving their input with which the program is right, in words, if any is."""
        for end_of_file, words in SAVED_OTHERWISE.items():
            saved_so = Input(self.own.name, self.own.grid, saved(self.own.grid, end_of_file))
            is_news = self.own.file and saved_so.data != self.own.data
            if is_news and is_mended(replace(self.program, own=saved_so).outcome(self.own.grid)):
                return words
        return None

    def with_the_other_part(
        self, reports: list[Report], choice: Choice, grids: list[Any]
    ) -> list[Report]:
        """The reports, with a word on any part that was not judged."""
        named = parts_named(self.program, grids[0])
        if choice.doubts:
            title = title_for(self.puzzle, min(choice.doubts)) if reports else self.title
            doubt = not_judged(title, refusals.in_doubt(choice, named))
            return sorted([*reports, doubt], key=lambda report: report.exercise)
        if self.wanted or len(reports) == 2:
            return reports
        [report], [part] = reports, choice.answers
        other = 2 if part == 1 else 1
        # The commonest Day 10 bugs give exactly the other part's answer.
        may_be_the_other = self.puzzle is HEIGHT_MAP or not report.passed
        if may_be_the_other and not named:
            opening = (
                f'Its answer has no "Part" before it, so I took it for part {part}. '
                f"If it is meant for part {other}, it is wrong: add --part {other} to see why."
            )
            report = replace(report, opening=[opening])
        return [report.with_note(f"Part {other} was not judged: I found no answer to it.")]

    def with_its_asserts(self, reports: list[Report]) -> list[Report]:
        """The reports, with any failed assert. One must hold only on their own input."""
        if not (self.own.is_theirs and self.ordinary.failed_assert):
            if not self.program.runner.tries_asserts:
                note = "Its asserts were switched off for our grids, since one failed there."
                reports[-1] = reports[-1].with_note(note)
            return reports
        seen = mishap(self.ordinary.failed_assert)
        for index, report in enumerate(reports):
            if not report.passed:
                reports[index] = report.with_note(f"With its asserts on, it {seen}")
                return reports
        passed = listed(report.exercise for report in reports)
        notes = [f"On {self.own.name} it {seen}", f"With its asserts off, it passes {passed}."]
        return [Report(self.title, "crashed", notes=notes)]
