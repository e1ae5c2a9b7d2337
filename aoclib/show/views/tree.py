"""A search up a height map, beside the tree that it unfolds."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aoclib.grid import Cell
from aoclib.record.searches import SearchStep
from aoclib.show.scene import Board, Mark, Pointer, Reel, Scene, in_use
from aoclib.show.views.search import shared_mark
from aoclib.show.views.trails import Trails
from aoclib.wording import count

Node = tuple[Cell, ...]  # A node is the trail that leads to it.

WIDEST = 11  # Leaves. Of a wider tree, an even sample is drawn and the rest is counted.
LEVELS = 10
RULES = (
    "In the tree each node is a place, written row,col, and hangs from the place that added it. "
    "Point at a node to see its trail on the map."
)
LEGEND = {"skipped": "cut: already seen", "centre": "summit leaf", "more": "nodes not drawn"}


def added_by(step: SearchStep) -> list[Node]:
    return [(*step.trail, place) for place in step.added]


def laid_out(steps: Sequence[SearchStep]) -> dict[Node, float]:
    """The column of each node that is drawn: leaves side by side, and parents above them."""
    children: dict[Node, list[Node]] = defaultdict(list)
    for step in steps:
        children[step.trail] += added_by(step)

    def leaves_of(node: Node) -> list[Node]:
        return [leaf for child in children[node] for leaf in leaves_of(child)] or [node]

    leaves = leaves_of(children[()][0])
    spans: dict[Node, list[int]] = defaultdict(list)
    for column, leaf in enumerate(leaves[:: math.ceil(len(leaves) / WIDEST)]):
        for length in range(1, len(leaf) + 1):
            spans[leaf[:length]].append(column)
    return {node: (span[0] + span[-1]) / 2 for node, span in spans.items()}


@dataclass(frozen=True)
class Tree(Trails):
    @property
    def tip(self) -> str:
        return "Point at a node to light its trail. Click another trailhead to search from there."

    def reels(self) -> list[Reel]:
        [search] = super().reels()
        if self.start is None:
            return [search]
        columns, steps = laid_out(search.steps), search.steps
        is_whole = len(columns) == sum(len(step.added) for step in steps)
        width = max(6, round(max(columns.values())) + (1 if is_whole else 3))
        board = Board([" " * width] * LEVELS, is_map=False)
        spots: dict[Node, Cell] = {node: (len(node) - 1, x) for node, x in columns.items()}  # type: ignore[misc]
        scenes = list(self.tree_scenes(steps, spots, board))
        pointers = [
            Pointer(
                spots[node], number, [Mark("pointed", *pair) for pair in pairwise((node[0], *node))]
            )
            for number, step in enumerate(steps)
            for node in added_by(step)
            if node in spots
        ]
        tree = Reel(
            title="The search as a tree",
            board=board,
            scenes=scenes,
            legend=in_use(LEGEND, scenes),
            rules=[RULES],
            pointers=pointers,
        )
        return [replace(search, work="", poster=len(scenes) - 1), tree]

    def tree_scenes(
        self, steps: Sequence[SearchStep], spots: dict[Node, Cell], board: Board
    ) -> Iterator[Scene]:
        states: dict[Node, str] = {}
        hidden: Counter[int] = Counter()
        nodes = cuts = 0
        for step in steps:
            if step.trail in spots:
                states[step.trail] = (
                    "skipped" if step.skipped else "centre" if len(step.trail) == LEVELS else "node"
                )
            states |= {node: "waiting" for node in added_by(step) if node in spots}
            hidden.update(len(node) - 1 for node in added_by(step) if node not in spots)
            nodes, cuts = nodes + len(step.added), cuts + step.skipped
            marks = [shared_mark("branch", spots[n[:-1]], spots[n]) for n in states if n[1:]]
            marks += (shared_mark(state, spots[node]) for node, state in states.items())
            if step.trail in spots and not step.skipped:
                marks.append(shared_mark("current", spots[step.trail]))
            marks += (shared_mark("name", spots[n], None, f"{n[-1][0]},{n[-1][1]}") for n in states)
            marks += (
                Mark("more", (k, board.area.cols - 1), None, f"+{n}") for k, n in hidden.items()
            )
            counters = {"nodes": f"{nodes:,}", "summit leaves": f"{step.found:,}"}
            counters |= {"cut": str(cuts)} if self.memory else {}
            yield Scene(
                self.about(step, is_first=step is steps[0]), board.extent, marks, counters=counters
            )

    def about(self, step: SearchStep, is_first: bool) -> str:
        if is_first:
            return "The trailhead is the root. A node's level is its number of steps from there."
        if step.current is None:
            total = "score" if self.memory else "rating"
            leaves = count(step.found, "summit leaf", "summit leaves")
            return f"The tree ends in {leaves}: the {total}."
        if step.skipped:
            return f"{step.current} is in the tree already, so this branch is cut."
        copy = (
            " This is a copy of a subtree that is in the tree already." if step.visits > 1 else ""
        )
        children = count(len(step.added), "child", "children") if step.added else "no child: a leaf"
        return f"{step.current}, at level {len(step.trail) - 1}, has {children}.{copy}"
