"""Stops that follow values and not cells: where an answer, or a variable, came from."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from aoclib.record.learner.editing import Stop
from aoclib.record.learner.steps import Event, LineStep

NEARBY = 3  # Steps. What is this close needs no link.
LINKS = 3
SETTING = "set", "constant", "default"
ADDING = re.compile(r"\.(add|append|appendleft|extend|update)\(")
READING = {"open", "read", "readlines", "read_text", "stdin"}

Origin = tuple[str, int]  # A label and a step.


class Change(NamedTuple):
    step: int
    name: str
    event: Event


def subject_of(event: Event) -> str:
    """The `seen` of `seen = ...`, `self.seen[place] = ...` and `seen.add(place)`."""
    path = re.split(r"[(\[]", event.code)[0].split(".")
    if event.kind == "do":
        return path[-2] if len(path) > 1 and ADDING.search(event.code) else ""
    return path[-1] if event.kind in SETTING else ""


def changes_before(steps: Sequence[LineStep], number: int, name: str) -> list[Change]:
    """What was done to `name` in this call or, if it was never set here, in other functions."""
    changes = [
        Change(k, name, event)
        for k in range(number)
        if name in steps[k].names
        for event in steps[k].events
        if subject_of(event) == name
    ]
    here = steps[number]
    own = [change for change in changes if steps[change.step].call == here.call]
    if any(change.event.code == name for change in own):
        return own
    # Another call of the same function has variables of its own, though they are named alike.
    return [
        change
        for change in changes
        if change.event.code != name or steps[change.step].source != here.source
    ]


def last_growth(steps: Sequence[LineStep], number: int) -> Change | None:
    """The last change to anything on this line that has been built up, as a total is."""
    growths = []
    for name in sorted(steps[number].names):
        for before, change in pairwise(changes_before(steps, number, name)):
            is_loops = change.event.kind == "set" and change.event.number
            is_new = change.event.values != before.event.values and change.event.values.isdigit()
            if not is_loops and (change.event.kind == "do" or is_new):
                growths.append(change)
    return max(growths, key=lambda change: change.step, default=None)


def tally_stops(steps: Sequence[LineStep], number: int) -> list[Stop]:
    """From the line that gives the answer, back through calls, to the line that counts."""
    stops: list[Stop] = []
    while True:
        if steps[number].last("back") and steps[number - 1].last("return"):
            number -= 1
        elif not stops or steps[number].last("return"):
            if not (growth := last_growth(steps, number)):
                break
            number = growth.step
            verb = "adds to" if growth.event.kind == "do" else "changes"
            stops.append(Stop(number, f"Your code {verb} `{growth.name}` here."))
        else:
            break
    return stops[-1:]


def with_origins(steps: Sequence[LineStep], stop: Stop) -> Stop:
    """With links to the steps that lie behind it, but too far back to step to."""
    origins: dict[str, int] = {}
    own = [k for k in range(stop.step + 1) if steps[k].call == steps[stop.step].call]
    tests = [test for k in own[-NEARBY:] if (test := steps[k].last("test"))]
    test = tests[-1] if tests else None
    found = joining(steps, stop.step), settings(steps, stop.step, test), results(steps, stop.step)
    for label, number in chain(*found):
        is_far = number < stop.step - NEARBY
        if is_far and number not in origins.values() and len(origins) < LINKS:
            origins[label] = number
    if 0 < own[0] < stop.step - NEARBY and steps[own[0] - 1].last("call"):
        origins[f"where `{steps[stop.step].source.name}` was called"] = own[0] - 1
    return stop._replace(origins=origins)


def with_its_input(steps: Sequence[LineStep], stop: Stop) -> Stop:
    """A script's fault often lies in how it reads its file."""
    reading = [k for k in range(stop.step - NEARBY) if not READING.isdisjoint(steps[k].names)]
    if not reading or reading[-1] in stop.origins.values():
        return stop
    return stop._replace(origins={**stop.origins, "where a file was read": reading[-1]})


def settings(steps: Sequence[LineStep], number: int, test: Event | None) -> Iterator[Origin]:
    """For the names in the test that led to this line, and then for those on it."""
    tested = re.findall(r"\w+", test.code) if test else []
    for name in dict.fromkeys([*tested, *sorted(steps[number].names)]):
        changes = changes_before(steps, number, name)
        made = [each for each in changes if each.event.kind != "do" and "[" not in each.event.code]
        if made and not made[-1].event.number:  # A loop's variable is no puzzle.
            yield f"where `{name}` was set", made[-1].step


def results(steps: Sequence[LineStep], number: int) -> Iterator[Origin]:
    """For the functions that this line calls, where each last returned."""
    returns = {
        given.code: k
        for k in range(number)
        if (given := steps[k].last("return")) and given.code in steps[number].names
    }
    for name, step in returns.items():
        yield f"where `{name}` returned", step


def joining(steps: Sequence[LineStep], number: int) -> Iterator[Origin]:
    """For a test such as `place in seen`, the step that put it there."""
    test = steps[number].last("test")
    if test and (asked := re.fullmatch(r".+ in (?:\w+\.)*(\w+)", test.code)):
        item = re.split(" not in | in ", test.values)[0]
        is_there = bool(test.number) != (" not in " in test.code)
        changes = changes_before(steps, number, asked[1]) if is_there else []
        additions = [change for change in changes if f"({item})" in change.event.values]
        if additions:
            yield f"where {item} was put in `{asked[1]}`", additions[-1].step
