"""Why a program could not be judged: what was seen, and the one thing to try next."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from aoclib.common.wording import listed
from aoclib.practice.programs.answers import Choice
from aoclib.practice.programs.command import GRID_FILE
from aoclib.practice.programs.jobs import Outcome
from aoclib.practice.programs.process import OUTPUT_LIMIT
from aoclib.practice.programs.program import Program
from aoclib.practice.programs.project import MOST_BYTES, MOST_FILES
from aoclib.practice.report import mishap
from aoclib.practice.trials import CannotJudge
from aoclib.running.limits import SECONDS


def refuse_what_is_no_verdict(program: Program, outcome: Outcome) -> None:
    """Raise CannotJudge if a failure came of how the program was run, and not of a grid."""
    if asks_a_question(program, outcome):
        raise CannotJudge(
            "It seems to ask for something to be typed, and I cannot know what. Write the reply "
            "into the program, and check again."
        )
    # A pause may be meant, unless the line shows that it waits for something else.
    if outcome.exceeded == "waiting" and (not outcome.line or "sleep" in outcome.line):
        line = f" The line was: {outcome.line}" if outcome.line else ""
        raise CannotJudge(
            f"It was stopped after {SECONDS:g} seconds of sleep, or of waiting.{line}\n"
            "Take out whatever makes it wait, and check again."
        )
    if outcome.exceeded == "output" and program.outcome(program.small).is_clean:
        raise CannotJudge(
            f"It was stopped once it had printed {OUTPUT_LIMIT // 10**6} MB on {program.own.name}."
            "\nHave it print less, and check again."
        )
    if not outcome.is_clean and (advice := advice_on_a_crash(program, outcome)):
        if not program.command.project.is_whole:
            advice += (
                f"\nOnly the nearest {MOST_FILES:,} files, up to {MOST_BYTES // 10**6} MB, were "
                "copied for it. If it needs others, put them with it in a folder of its own."
            )
        raise CannotJudge(f"It {mishap(outcome.as_run)}\n{advice}")


def asks_a_question(program: Program, outcome: Outcome) -> bool:
    """Does it read its grid from a file, and take our standard input for a typed reply?"""
    if not outcome.read_stdin or not (outcome.error or program.read_a_file(outcome)):
        return False
    answered = program.runner.outcome(replace(program.job(program.own.grid), typed=b"1\n" * 20))
    right = set(program.right_answers(program.own.grid).values())
    if not program.read_a_file(outcome) and not program.read_a_file(answered):
        return False
    answers_differ = (right & outcome.printout.values) != (right & answered.printout.values)
    return answers_differ or outcome.error != answered.error


def advice_on_a_crash(program: Program, outcome: Outcome) -> str:
    """What to try if the crash may come of how it was run; "" if it is the program's fault."""
    command, has_read = program.command, program.has_read(outcome)
    lacks_a_module = outcome.error.startswith(("ModuleNotFoundError", "ImportError"))
    if has_read and not lacks_a_module and not outcome.error.startswith("FileNotFoundError"):
        return ""
    if lacks_a_module and command.script:
        if command.script.suffix == ".ipynb":
            return "It was run by aoclib's own Python, in which a notebook's installs do nothing."
        return (
            "It was run by aoclib's own Python. If it runs in your terminal, give the command that "
            f"you type there, as in: check DAY -- python3 {command.name}"
        )
    if lacks_a_module or has_read:
        return "If it runs in your terminal, move what it misses into its own folder."
    advice = "It was not seen to read our grid. If it does the same in your terminal, mend that."
    return f"{advice} {way_to_hand_over(program)}".strip()


def way_to_hand_over(program: Program) -> str:
    """Advice on how to give the grid to a program that may never have got it."""
    if program.command.script:
        return "If you give it arguments there, put your whole command after --."
    if GRID_FILE in " ".join(program.words):
        return ""
    by_argument = 'If it takes the name of its input as an argument, add "{}" to the command.'
    if program.inputs:
        return by_argument
    return f"I found no input beside it: if it opens a file, name that with --reads. {by_argument}"


def nothing_changes(program: Program, outcome: Outcome) -> str:
    if not (lines := (outcome.output.strip() or outcome.asides.strip()).splitlines()):
        return "It prints nothing.\nGive the command that runs your program and prints its answers."
    seen = f'The last line that it printed was "{lines[-1][:100]}".'
    if program.has_read(outcome):
        advice = 'Have it print what it works out, as in "Part 1: N".'
        return f"{seen}\nNo number that it prints changes with the grid as an answer does. {advice}"
    advice = (
        "It was not seen to read our grid. Make it read a file in its own folder as it runs, and "
        "not a grid that is pasted or compiled in, or named by a full path."
    )
    return f"{seen}\n{advice} {way_to_hand_over(program)}".strip()


def in_doubt(choice: Choice, named: Mapping[int, str]) -> str:
    """Why an answer is in doubt, and what to print. `named` has the text that names each part."""
    (part, options), *others = choice.doubts.items()
    what = "an answer" if others else f"its answer to part {part}"
    if choice.may_be_swapped:
        seen = "It prints the answer to part 2 before that to part 1, so they may be swapped."
    elif options:
        line, value = options[-1].line.text[:80], options[-1].value
        seen = f'I could not tell whether the {value} in "{line}" is {what}.'
        if not set(options[-1].right_for) & set(choice.doubts):
            seen += " If so, it is wrong on at least one grid."
    elif part in named:
        seen = f'I found no answer to part {part}, though "{named[part][:80]}" speaks of it.'
    else:
        seen = f"I found no number that is plainly {what}."
    return f"{seen}\n{label_advice(choice.doubts, choice.answers)}"


def label_advice(unjudged: Iterable[int], judged: Iterable[int]) -> str:
    labels = listed(f'"Part {part}: N"' for part in unjudged)
    advice = f"Have it print {labels}, with nothing else on the line."
    for part in judged:
        advice += f" If it answers only part {part}, add --part {part}."
    return advice
