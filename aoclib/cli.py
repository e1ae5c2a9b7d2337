"""The `aoclib` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from aoclib.course import copies, handout, lab, source
from aoclib.files import home_path, read_text, write_whole
from aoclib.puzzles import HEIGHT_MAP, PUZZLES, WORD_SEARCH, Puzzle
from aoclib.worksheets import sheets

UPDATES = {
    "added": "Added",
    "renewed": "Updated to the new edition",
    "removed": "Removed, as they have new numbers",
    "behind": "Not updated, as yours differs",
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="aoclib", description="Grid search and BFS, step by step.")
    commands = top.add_subparsers(dest="command", required=True)
    opening = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage="aoclib lab [FOLDER] [JupyterLab options ...]",
    )
    copy = commands.add_parser("copy", help="copy the lessons without opening them")
    solve = commands.add_parser("solve", help="print both answers for a file")
    check = commands.add_parser(
        "check",
        help="tell what your own program gets wrong",
        usage="aoclib check DAY SCRIPT.py [options]\n"
        "       aoclib check DAY [options] -- COMMAND ...",
        epilog="Status 0: right for the puzzle; 1: wrong; 2: could not be judged. "
        "This is no sandbox.",
    )
    export = commands.add_parser("export", help="write a page that plays offline, or a still")
    paper = commands.add_parser("worksheet", help="write paper exercises and their answer key")
    for command in opening, copy:
        command.add_argument(
            "folder", metavar="FOLDER", nargs="?", type=home_path, default=copies.DEFAULT_FOLDER,
            help="where the lessons go; your work there is never replaced (default: %(default)s)",
        )  # fmt: skip
    copy.add_argument("--no-solutions", action="store_true", help="leave out the folded solutions")
    for command in solve, check, export, paper:
        command.add_argument("day", metavar="DAY", type=int, choices=PUZZLES, help="4 or 10")
    for command in solve, export:
        command.add_argument("file", metavar="FILE", help="a text file that holds a grid")
    for command, kinds in (export, ".html, .png, .svg or .pdf"), (paper, ".pdf"):
        command.add_argument(
            "-o", "--output", type=home_path, required=True, help=f"a {kinds} file"
        )
        command.add_argument("--force", action="store_true", help="replace existing files")
    check.add_argument("script", metavar="SCRIPT.py", nargs="?", help="a Python script or notebook")
    check.add_argument("--part", type=int, choices=(1, 2), help="default: those that it prints")
    check.add_argument("--input", metavar="FILE", help="your input, if it is not beside it")
    check.add_argument("--reads", metavar="NAME", default="", help="the input file that it opens")
    check.add_argument("-o", "--output", type=home_path, help="a .html report, with the replay")
    check.add_argument("--force", action="store_true", help="replace an existing report")
    variants = export.add_mutually_exclusive_group()
    variants.add_argument("--quiz", action="store_true", help="ask before each step")
    variants.add_argument("--compare", choices=("memory", "stack"), help="Day 10: two searches")
    paper.add_argument("--students", type=int, default=30, help="pages to make (default: 30)")
    paper.add_argument("--seed", type=int, default=1, help="picks the grids (default: 1)")
    return top


def refuse_to_replace(options: argparse.Namespace, *files: Path) -> None:
    for file in files:
        if file.exists() and not options.force:
            raise ValueError(f"{file} already exists; add --force to replace it")
        if not file.parent.is_dir():
            raise ValueError(f"there is no folder {file.parent}")


def run_lab(options: argparse.Namespace) -> None:
    folder = options.folder.resolve()
    if source.is_the_source(folder):
        notice = "This is the course's source: what you save here changes the course."
    else:
        try:
            notice = update_if_ours(folder)
        except (ValueError, OSError) as error:
            if not (folder / source.START_PAGE).exists():
                raise
            notice = f"Your lessons could not be updated, and open as they are: {error}"
    notice = f"{notice} {lab.advice_on_widgets()}".strip()
    if notice:
        print(notice)
    sys.stdout.flush()
    lab.open_lab(folder, options.rest, notice)


def update_if_ours(folder: Path) -> str:
    """Update a copy that this aoclib made. Gives any notice to show in JupyterLab."""
    record = copies.read_record(folder)
    # A reader may have named a file of their own in the source, which must not stop their start.
    course = handout.gather(record["solutions"], source.SOURCE)
    if not copies.is_ours(record, course.files):
        print("If these lessons are not a teacher's, the copy command has them follow this aoclib.")
        return "This aoclib has no record of handing out these lessons, so they open as they are."
    fates = copies.update_copy(folder, course.files, record["solutions"])
    print_update(folder, fates)
    return advice_on_kept(fates, "start")


def run_copy(options: argparse.Namespace) -> None:
    folder = options.folder.resolve()
    if source.is_the_source(folder):
        raise ValueError(f"{folder} is the course's source; name another folder")
    if options.no_solutions and (kept := copies.lessons_holding(folder, "Solution")):
        raise ValueError(f"{kept[0]} is there already, with its solutions; copy to a new folder")
    solutions = not options.no_solutions and copies.read_record(folder)["solutions"]
    course = handout.hand_out(solutions)
    fates = copies.update_copy(folder, course.files, solutions)
    print(course.account())
    print_update(folder, fates)
    if changed := files_that_are("changed", fates):
        print(f"Kept with your changes: {changed}.")
    if advice := advice_on_kept(fates, "copy"):
        print(advice)


def files_that_are(fate: str, fates: dict[str, str]) -> str:
    return source.file_names(name for name in fates if fates[name] == fate)


def print_update(folder: Path, fates: dict[str, str]) -> None:
    print(f"The lessons are in {folder}")
    for fate, words in UPDATES.items():
        if names := files_that_are(fate, fates):
            print(f"{words}: {names}.")


def advice_on_kept(fates: dict[str, str], verb: str) -> str:
    """A notice about the files that were not updated. JupyterLab shows 140 characters at most."""
    kept = [name for name in fates if fates[name] == "behind"]
    if not kept:
        return ""
    names = source.file_names(kept) if len(kept) <= 2 else f"{len(kept)} files"
    return f"Kept your version of {names}. For the new edition too, rename yours and {verb} again."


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
    if options.quiz and not player.reels[0].questions:
        raise ValueError(f"no quiz was written. {player.reels[0].sentences[0]}")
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


def split(words: list[str]) -> tuple[list[str], list[str]]:
    """Split a command line into our words, and those for JupyterLab or a learner's program."""
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # Split by hand: argparse would take the 8899 of "--port 8899" for the folder.
        ours = 2 if words[1:] and not words[1].startswith("-") else 1
        return words[:ours], words[ours:]
    if words[:1] == ["check"] and "--" in words:
        return words[: words.index("--")], words[words.index("--") + 1 :]
    return words, []


def main(argv: Sequence[str] | None = None) -> int:
    words, rest = split(list(sys.argv[1:] if argv is None else argv))
    options, strays = parser().parse_known_args(words, argparse.Namespace(rest=rest))
    if options.command == "check" and not options.script and len(strays) == 1:
        options.script = strays.pop()  # Before Python 3.12, argparse misses one after an option.
    if strays:
        advice = "; put -- before a whole command" if options.command == "check" else ""
        parser().error(f"unrecognized arguments: {' '.join(strays)}{advice}")
    commands: dict[str, Callable[[argparse.Namespace], int | None]] = {
        "lab": run_lab, "copy": run_copy, "solve": run_solve, "check": run_check,
        "export": run_export, "worksheet": run_worksheet,
    }  # fmt: skip
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A report quotes what a program printed, which the terminal's encoding may not hold.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = commands[options.command](options)
    except (ValueError, OSError) as error:
        print(f"aoclib: {error}", file=sys.stderr)
        return 2 if options.command == "check" else 1
    except KeyboardInterrupt:
        return 130
    return status or 0
