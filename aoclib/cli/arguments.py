"""The words of a command line, and their help."""

import argparse

from aoclib.common.files import home_path
from aoclib.common.puzzles import PUZZLES
from aoclib.course import copies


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


def split(words: list[str]) -> tuple[list[str], list[str]]:
    """Split a command line into our words, and those for JupyterLab or a learner's program."""
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        # Split by hand: argparse would take the 8899 of "--port 8899" for the folder.
        ours = 2 if words[1:] and not words[1].startswith("-") else 1
        return words[:ours], words[ours:]
    if words[:1] == ["check"] and "--" in words:
        return words[: words.index("--")], words[words.index("--") + 1 :]
    return words, []
