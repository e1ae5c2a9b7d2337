"""What the views of a search share: the marks of one step, and its queue or stack."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from aoclib.grid import Cell
from aoclib.record.searches import END, SearchStep
from aoclib.show.scene import Chip, Mark, Question, Reel, Shelf
from aoclib.show.views.shelves import place_chip

SEARCH_LEGEND = {
    "current": "current",
    "trail": "its trail",
    "flow": "joins",
    "waiting": "frontier",
    "copies": "repeats",
    "skipped": "skipped",
    "visited": "visited",
    "summit": "summit",
    "trailhead": "trailhead",
}

# A long search repeats a few hundred marks half a million times, so they are shared.
shared_mark = lru_cache(maxsize=4096)(Mark)


def step_marks(step: SearchStep, done: Iterable[Cell]) -> list[Mark]:
    marks = [shared_mark("visited", cell) for cell in done if cell != step.current]
    marks += (shared_mark("waiting", cell) for cell in step.waiting)
    if step.current:
        marks.append(Mark("skipped" if step.skipped else "current", step.current))
        marks += (Mark("flow", step.current, cell) for cell in step.added)
    marks += (shared_mark("trail", *pair) for pair in pairwise(step.trail))
    for cell, copies in step.waiting.items():
        if copies > 1:
            marks.append(shared_mark("copies", cell, None, f"×{copies}"))
    return marks


def waiting_shelf(step: SearchStep, holder: str, room: int) -> Shelf:
    cells = [*step.front, *step.back[-1:]] if step.length > END else step.front
    chips = [place_chip(cell, "copies" if step.waiting[cell] > 1 else "waiting") for cell in cells]
    if not chips:
        return Shelf(holder, (Chip("empty", "gap"),), is_main=True)
    chips[0] = Chip(f"{'front' if holder == 'queue' else 'top'} {chips[0].text}", "front")
    if step.length > min(room, len(chips)):  # Only its ends, with a count of those in between.
        head = chips[: room - 3]
        chips = [*head, Chip(f"{step.length - len(head) - 1:,} more", "gap"), chips[-1]]
    return Shelf(holder, tuple(chips), is_main=True)


def with_questions(reel: Reel, questions: Mapping[int, Question]) -> Reel:
    """A quiz. On a grid, each question's scene marks the place that it is about."""
    if not reel.board.is_map or not questions:
        return replace(reel, questions=questions, poster=0)
    scenes = list(reel.scenes)
    for turn in questions:
        asked = Mark("asked", reel.steps[turn].front[0])
        scenes[turn] = replace(scenes[turn], marks=[*scenes[turn].marks, asked])
    meanings = {**reel.legend, "asked": "next"}
    return replace(reel, scenes=scenes, legend=meanings, questions=questions, poster=0)


def holder_rule(holder: str) -> str:
    order = {
        "queue": "they join at the back and leave from the front",
        "stack": "the one that joined last, on top, leaves first",
    }
    return f"The {holder} holds the frontier, the places still to visit: {order[holder]}."
