"""What the views of a search share: its marks on a map, and its queue or stack."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from aoclib.grid import Cell
from aoclib.record.columns import NEVER, Array, Coded, Texts, coded, filled
from aoclib.record.costs import CostLog
from aoclib.record.searches import NO_ENTRY, Recording, SearchLog, source_of_loop
from aoclib.show.board import Board
from aoclib.show.marks import Layer, Mark, chains, layer, layers_of
from aoclib.show.timeline import ChangingShelf, Code, Question, Timeline

LEGEND = {
    "visited": "visited, near to far",
    "waiting": "frontier",
    "current": "current",
    "trail": "its trail",
    "copies": "repeats",
}


def current_entries(recording: Recording) -> Array:
    """The entry that is taken at each step. There is none while the path is read back."""
    extra = len(recording.sentences) - len(recording.log.taken)
    return np.pad(recording.log.taken, (0, extra), constant_values=NO_ENTRY)


def entries_in_focus(recording: Recording) -> Array:
    """The entry to magnify at each step: the current one, or one on the path."""
    log = recording.log
    entries = np.array([*log.taken.tolist(), *recording.path[-2::-1]])
    return np.where(entries == NO_ENTRY, 0, entries)


def course_layers(recording: Recording, spots: Array, link: str, tips: Array) -> list[Layer]:
    """The trail to the current entry and then the path, with `link` for their kind of mark."""
    log, path = recording.log, list(recording.path)
    read_at = len(log.taken) + np.arange(len(path) - 1)[::-1]
    return [
        chains(link, spots, log.parents, tips),
        layer(link, spots[path[1:]], spots[path[:-1]], since=read_at),
    ]


def map_layers(recording: Recording, colours: Coded[str]) -> list[Layer]:
    """A search's frontier, current place and trail. `colours` has one for each entry."""
    log, tips = recording.log, current_entries(recording)
    return [
        *frontier_layers(log, colours),
        layer("current", log.cells, since=log.left, until=log.left + 1),
        *course_layers(recording, log.cells, "trail", tips),
        *layers_of(Mark("copies", log.places[tips[k]], label="skip").at(k) for k in log.skipped),
        # No step shows these two. The script does, when an entry is pointed at.
        layer("pointed", log.cells, since=log.joined, until=0),
        chains("pointed-trail", log.cells, log.parents, np.full_like(tips, NO_ENTRY)),
    ]


def frontier_layers(log: SearchLog, colours: Coded[str]) -> list[Layer]:
    if isinstance(log, CostLog):  # A place never waits twice at once.
        waiting = layer(
            "waiting", log.cells, colours=colours, since=log.joined, until=log.waits_until
        )
        cheaper = replace(waiting, kind="cheaper").only(np.flatnonzero(log.repeats))
        return [waiting.only(np.flatnonzero(~log.repeats)), cheaper]
    if not log.repeats.any():
        return [layer("waiting", log.cells, colours=colours, since=log.joined, until=log.left)]
    colour_at = {place: colours[entry] for entry, place in enumerate(log.places)}
    marks = []
    for place, copies, since, until in spells_of_waiting(log):
        marks.append(Mark("waiting", place, colour=colour_at[place]).during(since, until))
        if copies > 1:
            marks.append(Mark("copies", place, label=f"×{copies}").during(since, until))
    return layers_of(marks)


def spells_of_waiting(log: SearchLog) -> Iterator[tuple[Cell, int, int, int]]:
    """A place, how many copies of it wait, and from which step until which."""
    copies: Counter[Cell] = Counter()
    since: dict[Cell, int] = {}
    for step, entry in enumerate(log.taken.tolist()):
        changes = Counter(log.added(step))
        if entry != NO_ENTRY:
            changes[log.places[entry]] -= 1
        for place, change in changes.items():
            if copies[place]:
                yield place, copies[place], since[place], step
            copies[place] += change
            since[place] = step
    for place, left_over in (+copies).items():
        yield place, left_over, since[place], NEVER


def cell_labels(log: SearchLog) -> Texts:
    return filled("{row},{col}", row=log.cells[:, 0], col=log.cells[:, 1])


def waiting_shelf(
    log: SearchLog, labels: Texts, colours: Coded[str], board: Board
) -> ChangingShelf:
    return ChangingShelf(
        name=log.container,
        order=log.in_turn,
        ends=(3, 1) if board.is_large or not board.is_map else (5, 2),
        front="front" if log.container == "queue" else "top",
        labels=labels,
        kinds=Coded(["waiting", "copies"], (log.repeats & board.is_map).astype(int)),
        colours=colours,
        since=log.joined,
        until=log.waits_until,
    )


def search_timeline(
    title: str, recording: Recording, board: Board, layers: list[Layer]
) -> Timeline:
    """What every search shows, on a map or as a tree: its counters, code and rules."""
    log, length = recording.log, len(recording.sentences)
    logged = np.arange(length).clip(max=len(log.taken) - 1)
    source = source_of_loop(log.loop)
    order = {
        "queue": "they join at the back and leave from the front",
        "stack": "the one that joined last, on top, leaves first",
    }
    serving = (
        "the one with the lowest number in brackets leaves first"
        if isinstance(log, CostLog)
        else order[log.container]
    )
    rule = f"The {log.container} holds the frontier, the places still to visit: {serving}."
    return Timeline(
        title=title,
        board=board,
        layers=layers,
        sentences=recording.sentences,
        counters={
            "taken": logged.clip(max=log.turns),
            "waiting": log.lengths[logged],
        },
        code=coded(log.lines).map(lambda lines: Code(source, lines)).take(logged),
        focus=Coded(cast(Any, log.cells), entries_in_focus(recording)) if board.is_map else None,
        steps=recording.steps,
        legend=LEGEND,
        rules=[rule],
        rings=ring_steps(log),
        result=recording.result,
    )


def ring_steps(log: SearchLog) -> list[int]:
    """The steps after which a queue moves on to places that are further out. A stack has none."""
    if log.container == "stack":
        return []
    priorities = log.priorities[log.taken[1 : log.turns + 1]]
    return [0, *(np.flatnonzero(np.diff(priorities)) + 1).tolist()]


def with_questions(
    timeline: Timeline, log: SearchLog, questions: Mapping[int, Question]
) -> Timeline:
    """The search as a quiz. On a map, each question marks the place that it is about."""
    timeline = replace(timeline, questions=questions, rings=[], poster=0)
    if not timeline.board.is_map or not questions:
        return timeline
    steps = np.array(list(questions))
    entries = log.taken[steps + 1]
    focus = replace(timeline.focus, codes=timeline.focus.codes.copy())
    focus.codes[steps] = entries
    layers = [*timeline.layers, layer("asked", log.cells[entries], since=steps, until=steps + 1)]
    return replace(
        timeline, layers=layers, focus=focus, legend={**timeline.legend, "asked": "next"}
    )
