"""Why a program could not be judged: what was seen, and the one thing to try next."""

import re

from aoclib.practice.programs.columns import Column, other_part
from aoclib.practice.programs.command import GRID_FILE
from aoclib.practice.programs.program import Program
from aoclib.practice.programs.project import MOST_BYTES, MOST_FILES, real_inputs
from aoclib.practice.programs.workshop import Outcome
from aoclib.practice.report import mishap
from aoclib.puzzles import PUZZLES

MISSING_FILE = re.compile(
    r"No such file|FileNotFound|NoSuchFile|ENOENT|NotFound|cannot find the", re.I
)
MISSING_MODULE = re.compile(r"ModuleNotFoundError|ImportError|Cannot find (module|package)")
UNREADABLE = re.compile(r"SyntaxError|IndentationError|TabError")
LABEL_ADVICE = 'Print each answer on a line of its own, as in "Part 1: 123", and check again.'
ASKS_A_QUESTION = (
    "It seems to ask for something to be typed, and I cannot know what. Write the reply into the "
    "program, and check again."
)


def asks_a_question(outcome: Outcome) -> bool:
    """Standard input holds our grid, so a program that asks for anything else is misled."""
    has_a_prompt = bool(re.search(r"""\binput\(\s*f?["']""", outcome.line))
    is_mid_line = bool(re.search(r"[:?>] *\Z", outcome.output))
    if outcome.error.startswith("EOFError"):
        return True
    return outcome.read_stdin and (has_a_prompt or is_mid_line)


def advice_on_its_setting(program: Program, outcome: Outcome) -> str:
    """For a crash that comes of how it was run, and not of what it works out. Otherwise ""."""
    command = program.command
    if asks_a_question(outcome):
        return ASKS_A_QUESTION
    if MISSING_MODULE.search(outcome.error) and command.script:
        return (
            "It was run by aoclib's own Python. If it runs in your terminal, give the command that "
            f"you type there, as in: check DAY -- python3 {command.name}"
        )
    if MISSING_MODULE.search(outcome.error) or MISSING_FILE.search(outcome.error):
        if not command.project.is_whole:
            return (
                f"Only the nearest {MOST_FILES:,} files, up to {MOST_BYTES // 10**6} MB, were "
                "copied for it. Put what it needs in a folder of its own, and check it there."
            )
        if MISSING_FILE.search(outcome.error) and not outcome.read_a_file:
            return "If that file is its input, name it with --reads, as in: --reads input.txt"
        return "If it runs in your terminal, move what it misses into its own folder."
    return "Mend that, and check again." if UNREADABLE.match(outcome.error) else ""


def unjudged(program: Program, outcome: Outcome, has_read: bool) -> str:
    """Why a crash or a runaway is no verdict, or "" if it is one."""
    seen = f"It {mishap(outcome.as_run)}"
    if advice := advice_on_its_setting(program, outcome):
        return f"{seen}\n{advice}"
    if has_read:
        return ""
    advice = "It was not seen to read our grid. If it does the same in your terminal, mend that."
    return f"{seen}\n{advice} {way_to_hand_over(program)}".strip()


def way_to_hand_over(program: Program) -> str:
    """For a program that may never have got the grid."""
    if program.command.script:
        return "If you give it arguments there, put your whole command after --."
    if GRID_FILE in " ".join(program.launch.words):
        return ""
    by_argument = 'If it takes the name of its input as an argument, add "{}" to the command.'
    if program.launch.inputs:
        return by_argument
    return f"I found no input beside it: if it opens a file, name that with --reads. {by_argument}"


def no_answer(
    program: Program, outcome: Outcome, has_read: bool, varies: bool, part: int | None
) -> str:
    lines = outcome.output.strip().splitlines() or outcome.asides.strip().splitlines()
    if not lines:
        return "It prints nothing.\nGive the command that runs your program and prints its answers."
    seen = f'The last line that it printed was "{lines[-1][:100]}".'
    if varies:
        which = f"the answer to part {part}" if part else "an answer"
        return f"{seen}\nI found no number in its output that is plainly {which}. {LABEL_ADVICE}"
    if has_read:
        return f"{seen}\nNo number that it prints changes with the grid. {LABEL_ADVICE}"
    advice = (
        "It was not seen to read our grid. Make it read a file in its own folder as it runs, and "
        "not a grid that is pasted or compiled in, or named by a full path."
    )
    if not program.launch.inputs:
        for other in PUZZLES.values():
            if other is not program.puzzle and real_inputs(program.command.project.files, other):
                advice += f" (The only input that I found is for Day {other.day}.)"
    return f"{seen}\n{advice} {way_to_hand_over(program)}".strip()


def in_doubt(part: int, column: Column, has_the_other: bool) -> str:
    seen = f'I could not tell whether the {column.printed.value} in "{column.printed.line[:80]}"'
    other = other_part(part)
    if column.is_right(other):
        return (
            f"{seen} is meant for part {part} or for part {other}. It is right for part {other}, "
            "and wrong for the other. Say which with --part."
        )
    if has_the_other:
        return (
            f'{seen} is its answer to part {part}. If it is, print "Part {part}:" before it. '
            f"If the program answers only part {other}, add --part {other}."
        )
    return f"{seen} is its answer. {LABEL_ADVICE}"


def only_on_its_own(program: Program, outcome: Outcome) -> str:
    seen = f"On our grids it {mishap(outcome.as_run)}"
    if program.own:
        seen = f"It ends well on {program.own.name}. {seen}"
    return f"{seen}\nIf that line holds for only one input, take it out, and check again."


def label_alone(part: int, line: str) -> str:
    return (
        f'It prints "{line.strip()[:80]}", but I found no answer to part {part} with that. '
        f"If the program answers only part {other_part(part)}, add --part {other_part(part)}."
    )


def guessed_part(part: int) -> str:
    other = other_part(part)
    return (
        "Its answer has no label, and is right for neither part. I took it for "
        f"part {part}; if it is meant for part {other}, add --part {other}."
    )


def right_only_as(part: int) -> str:
    """The commonest Day 10 bugs give exactly the other part's answer."""
    other = other_part(part)
    return (
        f"Its answer has no label, so I took it for part {part}, which it fits. If it is meant "
        f"for part {other}, it is wrong: add --part {other} to see why."
    )


def only_at_one_size(side: int, outcome: Outcome) -> str:
    return (
        f"It is right on a grid of {side}x{side}, but on one of another size it "
        f"{mishap(outcome.as_run)}\nGive it your own input with --input, so that I use its size."
    )
