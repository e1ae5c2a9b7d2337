"""The `aoclib` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence

from aoclib.cli.arguments import parser, split
from aoclib.cli.lessons import run_copy, run_lab
from aoclib.cli.tools import run_check, run_export, run_solve, run_worksheet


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
