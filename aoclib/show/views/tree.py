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


def trail_marks(trail: Node) -> list[Mark]:
    """The trailhead has a mark of its own, since the root's trail has no step."""
    return [Mark("pointed", *pair) for pair in pairwise((trail[0], *trail))]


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
        scenes = list(self.tree_scenes(steps, drawing))
        pointers = [
            Pointer(drawing.spots[node], number, trail_marks(node))
            for number, step in enumerate(steps)
            for node in added_by(step)
            if node in drawing.spots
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
                cuts += 1
            else:
                drawing.settle(step.trail, "centre" if len(step.trail) == WHOLE_TRAIL else "node")
            drawing.grow(added_by(step))
            nodes += len(step.added)
            marks = drawing.marks(window, None if step.skipped else step.trail)
            counters = {"nodes": f"{nodes:,}", "summit leaves": f"{step.found:,}"}
            if self.memory:
                counters["cut"] = str(cuts)
            yield Scene(self.about(step), window, marks, counters=counters)

    def about(self, step: SearchStep) -> str:
        if step.taken == 0:
            return "The trailhead is the root. Each level is one step more."
        if step.current is None:
            total = "score" if self.memory else "rating"
            leaves = count(step.found, "summit leaf", "summit leaves")
            return f"The tree ends in {leaves}: the {total}."
        if step.skipped:
            return f"{step.current} is in the tree already, so this branch is cut."
        children = count(len(step.added), "child", "children") if step.added else "no child: a leaf"
        sentence = f"{step.current}, at level {len(step.trail) - 1}, has {children}."
        if step.visits > 1:
            return f"{sentence} This is a copy of a subtree that is in the tree already."
        return sentence
