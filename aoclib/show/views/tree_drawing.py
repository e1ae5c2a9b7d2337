"""The tree of a search, which is laid out whole and then drawn as it grows."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from aoclib import search
from aoclib.show.scene import Board, Mark, Window
from aoclib.show.views.search import shared_mark

Node = Any

WIDEST = 11  # Cells. Of a wider tree, an even sample of leaves is drawn and the rest is counted.
LEVELS = 12  # A deeper tree scrolls.
NARROWEST, SHALLOWEST = 6, 5
CHARACTER = 0.22  # The width of one, in cells.
ONE_LINE = 10  # Characters. A longer name takes two lines.
DISC = 0.78  # The width of a node with a short name.


def leaves_of(parents: Mapping[Node, Node]) -> list[Node]:
    """From left to right."""
    children = defaultdict(list)
    for node, parent in parents.items():
        children[parent].append(node)
    leaves, stack = [], children[None][::-1]
    while stack:
        node = stack.pop()
        stack += children[node][::-1]
        if not children[node]:
            leaves.append(node)
    return leaves


def columns_of(parents: dict[Node, Node], room: int, kept: Sequence[Node]) -> dict[Node, float]:
    """The column of each node that is drawn: leaves side by side, and parents above them."""
    leaves = leaves_of(parents)
    room = min(room, len(leaves))
    chosen = {leaves[k * len(leaves) // room] for k in range(room)}
    for leaf in leaves:
        if leaf in kept and leaf not in chosen:
            chosen.remove(next(other for other in reversed(leaves) if other in chosen))
            chosen.add(leaf)
    spans = defaultdict(list)
    for column, leaf in enumerate(leaf for leaf in leaves if leaf in chosen):
        for node in search.path_back(parents, leaf):
            spans[node].append(column)
    return {node: (span[0] + span[-1]) / 2 for node, span in spans.items()}


def in_lines(name: str) -> str:
    """A long name is broken near its middle, after a comma if there is one there."""
    if len(name) <= ONE_LINE:
        return name
    middle = (len(name) + 1) // 2
    commas = [k + 1 for k, char in enumerate(name) if char == "," and abs(k + 1 - middle) < 4]
    cut = min(commas, key=lambda k: abs(k - middle), default=middle)
    return f"{name[:cut]}\n{name[cut:]}"


class TreeDrawing:
    """`parents` has None for a root. A leaf in `kept` is drawn however wide the tree is."""

    def __init__(
        self, parents: dict[Node, Node], name: Callable[[Node], str], kept: Sequence[Node] = ()
    ) -> None:
        self.parents, self.levels = parents, search.distances(parents)
        self.names = {node: in_lines(name(node)) for node in parents}
        longest = max(len(line) for name in self.names.values() for line in name.split("\n"))
        width = max(DISC, 0.1 + CHARACTER * longest)
        pitch = width + 1 - DISC
        self.stretch = (width - DISC) / 2
        columns = columns_of(parents, int(WIDEST / pitch), kept)
        used = (max(columns.values()) + 1) * pitch
        for_counts = 0 if len(columns) == len(parents) else 2
        cols = max(NARROWEST, math.ceil(used) + for_counts)
        left = (cols - for_counts - used + pitch - 1) / 2
        self.spots: dict[Node, Any] = {
            node: (self.levels[node], left + column * pitch) for node, column in columns.items()
        }
        rows = min(max(max(self.levels.values()) + 1, SHALLOWEST), LEVELS)
        self.board = Board([" " * cols] * rows, is_map=False)
        self.states: dict[int, dict[Node, str]] = defaultdict(dict)  # By level.
        self.hidden: Counter[int] = Counter()
        self.depth = 0

    def grow(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self.depth = max(self.depth, self.levels[node])
            self.settle(node, "waiting")
            if node not in self.spots:
                self.hidden[self.levels[node]] += 1

    def settle(self, node: Node, state: str) -> None:
        """A state is a kind of mark."""
        if node in self.spots:
            self.states[self.levels[node]][node] = state

    def window(self, holding: Node = None) -> Window:
        """The lowest levels so far, or else those from one node down."""
        top = self.depth - self.board.area.rows + 1
        if holding is not None:
            top = min(top, self.levels[holding])
        return self.board.area._replace(top=max(0, top))

    def marks(self, window: Window, current: Node = None, route: Sequence[Node] = ()) -> list[Mark]:
        levels = range(window.top, window.top + window.rows)
        states = {node: state for level in levels for node, state in self.states[level].items()}
        # Branches also run off the bottom of the window, to show that the tree goes on.
        hanging = [*states, *self.states[levels.stop]]
        marks = [self.line("branch", node) for node in hanging if self.parents[node] is not None]
        in_view = route[max(1, levels.start) : levels.stop + 1]
        marks += [self.line("route", node) for node in in_view if node in hanging]
        marks += [self.around(node, state) for node, state in states.items()]
        if current in states:
            marks.append(self.around(current, "current"))
        elif current in self.levels:  # It is one of those that are only counted.
            y, x = self.levels[current], window.cols - 1.4
            marks.append(shared_mark("current", (y, x - 0.3), (y, x + 0.3)))
        marks += [shared_mark("name", self.spots[node], None, self.names[node]) for node in states]
        for level in levels:
            if self.hidden[level]:
                marks.append(Mark("more", (level, window.cols - 1), None, f"+{self.hidden[level]}"))
        return marks

    def line(self, kind: str, node: Node) -> Mark:
        return shared_mark(kind, self.spots[self.parents[node]], self.spots[node])

    def around(self, node: Node, kind: str) -> Mark:
        """A mark as wide as the names are."""
        y, x = self.spots[node]
        return shared_mark(kind, (y, x - self.stretch), (y, x + self.stretch))
