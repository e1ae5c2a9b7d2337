"""A search up a height map, beside the tree that it unfolds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aoclib.grid import Cell
from aoclib.record.searches import SearchStep
from aoclib.show.scene import Mark, Pointer, Reel, Scene, in_use
from aoclib.show.views.shelves import label_of
from aoclib.show.views.trails import Trails
from aoclib.show.views.tree_drawing import TreeDrawing
from aoclib.wording import count

# A place can be in the tree twice, so a node is the trail that leads to it.
Node = tuple[Cell, ...]

WHOLE_TRAIL = 10  # Places.
RULES = (
    "In the tree each node is a place, written row,col, and hangs from the place that added it. "
    "Point at a node to see its trail on the map."
)
LEGEND = {
    "skipped": "cut",
    "centre": "summit leaf",
    "more": "more at that level, not drawn",
}


def added_by(step: SearchStep) -> list[Node]:
    return [(*step.trail, place) for place in step.added]


@dataclass(frozen=True)
class Tree(Trails):
    @property
    def tip(self) -> str:
        return f"Point at a node to light its trail. {super().tip}".strip()

    def reels(self) -> list[Reel]:
        [search] = super().reels()
        if self.start is None:
            return [search]
        steps = search.steps
        parents = {node: step.trail or None for step in steps for node in added_by(step)}
        drawing = TreeDrawing(parents, lambda node: label_of(node[-1]))
        spots = drawing.spots
        scenes = list(self.tree_scenes(steps, drawing))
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
            board=drawing.board,
            scenes=scenes,
            legend=in_use(LEGEND, scenes),
            rules=[RULES],
            pointers=pointers,
        )
        return [replace(search, work="", poster=len(scenes) - 1), tree]

    def tree_scenes(self, steps: Sequence[SearchStep], drawing: TreeDrawing) -> Iterator[Scene]:
        window = drawing.window()
        nodes = cuts = 0
        for step in steps:
            if step.skipped:
                drawing.settle(step.trail, "skipped")
            else:
                drawing.settle(step.trail, "centre" if len(step.trail) == WHOLE_TRAIL else "node")
            drawing.grow(added_by(step))
            nodes, cuts = nodes + len(step.added), cuts + step.skipped
            marks = drawing.marks(window, None if step.skipped else step.trail)
            counters = {"nodes": f"{nodes:,}", "summit leaves": f"{step.found:,}"}
            counters |= {"cut": str(cuts)} if self.memory else {}
            yield Scene(
                self.about(step, is_first=step is steps[0]), window, marks, counters=counters
            )

    def about(self, step: SearchStep, is_first: bool) -> str:
        if is_first:
            return "The trailhead is the root. Each level is one step more."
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
