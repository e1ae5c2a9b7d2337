"""Someone's own picture, as frames in which some cells of a grid belong to groups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, islice, repeat
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from aoclib.common.require import place_fault, plain_place, require_list
from aoclib.common.wording import brief, count
from aoclib.grid import Cell, GridError
from aoclib.record.columns import NEVER, Array, Coded
from aoclib.show.draw.palette import GROUP_COLOURS, by_distance
from aoclib.show.marks import Layer, layer
from aoclib.show.views.any_grid import board_of, distance_layers
from aoclib.show.views.diagrams import Diagram
from aoclib.show.views.shelves import label_of

Frame = tuple[str, Mapping[Cell, Any]]  # A caption, and the group of each cell that is in one.

FRAME_LIMIT = 5_000
CELL_LIMIT = 20_000_000  # In all the frames together.
CHANGE_LIMIT = 200_000
FEWER = "keep only some of them, as with frames[::10] + frames[-1:]"
LONGEST_LABEL = 5
A_FRAME = 'a caption and a dict from cell to group, such as ("The start", {(0, 0): "visited"})'
NO_GROUP = object()
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


class Spells(NamedTuple):
    """The intervals in which cells keep one value, each from one frame until another."""

    cells: Array
    values: Array
    since: Array
    until: Array


class History:
    """How an array of whole numbers changes from frame to frame."""

    def __init__(self, rows: int, cols: int) -> None:
        self.last = np.zeros((rows, cols), np.int32)
        self.changes: list[Array] = []
        self.count = 0

    def note(self, values: Array) -> None:
        changed = np.flatnonzero(values != self.last)
        frame = np.full_like(changed, len(self.changes))
        self.changes.append(np.stack([changed, values.ravel()[changed], frame]))
        self.last[:] = values
        self.count += len(changed)

    def spells(self) -> Spells:
        """The intervals in which each cell holds a value other than 0."""
        changes = np.concatenate(self.changes, axis=1)
        index, values, since = changes[:, np.argsort(changes[0], kind="stable")]
        until = np.where(np.diff(index, append=-1) == 0, np.roll(since, -1), NEVER)
        cells = np.column_stack(np.divmod(index, self.last.shape[1]))
        return Spells(*(column[values > 0] for column in (cells, values, since, until)))


def cells_among(places: Iterable[Any], grid: Any, name: str) -> list[Cell]:
    require_list(places, name, grid)
    cells = []
    for place in places:
        if fault := place_fault(place, grid):
            raise GridError(f"{name} holds {brief(place)}, which {fault}")
        cells.append(plain_place(place, grid))
    return cells


def checked_frames(frames: Iterable[Any]) -> Iterator[Frame]:
    if isinstance(frames, str | Mapping) or not isinstance(frames, Iterable):
        raise TypeError(f"frames must be a list, in which each is {A_FRAME}")
    cells, dicts = 0, set()
    for number, frame in enumerate(islice(frames, FRAME_LIMIT + 1)):
        match frame:
            case [str(caption), Mapping() as groups]:
                cells += len(groups)
            case _:
                raise TypeError(f"frame {number} is {brief(frame)}; each must be {A_FRAME}")
        if number == FRAME_LIMIT:
            raise GridError(f"there may be {FRAME_LIMIT:,} frames at most; {FEWER}")
        if cells > CELL_LIMIT:
            raise GridError(f"the frames may hold {CELL_LIMIT:,} cells in all; {FEWER}")
        dicts.add(id(groups))
        yield caption, groups
    if isinstance(frames, Sequence) and len(frames) > 1 and len(dicts) == 1 and cells:
        raise GridError("all the frames hold the very same dict; give each a copy, as dict(groups)")


class Frames:
    """Frames as they are added. Groups are numbered from 1, and a cell in no group has 0."""

    def __init__(self, grid: Any, frames: Iterable[Frame] = ()) -> None:
        self.grid, self.board = grid, board_of(grid)
        rows, cols = len(grid), len(grid[0])
        self.captions: list[str] = []
        self.focus: list[Cell] = []  # For the magnifier: a cell that has just changed.
        self.numbers: dict[Any, int] = {}
        self.touching: defaultdict[int, set[int]] = defaultdict(set)
        self.cells = History(rows, cols)
        self.tops, self.lefts = History(rows + 1, cols), History(rows, cols + 1)  # The outlines.
        self.padded = np.zeros((rows + 2, cols + 2), np.int32)
        self.last: dict[Cell, Any] = {}
        for caption, groups in frames:
            self.add(caption, groups)

    def add(self, caption: str, groups: Mapping[Cell, Any]) -> None:
        name, padded = f"frame {len(self.captions)}", self.padded
        # Frames may hold millions of cells in all, so these are compared with no Python loop.
        differs = map(ne, groups.values(), map(self.last.get, groups, repeat(NO_GROUP)))
        changed = cells_among(list(compress(groups, differs)), self.grid, name)
        if len(self.last) + sum(cell not in self.last for cell in changed) > len(groups):
            for row, col in self.last.keys() - groups.keys():
                padded[int(row) + 1, int(col) + 1] = 0
        rows, cols = np.array(changed, int).reshape(-1, 2).T + 1
        padded[rows, cols] = numbers = [self.number_of(groups[cell], name) for cell in changed]
        for d_row, d_col in SIDES:
            beside = padded[rows + d_row, cols + d_col].tolist()
            for one, other in set(zip(numbers, beside, strict=True)):
                self.touching[max(one, other)].add(min(one, other))
        self.cells.note(padded[1:-1, 1:-1])
        self.tops.note(padded[1:, 1:-1] != padded[:-1, 1:-1])
        self.lefts.note(padded[1:-1, 1:] != padded[1:-1, :-1])
        self.captions.append(caption)
        self.focus.append((changed or self.focus[-1:] or [(0, 0)])[0])
        self.last = dict(groups)

    def number_of(self, group: Any, name: str) -> int:
        try:
            return self.numbers.setdefault(group, len(self.numbers) + 1)
        except TypeError:
            raise TypeError(
                f"{name} has the group {brief(group)}; use a name or a number"
            ) from None

    def diagram(self, title: str, layers: list[Layer], legend: Mapping[str, str]) -> Diagram:
        size = f"{count(len(self.grid), 'row')}, {count(len(self.grid[0]), 'column')}"
        return Diagram(
            self.grid,
            self.board,
            title or size,
            layers,
            self.captions,
            legend,
            self.focus,
            len(self.captions) - 1,
        )


def coloured_groups(grid: Any, given: Iterable[Frame], title: str) -> Diagram:
    frames = Frames(grid)
    for caption, groups in checked_frames(given):
        frames.add(caption, groups)
        if frames.cells.count > CHANGE_LIMIT:
            raise GridError(f"cells may change their group {CHANGE_LIMIT:,} times; {FEWER}")
    if not frames.captions:
        raise GridError(f"there are no frames; each is {A_FRAME}")
    colours = colours_of(frames)
    cells, numbers, since, until = frames.cells.spells()
    names = Coded([f"group-{colour}" for colour in colours], numbers)
    layers = [layer("group", cells, colours=names, since=since, until=until)]
    for history, along in (frames.tops, (0, 1)), (frames.lefts, (1, 0)):
        cells, _, since, until = history.spells()
        layers.append(layer("border", cells - 0.5, cells - 0.5 + along, since=since, until=until))
    legend = {}
    if len(frames.numbers) <= GROUP_COLOURS:
        legend = {f"group-{colours[n]}": label_of(group) for group, n in frames.numbers.items()}
    return frames.diagram(title, layers, legend)


def colours_of(frames: Frames) -> list[int]:
    """A colour for each group's number. Where colours repeat, groups that touch differ."""
    colours = [-1]
    for number in range(1, len(frames.numbers) + 1):
        beside = {colours[other] for other in frames.touching[number] if other != number}
        in_turn = [(number - 1 + k) % GROUP_COLOURS for k in range(GROUP_COLOURS)]
        free = [colour for colour in in_turn if colour not in beside]
        colours.append(free[0] if free else in_turn[0])
    return colours


def marked_grid(grid: Any, marks: Iterable[Cell] | Mapping[Cell, object], title: str) -> Diagram:
    """One frame, in which a cell's group is its label."""
    labels = dict.fromkeys(cells_among(marks, grid, "marks"), "")
    if isinstance(marks, Mapping):
        labels = {cell: label_for(cell, marks[cell]) for cell in labels}
    frames = Frames(grid, [("", labels)])
    cells, numbers, _, _ = frames.cells.spells()
    if not any(labels.values()):
        return frames.diagram(title, [layer("marked", cells)], {})
    numbered = layer("number", cells, labels=Coded(list(frames.numbers), numbers - 1))
    return frames.diagram(title, distance_layers(frames.board, numbered), {})


def label_for(cell: Cell, value: object) -> str:
    label = f"{value:.3g}" if isinstance(value, float) else str(value)
    if not 0 < len(label) <= LONGEST_LABEL:
        raise GridError(
            f"the mark for {cell} is {brief(value)}; "
            f"it must be written in 1 to {LONGEST_LABEL} characters"
        )
    return label


def grown_rings(grid: Any, given: Iterable[Iterable[Cell]], title: str) -> Diagram:
    """A frame for each ring, which is one group. It stays, as visited, when its frame is over."""
    rings = [sorted(cells_among(ring, grid, f"ring {k}")) for k, ring in enumerate(given)]
    if not rings:
        raise GridError("there are no rings; give a list that has a set of places for each")
    captions = [f"Ring {k} holds {count(len(ring), 'place')}." for k, ring in enumerate(rings)]
    frames = Frames(grid, [(captions[k], dict.fromkeys(ring, k)) for k, ring in enumerate(rings)])
    cells, _, since, until = frames.cells.spells()
    colours = by_distance(since, len(rings) - 1)
    layers = [
        layer("waiting", cells, colours=colours, since=since, until=until),
        layer("visited", cells, colours=colours, since=until),
    ]
    legend = {"visited": "earlier rings", "waiting": "frontier"}
    return replace(frames.diagram(title or "Ring by ring", layers, legend), poster=len(rings) // 3)
