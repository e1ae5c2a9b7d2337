"""`solve`, `check`, `export` and `worksheet`. Each imports what it needs, to start quickly."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from aoclib.common.files import home_path, read_text, write_whole
from aoclib.common.puzzles import HEIGHT_MAP, PUZZLES, WORD_SEARCH, Puzzle
from aoclib.worksheets import sheets


def refuse_to_replace(options: argparse.Namespace, *files: Path) -> None:
    for file in files:
        if file.exists() and not options.force:
            raise ValueError(f"{file} already exists; add --force to replace it")
        if not file.parent.is_dir():
            raise ValueError(f"there is no folder {file.parent}")


def run_solve(options: argparse.Namespace) -> None:
    part1, part2 = PUZZLES[options.day].both_parts(read_text(options.file), options.file)
    print(f"Part 1: {part1}\nPart 2: {part2}")


def run_check(options: argparse.Namespace) -> int:
    from aoclib.practice.programs import command, inputs, judging, project

    if bool(options.script) == bool(options.rest):
        raise ValueError("give a Python script or notebook, or -- and then a command")
    if options.output:
        refuse_to_replace(options, options.output)
        if options.output.suffix.lower() != ".html":
            raise ValueError("the name of the report must end in .html")
    puzzle = PUZZLES[options.day]
    own = inputs.input_in(options.input, puzzle) if options.input else None
    reads = project.located(str(home_path(options.reads))) if options.reads else None
    program = command.script(options.script) if options.script else command.command(options.rest)

    reports = judging.check_program(puzzle, program, options.part, own, reads)
    print(*reports, sep="\n\n")
    if options.output:
        from aoclib.practice.report_html import reports_page

        worst = min(reports, key=lambda report: (report.right_for_the_puzzle, report.passed))
        cards = [report.html() for report in reports]
        try:
            replay = worst.replay()
        except ValueError:
            replay = None  # It is not Python, or could not be recorded.
        write_whole({options.output: reports_page(program.name, cards, replay)}, options.force)
        print(f"\nWrote {options.output}")
    verdicts = {report.verdict for report in reports if not report.right_for_the_puzzle}
    if not verdicts:
        return 0
    return 2 if verdicts == {"not judged"} else 1


def run_export(options: argparse.Namespace) -> None:
    refuse_to_replace(options, options.output)
    from aoclib import show

    views: dict[tuple[Puzzle, str], Callable[[Any], show.Player]] = {
        (WORD_SEARCH, ""): show.words,
        (WORD_SEARCH, "quiz"): partial(show.scan, quiz=True),
        (HEIGHT_MAP, ""): show.bfs,
        (HEIGHT_MAP, "quiz"): partial(show.bfs, quiz=True),
        (HEIGHT_MAP, "memory"): lambda grid: show.compare(
            show.bfs(grid), show.bfs(grid, memory=False)
        ),
        (HEIGHT_MAP, "stack"): lambda grid: show.compare(show.bfs(grid), show.dfs(grid)),
    }
    puzzle = PUZZLES[options.day]
    view = views.get((puzzle, "quiz" if options.quiz else options.compare or ""))
    if view is None:
        raise ValueError("--compare is for Day 10")
    player = view(puzzle.solver.load(options.file))
    if options.quiz and not player.timelines[0].questions:
        raise ValueError(f"no quiz was written. {player.timelines[0].sentences[0]}")
    print(f"Wrote {player.save(options.output, overwrite=options.force)}")


def run_worksheet(options: argparse.Namespace) -> None:
    if not 1 <= options.students <= sheets.STUDENT_LIMIT:
        raise ValueError(f"--students must be from 1 to {sheets.STUDENT_LIMIT}")
    if options.output.suffix.lower() != ".pdf":
        raise ValueError("the name of the output must end in .pdf")
    files = options.output, options.output.with_stem(f"{options.output.stem}-key")
    refuse_to_replace(options, *files)
    from aoclib.worksheets.pdf import pdfs

    def with_progress() -> Iterator[sheets.Worksheet]:
        made = sheets.worksheets(PUZZLES[options.day], options.students, options.seed)
        for number, sheet in enumerate(made, start=1):
            print(f"\rSheet {number} of {options.students}", end="", file=sys.stderr, flush=True)
            yield sheet
        print(file=sys.stderr)

    write_whole(dict(zip(files, pdfs(with_progress(), options.seed), strict=True)), options.force)
    print(f"Wrote {files[0]} and the answer key {files[1]}")
