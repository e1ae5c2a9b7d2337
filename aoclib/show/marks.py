"""What is drawn on a board, and the steps at which it comes and goes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from aoclib.record.columns import NEVER, Array, Coded, coded

Spot = tuple[float, float]  # A row and a column. In a tree they need not be whole.


class Mark(NamedTuple):
    """Something on a cell, or from one cell to another. `shapes.py` gives each kind its look."""

    kind: str
    cell: Spot
    to: Spot | None = None
    label: str = ""
    colour: str = ""  # If its kind has no one colour.
    since: int = 0
    until: int = NEVER  # The first step without it.

    def during(self, since: int, until: int = NEVER) -> "Mark":
        return self._replace(since=since, until=until)

    def at(self, step: int) -> "Mark":
        return self.during(step, step + 1)


@dataclass(frozen=True)
class Layer:
    """Many marks of one kind, with an array for each field of a `Mark`."""

    kind: str
    cells: Array
    to: Array
    labels: Coded[str]
    colours: Coded[str]
    since: Array
    until: Array

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: int) -> Mark:
        cell, to = tuple(self.cells[index].tolist()), tuple(self.to[index].tolist())
        steps = int(self.since[index]), int(self.until[index])
        return Mark(self.kind, cell, to, self.labels[index], self.colours[index], *steps)

    def marks(self) -> list[Mark]:
        return [self[index] for index in range(len(self))]

    def only(self, indices: Array) -> "Layer":
        labels, colours = self.labels.take(indices), self.colours.take(indices)
        places = self.cells[indices], self.to[indices]
        return Layer(self.kind, *places, labels, colours, self.since[indices], self.until[indices])

    def in_colour(self, colour: str) -> "Layer":
        return self.only(np.flatnonzero(np.equal(self.colours.table, colour)[self.colours.codes]))

    def shown_at(self, step: int) -> Array:
        return np.flatnonzero((self.since <= step) & (step < self.until))

    @property
    def first_step(self) -> int:
        """The first step that shows any of these marks, or NEVER."""
        return int(self.since[self.since < self.until].min(initial=NEVER))


@dataclass(frozen=True)
class Chains(Layer):
    """Marks that form a tree. A step shows its tip, that mark's parent, and so on up to a root.

    A link comes and goes too often for its steps to be listed.
    """

    parents: Array  # By mark; -1 for a root.
    tips: Array  # By step; -1 for none.

    def shown_at(self, step: int) -> Array:
        chain, index = [], self.tips[step]
        while index >= 0 and self.parents[index] >= 0:
            chain.append(index)
            index = self.parents[index]
        return np.array(chain, int)

    @property
    def first_step(self) -> int:
        has_a_link = (self.tips >= 0) & (self.parents[self.tips] >= 0)
        return int(np.flatnonzero(has_a_link).min(initial=NEVER))


def layer(
    kind: str,
    cells: Any,
    to: Any = None,
    *,
    labels: Coded[str] | str = "",
    colours: Coded[str] | str = "",
    since: Any = 0,
    until: Any = NEVER,
) -> Layer:
    """Marks of one kind. Each named argument is one value for all, or has a value for each."""
    starts = np.reshape(cells, (-1, 2))
    ends = starts if to is None else np.reshape(to, (-1, 2))
    zeros = np.zeros(len(starts), int)

    def for_each(text: Coded[str] | str) -> Coded[str]:
        return Coded([text], zeros) if isinstance(text, str) else text

    since, until = zeros + np.asarray(since, int), zeros + np.asarray(until, int)
    return Layer(kind, starts, ends, for_each(labels), for_each(colours), since, until)


def chains(kind: str, spots: Array, parents: Array, tips: Array) -> Chains:
    """A link from each spot back to its parent's."""
    origins = np.where(parents[:, None] < 0, spots, spots[parents])
    return Chains(**vars(layer(kind, spots, origins)), parents=parents, tips=tips)


def layers_of(marks: Iterable[Mark]) -> list[Layer]:
    by_kind = defaultdict(list)
    for mark in marks:
        by_kind[mark.kind].append(mark)
    return [
        layer(
            kind,
            [mark.cell for mark in some],
            [mark.to or mark.cell for mark in some],
            labels=coded(mark.label for mark in some),
            colours=coded(mark.colour for mark in some),
            since=[mark.since for mark in some],
            until=[mark.until for mark in some],
        )
        for kind, some in by_kind.items()
    ]


def over_time(frames: Iterable[Sequence[Mark]]) -> list[Mark]:
    """From the marks of each step in turn, each mark once for as long as it stays."""
    over: list[Mark] = []
    showing: dict[Mark, int] = {}  # Since when.
    previous = None
    for step, frame in enumerate(frames):
        if frame is not previous:
            staying = {mark: showing.pop(mark, step) for mark in dict.fromkeys(frame)}
            over += (mark.during(since, step) for mark, since in showing.items())
            showing, previous = staying, frame
    return over + [mark.during(since) for mark, since in showing.items()]
