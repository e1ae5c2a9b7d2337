"""What to say about each step of a replay. Code is set between backticks."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from aoclib.record.learner.steps import Event, Fold, LineStep, Recording
from aoclib.record.learner.touches import Touch
from aoclib.wording import brief, count, listed

LISTED = 5
LONGEST_CODE = 56
BARE = {"break": "It leaves the loop.", "continue": "It skips the rest of this turn."}
WAYS = {
    "if": ("The `if` is skipped.", "The `if` is taken."),
    "elif": ("The `elif` is skipped.", "The `elif` is taken."),
    "case": ("The `case` does not match.", "The `case` matches."),
    "while": ("The loop ends.", "The loop goes on."),
}
# Python does not even test the last part of `word == "MAS" or "SAM"`, so no tracer sees it.
LONE_TEXT = re.compile(r"""\bor ("\w+"|'\w+')(?=\s*(?:[):]|and\b|or\b|$))""")
# Code that names one of these may look at the grid in a way that cannot be followed.
WHOLESALE = {"re", "findall", "finditer", "count", "find", "index", "join", "zip", "array", "sum"}
HIDDEN = (
    "No single cell was seen to be read. Any work on whole rows or arrays, in a regular expression "
    "or on a rearranged grid is hidden."
)


def narrate(step: LineStep, following: LineStep | None) -> str:
    if constant := step.last("constant"):
        return f"This line ran before the call. Now {code(constant.code)} is {constant.values}."
    if default := step.last("default"):
        name, value = code(default.code), code(default.values)
        return f"Python makes this {value} here, and not afresh for each use of {name}."
    odd = next((touch for touch in step.touches if touch.asked and touch.cell), None)
    odd = odd or next((touch for touch in reversed(step.touches) if touch.asked), None)
    plain = [touch for touch in step.touches if not touch.asked]
    parts = [
        what_came_back(step),
        assignments(step, by_a_loop=True),
        cells_told("reads", [touch for touch in plain if not touch.wrote]),
        astray(odd) if odd else "",
        tests_told(step),
        way_taken(step, following),
        what_it_called(step),
        assignments(step, by_a_loop=False),
        cells_told("writes", [touch for touch in plain if touch.wrote]),
        f"It prints {brief(step.printed.strip())}." if step.printed.strip() else "",
    ]
    parts.append(loop_end(step, is_all=not any(parts)))
    parts.append(bare_statement(step, is_all=not any(parts)))
    if sentence := " ".join(filter(None, [*parts, leaving(step)])):
        return sentence
    return "It prints an empty line." if step.printed else "I could not tell what this line did."


def code(text: str) -> str:
    text = text.replace("`", "'")
    return f"`{text}`" if len(text) <= LONGEST_CODE else f"`{text[: LONGEST_CODE - 1]}…`"


def cells_told(verb: str, touches: Sequence[Touch]) -> str:
    values = {touch.cell: touch.value for touch in touches}
    if len(values) > LISTED:
        first, *_, last = values
        return f"It {verb} {count(len(values), 'cell')}, first {first} and last {last}."
    told = [f"{cell}: {brief(value)}" for cell, value in values.items()]
    return f"It {verb} {listed(told)}." if told else ""


def astray(touch: Touch) -> str:
    assert touch.asked
    if touch.cell:
        return (
            f"It asks for {touch.asked}. A negative index counts from the far edge, "
            f"so that wraps round to {touch.cell}: {brief(touch.value)}."
        )
    row, col = touch.asked
    asked = f"row {row}" if col is None else touch.asked
    return f"It asks for {asked}, which is off the grid."


def what_came_back(step: LineStep) -> str:
    back, test = step.last("back"), step.last("test")
    if not back or (test and (test.values == back.values or f"{back.code}(" in test.code)):
        return ""
    if any(event.kind == "set" and event.values == back.values for event in step.events):
        return ""
    return f"{code(back.code)} gave {back.values}."


def tests_told(step: LineStep) -> str:
    """The last in full, since it settles the matter, and those before it by their values."""
    tests = [event for event in step.events if event.kind == "test"]
    known = [test for test in tests if "…" not in (test.code or test.values)]
    if step.text.startswith("case ") and step.text.endswith(":"):
        return ""  # A pattern's tests are Python's own. Whether it matches is told.
    if not known:
        return f"A test here is {truth_of(tests[-1])}." if tests else ""
    *earlier, last = known[-LISTED:]
    told = []
    for truth, alike in groupby((test for test in earlier if " " in test.values), truth_of):
        values = [code(test.values) for test in alike]
        told.append(f"{listed(values)} {'is' if len(values) == 1 else 'are'} {truth}.")
    told.append(tested(last))
    if not last.number and (lone := LONE_TEXT.search(step.text)):
        told.append(f"On its own, {code(lone[1])} always counts as true.")
    return " ".join(told)


def truth_of(test: Event) -> str:
    return "true" if test.number else "false"


def tested(test: Event) -> str:
    truth = truth_of(test)
    if test.code.startswith("except "):
        verb = "catches" if test.number else "does not catch"
        return f"{code(test.code.strip())} {verb} the error."
    if not test.code or test.values.lower() == truth or test.values in (test.code, "…"):
        return f"{code(test.code or test.values)} is {truth}."
    verb = "is" if " " in test.code else "counts as"
    return f"{code(test.code)} is {code(test.values)}, which {verb} {truth}."


def way_taken(step: LineStep, following: LineStep | None) -> str:
    is_heading = step.keyword in WAYS and step.text.partition("#")[0].rstrip().endswith(":")
    if not is_heading or not step.last("test") or step.last("call") or step.last("raise"):
        return ""
    skipped, taken = WAYS[step.keyword]
    if step.last("return"):  # The function has run off its end.
        return skipped
    if not following or following.call != step.call or following.line == step.line:
        return ""
    return taken if following.line in block_under(step) else skipped


def block_under(step: LineStep) -> range:
    def indent(line: str) -> int:
        is_code = line.strip() and not line.lstrip().startswith("#")
        return len(line) - len(line.lstrip()) if is_code else 1000

    heading, *rest = step.source.lines[step.line - step.source.first :]
    block = list(takewhile(lambda line: indent(line) > indent(heading), rest))
    return range(step.line + 1, step.line + 1 + len(block))


def what_it_called(step: LineStep) -> str:
    if call := step.last("call"):
        if call.code == "<module>":
            return "It imports a file of yours."
        if not call.values:
            return f"It goes back into {code(call.code)}."
        return f"It calls {code(call.values)}."
    done = step.last("do")
    if done and not step.printed.strip():
        return f"It calls {code(done.values)}." if done.values else "It calls a function."
    return ""


def assignments(step: LineStep, by_a_loop: bool) -> str:
    events = [event for event in step.events if event.kind == "set" and event.number == by_a_loop]
    values = {event.code: event.values for event in events[-LISTED:]}
    known = [f"{code(name)} is {value}" for name, value in values.items() if value != name]
    others = [code(name) for name, value in values.items() if value == name]
    told = [f"It sets {listed(others)}."] if others else []
    if known:
        told.append(f"Now {listed(known)}.")
    return " ".join(told)


def loop_end(step: LineStep, is_all: bool) -> str:
    """That of a comprehension is told only if there is nothing else to tell."""
    ended = step.last("loop end")
    if not ended or not (is_all or step.text.startswith("for ")):
        return ""
    over = f" over {code(ended.code)}" if ended.code else ""
    return f"The loop{over} ends, after {ended.values}."


def bare_statement(step: LineStep, is_all: bool) -> str:
    if step.keyword in ("pass", "...") and is_all:
        return f"{code(step.keyword)} does nothing."
    return BARE.get(step.keyword, "")


def leaving(step: LineStep) -> str:
    if raised := step.last("raise"):
        return f"It raises {raised.code.rstrip('.')}."
    if given := step.last("yield"):
        return f"{code(given.code)} yields {given.values}."
    if given := step.last("return"):
        if given.values == "None" and not step.text.startswith("return"):
            return f"That is the end of {code(given.code)}."
        return f"{code(given.code)} returns {given.values}."
    return ""


def folded(fold: Fold) -> str:
    lines = f"{fold.lines:,} lines are folded into this step"
    if not fold.is_sweep:
        calls = f" They call {listed(map(code, fold.called[:3]))}." if fold.called else ""
        touched = count(len(fold.cells), "cell") if fold.cells else "no cell"
        return f"{lines}.{calls} They were seen to touch {touched} of this grid."
    if len(fold.cells) < 2:
        return f"A loop goes round without moving over the grid: {lines}."
    first, *_, last = fold.cells
    verb = "writes to" if fold.wrote else "reads"
    cells = count(len(fold.cells), "cell")
    return f"A sweep {verb} {cells} in order, from {first} to {last}: {lines}."


def conclusion(recording: Recording) -> str:
    run, last = recording.run, recording.steps[-1]
    skip = f"{recording.cut_short}, so the replay skips to the end. " if recording.cut_short else ""
    where = f" The line was: {run.line}" if run.line else ""
    if run.exceeded == "waiting":
        return "Stopped: it was waiting for something that never came."
    if run.exceeded:
        why = "ran out of memory" if run.exceeded == "memory" else f"ran for {run.seconds:.0f} s"
        advice = "On a grid this small, that suggests an endless loop"
        if not recording.is_small:
            advice = "Try a smaller grid"
        return f"Stopped: it {why}. {advice}."
    if run.error:
        crash = f"It crashes with {run.error.rstrip('.')}."
        if not last.last("raise"):
            return f"{skip}{crash}{where}"
        cause = narrate(last._replace(events=()), None) + " " if last.touches else ""
        return f"{skip}{cause}{crash}"
    ending = "The script ends." if recording.is_script else f"It returns {brief(run.result)}."
    if recording.cut_short or any(step.touches for step in recording.steps):
        return f"{skip}{ending}"
    may_be_hidden = any(not WHOLESALE.isdisjoint(step.names) for step in recording.steps)
    return f"{ending} {HIDDEN}" if may_be_hidden else ending
