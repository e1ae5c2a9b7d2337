"""The tree of a search, with a node for each entry. It is laid out whole, and then grows."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from aoclib.record.columns import NEVER, Array, Coded, Texts, coded
from aoclib.record.searches import NO_ENTRY, Recording, SearchLog
from aoclib.show.board import Board
from aoclib.show.marks import Layer, layer
from aoclib.show.views.search import course_layers, current_entries, entries_in_focus

WIDEST = 11  # Cells. Of a wider tree, an even sample of leaves is drawn and the rest is counted.
LEVELS = 12  # A deeper tree scrolls.
NARROWEST, SHALLOWEST = 6, 5
CHARACTER = 0.22  # The width of one, in cells.
ONE_LINE = 10  # Characters. A longer name takes two lines.
LINE_HEIGHT = 0.34
DISC = 0.78  # The width of a node with a short name.


def leaves_of(log: SearchLog) -> list[int]:
    """The entries that added no others, from left to right in the tree."""
    children = defaultdict(list)
    for entry, parent in enumerate(log.parents.tolist()):
        children[parent].append(entry)
    leaves, stack = [], children[NO_ENTRY][::-1]
    while stack:
        entry = stack.pop()
        stack += children[entry][::-1]
        if not children[entry]:
            leaves.append(entry)
    return leaves


def columns_of(log: SearchLog, room: int) -> dict[int, float]:
    """The column of each entry that is drawn: leaves side by side, and parents above them."""
    leaves = leaves_of(log)
    room = min(room, len(leaves))
    chosen = [leaves[k * len(leaves) // room] for k in range(room)]
    stopped_at = log.taken[-1]  # The goal, or a fault.
    if stopped_at != NO_ENTRY and stopped_at not in chosen:
        chosen[-1] = stopped_at
    spans = defaultdict(list)
    for column, leaf in enumerate(sorted(chosen, key=leaves.index)):
        for entry in log.trail(leaf):
            spans[entry].append(column)
    return {entry: (span[0] + span[-1]) / 2 for entry, span in spans.items()}


def in_lines(name: str) -> list[str]:
    """A name on one line or, if it is long, on two, broken at a comma or a space if possible."""
    if len(name) <= ONE_LINE:
        return [name]
    middle = (len(name) + 1) // 2
    gaps = [k + 1 for k, char in enumerate(name) if char in ", " and abs(k + 1 - middle) < 6]
    cut = min(gaps, key=lambda k: abs(k - middle), default=middle)
    return [name[:cut].rstrip(), name[cut:]]


class TreeDrawing:
    """The layout and the marks of a search's tree. `labels` and `colours` are by entry."""

    def __init__(self, recording: Recording, labels: Texts, colours: Coded[str]) -> None:
        self.recording, self.colours = recording, colours
        log = self.log = recording.log
        self.names = [in_lines(labels[entry]) for entry in range(len(labels))]
        width = max(DISC, 0.1 + CHARACTER * max(len(line) for name in self.names for line in name))
        pitch = width + 1 - DISC
        self.stretch = np.array([0, (width - DISC) / 2])
        columns = columns_of(log, int(WIDEST / pitch))
        used = (max(columns.values()) + 1) * pitch
        for_counts = 0 if len(columns) == len(labels) else 2
        cols = max(NARROWEST, math.ceil(used) + for_counts)
        left = (cols - for_counts - used + pitch - 1) / 2
        self.drawn = np.array(sorted(columns))
        self.is_drawn = np.isin(np.arange(len(labels)), self.drawn)
        # An entry that is not drawn has the spot at which its level's others are counted.
        self.spots = np.column_stack([log.moves, np.full(len(labels), cols - 1.25)])
        self.spots[list(columns), 1] = left + pitch * np.array(list(columns.values()))
        rows = min(max(log.moves.max() + 1, SHALLOWEST), LEVELS)
        self.board = Board([" " * cols] * rows, is_map=False)

    def layers(self, reached: Sequence[int]) -> list[Layer]:
        """All the tree's marks. `reached` has the entries that the search was looking for."""
        log, drawn, everyone = self.log, self.drawn, np.arange(len(self.spots))
        children = drawn[log.parents[drawn] != NO_ENTRY]
        tips = current_entries(self.recording)
        tips = np.where(self.is_drawn[tips], tips, NO_ENTRY)
        cut = [*log.taken[sorted(log.skipped)], *np.flatnonzero(log.waits_until < log.left)]
        branches = self.spots[log.parents[children]], self.spots[children]
        return [
            layer("branch", *branches, since=log.joined[children]),
            *course_layers(self.recording, self.spots, "route", tips),
            self.nodes("waiting", drawn, log.joined, log.waits_until),
            self.nodes("node", drawn, log.left),
            self.nodes("centre", np.intersect1d(drawn, reached).astype(int), log.left),
            self.nodes("cut", np.intersect1d(drawn, cut).astype(int), log.waits_until),
            self.nodes("current", everyone, log.left, log.left + 1),
            self.nodes("pointed", everyone, np.where(self.is_drawn, log.joined, NEVER), 0),
            self.name_layer(),
            self.count_layer(),
        ]

    def nodes(self, kind: str, entries: Array, since: Array, until: Array | int = NEVER) -> Layer:
        """Marks as wide as the names are. `since` and `until` are by entry."""
        ends = self.spots - self.stretch, self.spots + self.stretch
        colours = self.colours if kind in ("waiting", "node") else ""
        return layer(kind, *ends, colours=colours, since=since, until=until).only(entries)

    def name_layer(self) -> Layer:
        spots, lines, since = [], [], []
        for entry in self.drawn.tolist():
            (row, col), name = self.spots[entry], self.names[entry]
            for k, line in enumerate(name):
                spots.append((row + LINE_HEIGHT * (k - (len(name) - 1) / 2), col))
                lines.append(line)
                since.append(self.log.joined[entry])
        return layer("name", spots, labels=coded(lines), since=since)

    def count_layer(self) -> Layer:
        """For each level, a running count of the entries that are not drawn."""
        hidden = np.flatnonzero(~self.is_drawn)
        hidden = hidden[np.argsort(self.log.moves[hidden], kind="stable")]
        levels, since = self.log.moves[hidden], self.log.joined[hidden]
        earlier = np.arange(len(hidden)) - np.searchsorted(levels, levels)
        until = np.where(np.roll(earlier, -1) > 0, np.roll(since, -1), NEVER)
        labels = Coded([f"+{n + 1}" for n in range(earlier.max(initial=0) + 1)], earlier)
        return layer("more", self.spots[hidden], labels=labels, since=since, until=until)

    def top_rows(self) -> Array:
        """The top level in view at each step, so that the newest or the current node is seen."""
        log, in_focus = self.log, entries_in_focus(self.recording)
        deepest = log.moves[log.joins.cumsum() - 1]
        tops = np.pad(deepest, (0, len(in_focus) - len(deepest)), "edge") - self.board.area.rows + 1
        has_a_focus = np.pad(log.taken, (0, len(tops) - len(log.taken))) != NO_ENTRY
        level = log.moves[in_focus]
        tops = np.where(has_a_focus, tops.clip(level - self.board.area.rows + 1, level), tops)
        return np.where(tops > 0, tops, 0)
