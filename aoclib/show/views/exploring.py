"""A search for paths in any puzzle: on its grid if it has one, and otherwise as a tree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from inspect import unwrap
from itertools import pairwise
from typing import Any

from aoclib import search
from aoclib.grid import Cell
from aoclib.record.asking import Answers
from aoclib.record.explorations import Exploration
from aoclib.record.searches import SearchStep
from aoclib.record.tracing import source_of
from aoclib.show.scene import Board, Mark, Reel, Scene, Window, in_use, is_large
from aoclib.show.views.any_grid import board_of, number_marks
from aoclib.show.views.questions import exploring_questions
from aoclib.show.views.search import (
    SEARCH_LEGEND,
    holder_rule,
    step_marks,
    waiting_shelf,
    with_questions,
)
from aoclib.show.views.shelves import label_of
from aoclib.show.views.tree_drawing import TreeDrawing
from aoclib.show.views.view import View
from aoclib.wording import brief, count, listed

CAME_FROM = "came_from notes the place from which each was first reached."
IN_A_TREE = (
    "In the tree, each place hangs from the place that added it, and the number at the left is "
    "its distance in moves."
)
LEGEND = {
    "trailhead": "start",
    "summit": "goal",
    "trail": "the path to it",
    "route": "the path to it",
    "node": "visited",
    "centre": "goal",
    "number": "moves to get there",
    "count": "moves to get there",
    "more": "more at that level, not drawn",
}


@dataclass(frozen=True)
class Exploring(View):
    grid: Any  # Or None.
    name: str  # Of the `neighbors` function.
    exploration: Exploration
    answers: Answers
    quiz: bool
    centre: Cell | None = None  # Until the overview is clicked, the window follows the search.

    @property
    def tip(self) -> str:
        return "Click the overview to move the window." if self.grid and is_large(self.grid) else ""

    def panned(self, cell: Cell) -> View:
        return replace(self, centre=cell)

    def opening_step(self, previous: int, scenes: int) -> int:
        return previous

    def reels(self) -> list[Reel]:
        exploration, answers = self.exploration, self.answers
        if self.grid:
            reel = grid_reel(self.title(), exploration, board_of(self.grid), self.centre)
        else:
            reel = tree_reel(self.title(), exploration)
        if answers.stopped:
            *before, last = reel.scenes
            scenes = [*before, replace(last, stressed=last.sentence)]
            reel = replace(reel, scenes=scenes, work="It did not finish")
        if answers.is_faulty:
            return [replace(reel, stops=[len(reel.scenes) - 1])]
        reel = replace(reel, result=search.distances(exploration.came_from))
        if self.quiz:
            questions = exploring_questions(exploration.steps, answers.table, bool(self.grid))
            reel = with_questions(reel, questions)
        return [reel]

    def title(self) -> str:
        starts, goal = self.exploration.starts, self.exploration.goal
        origin = listed(map(brief, starts)) if len(starts) < 4 else count(len(starts), "start")
        title = f"Breadth-first from {origin}"
        if goal is not None:
            title += f" to {brief(goal)}"
        if self.name.isidentifier() and self.name != "neighbors":
            title += f", by {self.name}"
        is_cut_off = self.answers.stopped and not self.answers.is_faulty
        return f"{title} (cut off)" if is_cut_off else title


def grid_reel(title: str, exploration: Exploration, board: Board, centre: Cell | None) -> Reel:
    ends = [Mark("trailhead", start) for start in exploration.starts]
    if exploration.goal is not None:
        ends.append(Mark("summit", exploration.goal))
    # Where the grid has a letter for a start or a goal, that says enough.
    ends = [end for end in ends if not board.text[end.cell[0]][end.cell[1]].isalpha()]
    return reel_of(title, exploration, board, on_a_grid(exploration, board, centre), ends)


def on_a_grid(exploration: Exploration, board: Board, centre: Cell | None) -> Iterator[Scene]:
    distance = search.distances(exploration.came_from)
    window = board.window(centre or exploration.starts[0])
    done: set[Cell] = set()
    reached: set[Cell] = set()
    patches: list[Mark] = []
    for step in exploration.steps:
        taken = step.batch or step.trail[-1:]
        done.update(taken)
        reached.update(step.added)
        if board.is_large and not centre:
            window = board.following(window, focus_of(step, exploration, distance, window))
        shown = [cell for cell in window.cells() if cell in reached]
        marks = step_marks(step, [cell for cell in shown if cell in done])
        marks += number_marks(board, {cell: distance[cell] for cell in shown})
        if not board.is_large:
            yield Scene(step.sentence, window, marks)
            continue
        if taken:
            patches.append(Mark("patch", taken[0], cells=taken))
        overview = [*patches, *(Mark("dot", cell) for cell in step.waiting)]
        overview += [Mark("track", *move) for move in pairwise(step.trail)]
        near = window.grown(2)
        marks = [mark for mark in marks if near.holds(mark.cell)]
        yield Scene(step.sentence, window, marks, overview=overview)


def focus_of(
    step: SearchStep, exploration: Exploration, distance: Mapping[Cell, int], window: Window
) -> Cell:
    """The place to keep in view. Of a whole ring, it is the one on the way to the goal."""
    middle = window.top + window.rows // 2, window.left + window.cols // 2
    place: Cell = middle
    if step.trail:
        place = step.trail[-1]
    elif step.batch and exploration.path:
        place = exploration.path[distance[step.batch[-1]]]
    elif step.waiting:
        place = min(step.waiting, key=lambda c: abs(c[0] - middle[0]) + abs(c[1] - middle[1]))
    return place


def tree_reel(title: str, exploration: Exploration) -> Reel:
    tree = TreeDrawing(exploration.came_from, label_of, kept=exploration.steps[-1].trail[-1:])
    pictures = []
    for step in exploration.steps:
        tree.grow(step.added)
        for place in step.batch or step.trail[-1:]:
            tree.settle(place, "centre" if place == exploration.goal else "node")
        is_reading_back = step.current is None and step.trail
        window = tree.window(step.trail[0] if is_reading_back else None)
        pictures.append(Scene(step.sentence, window, tree.marks(window, step.current, step.trail)))
    reel = reel_of(title, exploration, tree.board, pictures, [])
    return replace(reel, rules=[*reel.rules, IN_A_TREE])


def reel_of(
    title: str, exploration: Exploration, board: Board, pictures: Iterable[Scene], ends: list[Mark]
) -> Reel:
    """Adds to each picture the panel, which is the same for a grid and a tree."""
    steps, holder = exploration.steps, exploration.holder
    source = source_of(unwrap(exploration.loop).__code__)
    scenes = [
        replace(
            picture,
            counters={"taken": f"{step.taken:,}", "waiting": f"{step.length:,}"},
            shelves=[waiting_shelf(step, holder, room=5 if board.is_large else 7)],
            source=source,
            lit=step.lines,
        )
        for step, picture in zip(steps, pictures, strict=True)
    ]
    meanings = in_use(SEARCH_LEGEND | LEGEND, scenes, *ends)
    if "number" in meanings:
        meanings.pop("count", None)  # It is the same number, in a cell that holds something else.
    return Reel(
        title=title,
        board=board,
        scenes=scenes,
        steps=steps,
        legend=meanings,
        rules=[holder_rule(holder), CAME_FROM],
        backdrop=ends,
        work=work_of(exploration),
        poster=len(scenes) - 1,
    )


def work_of(exploration: Exploration) -> str:
    steps, path = exploration.steps, exploration.path
    longest = max(step.length for step in steps)
    work = f"{steps[-1].taken:,} taken, longest {exploration.holder} {longest:,}"
    if exploration.goal is None:
        return f"In all: {work}"
    outcome = f"a path of {count(len(path) - 1, 'move')}" if path else "no path"
    return f"In all: {outcome}, {work}"
