"""A search up a height map, beside the tree that it unfolds."""

from dataclasses import dataclass, replace

import numpy as np

from aoclib.common.wording import count
from aoclib.record.columns import plain
from aoclib.record.searches import Recording, SearchLog
from aoclib.show.draw.palette import by_distance
from aoclib.show.timeline import Timeline
from aoclib.show.views.search import cell_labels
from aoclib.show.views.trails import SUMMIT, Trails, counted_entries
from aoclib.show.views.tree_drawing import TreeDrawing

RULES = (
    "In the tree each node is a place, written row,col, and hangs from the place that added it. "
    "Point at a node to see its trail on the map."
)
LEGEND = {"cut": "cut", "centre": "summit leaf", "more": "more at that level, not drawn"}


@dataclass(frozen=True)
class Tree(Trails):
    @property
    def tip(self) -> str:
        return f"Point at a node to light its trail. {super().tip}".strip()

    def timelines_of(self, recording: Recording) -> list[Timeline]:
        [search], log = super().timelines_of(recording), recording.log
        drawing = TreeDrawing(recording, cell_labels(log), by_distance(log.moves, SUMMIT))
        steps = range(len(search))
        counters = {
            "nodes": log.joins.cumsum(),
            "summit leaves": log.found,
        }
        if self.memory:
            counters["cut"] = np.cumsum([step in log.skipped for step in steps])
        tree = Timeline(
            title="The search as a tree",
            board=drawing.board,
            layers=drawing.layers(reached=counted_entries(log)),
            sentences=plain(self.about(log, step) for step in steps),
            counters=counters,
            legend=LEGEND,
            rules=[RULES],
        )
        return [replace(search, work="", poster=len(tree) - 1), tree]

    def about(self, log: SearchLog, step: int) -> str:
        if step == 0:
            return "The trailhead is the root. Each level is one step more."
        if step > log.turns:
            total = "score" if self.memory else "rating"
            leaves = count(log.found[step], "summit leaf", "summit leaves")
            return f"The tree ends in {leaves}: the {total}."
        entry, joins = log.taken[step], log.joins[step]
        if step in log.skipped:
            return f"{log.places[entry]} is in the tree already, so this branch is cut."
        children = count(joins, "child", "children") if joins else "no child: a leaf"
        sentence = f"{log.places[entry]}, at level {log.moves[entry]}, has {children}."
        if log.visits[step] > 1:
            return f"{sentence} This is a copy of a subtree that is in the tree already."
        return sentence
