"""A search loop recorded: one step for each place taken from its queue or stack."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Mapping
from inspect import unwrap
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from aoclib import climbs, day10, maze
from aoclib import search as any_puzzle
from aoclib.record.tracing import follow, source_of
from aoclib.search import Place
from aoclib.wording import brief, listed

# A queue can hold thousands of places, so a step keeps only this many from each end.
END = 8
MOST_NAMED = 4  # In a sentence. More places than this are only counted.


class SearchStep(NamedTuple):
    """The state of a search after one turn of its loop."""

    current: Place = None  # Just taken; None before the first turn and after the last.
    trail: tuple[Place, ...] = ()  # How `current` was reached.
    added: tuple[Place, ...] = ()
    visits: int = 0  # How many times `current` has been taken, this time included.
    skipped: bool = False  # It was already seen.
    front: tuple[Place, ...] = ()  # The places to be taken next, in that order...
    back: tuple[Place, ...] = ()  # ...and last.
    length: int = 0
    waiting: Mapping[Place, int] = {}  # The copies of each place in the queue.
    seen: frozenset[Place] = frozenset()
    found: int = 0
    lines: frozenset[int] = frozenset()
    sentence: str = ""
    taken: int = 0  # The turns so far.
    batch: tuple[Place, ...] = ()  # In place of `current`, if this step is many turns.


class Recording(NamedTuple):
    steps: list[SearchStep]
    result: Any
    holder: str  # "queue" or "stack"


class Locals(NamedTuple):
    """The names of the local variables that the recorder reads from a search."""

    holder: str  # "queue", or "stack" if the newest place is taken first.
    marked: str  # The places that it remembers, if it does.
    skips: bool  # Does it pass over a place that is already marked when taken?
    found: str = ""


# Rename a variable in one of these searches, and its entry must follow.
CURRENT = "place"  # In all of them.
LOCALS: dict[Callable[..., Any], Locals] = {
    day10.find_paths: Locals("queue", "seen", skips=True, found="found"),
    climbs.count_arrivals: Locals("queue", "", skips=False, found="found"),
    climbs.depth_first: Locals("stack", "seen", skips=True, found="found"),
    any_puzzle.breadth_first: Locals("queue", "came_from", skips=False),
    maze.breadth_first: Locals("queue", "came_from", skips=False),
    maze.depth_first: Locals("stack", "came_from", skips=False),
    maze.mark_on_leaving: Locals("queue", "seen", skips=True),
}


class SearchRecorder:
    """Reads a search's locals each time it reaches its `while`."""

    def __init__(self, search: Callable[..., Any]) -> None:
        self.names = LOCALS[search]
        search = unwrap(search)
        for name in self.names.holder, self.names.marked, self.names.found, CURRENT:
            if name and name not in search.__code__.co_varnames:
                raise LookupError(f"{search.__name__} has no variable {name!r}; see LOCALS")
        source = source_of(search.__code__)
        numbered = enumerate(source.lines, start=source.first)
        self.loop = next(number for number, line in numbered if line.startswith("while "))
        self.steps: list[SearchStep] = []
        self.lines: set[int] = set()
        self.trails: deque[tuple[Place, ...]] = deque()  # One for each waiting place.
        self.visits: Counter[Place] = Counter()
        self.waiting: Counter[Place] = Counter()

    def on_line(self, frame: FrameType) -> None:
        if frame.f_lineno == self.loop:
            self.take_step(frame.f_locals)
        self.lines.add(frame.f_lineno)

    def take_step(self, local: Mapping[str, Any]) -> None:
        names = self.names
        seen_before = self.steps[-1].seen if self.steps else frozenset()
        places, current = local[names.holder], local.get(CURRENT)
        trail: tuple[Place, ...] = ()
        if current is not None:
            trail = self.trails.pop() if names.holder == "stack" else self.trails.popleft()
            self.visits[current] += 1
            self.waiting[current] -= 1
        added = last(places, len(places) - len(self.trails))
        self.trails.extend((*trail, place) for place in added)
        self.waiting.update(added)
        in_turn = places[::-1] if names.holder == "stack" else places
        seen = frozenset(local.get(names.marked, ()))
        step = SearchStep(
            current=current,
            trail=trail,
            added=added,
            visits=self.visits[current],
            skipped=names.skips and current in seen_before,
            front=tuple(islice(in_turn, END)),
            back=last(in_turn, END),
            length=len(places),
            waiting={place: copies for place, copies in self.waiting.items() if copies},
            seen=seen_before if seen == seen_before else seen,  # Shared, to save memory.
            found=local.get(names.found, 0),
            lines=frozenset(self.lines),
            taken=len(self.steps),
        )
        self.steps.append(step)
        self.lines.clear()


def record_search(search: Callable[..., Any], *arguments: Any) -> Recording:
    """Record one of the searches in LOCALS."""
    recorder = SearchRecorder(search)
    result, last_locals = follow(unwrap(search), arguments, recorder.on_line)
    final = recorder.steps[-1]
    if final.length:  # It returned from inside the loop.
        recorder.take_step(last_locals)
    else:
        lines = frozenset(recorder.lines)
        ending = SearchStep(seen=final.seen, found=final.found, lines=lines, taken=final.taken)
        recorder.steps.append(ending)
    return Recording(recorder.steps, result, recorder.names.holder)


def last(places: Any, count: int) -> tuple[Place, ...]:
    return tuple(islice(reversed(places), count))[::-1]


def joining(added: Collection[Place], holder: str) -> str:
    """For example, "(0, 1) and (1, 0) join the queue"."""
    if len(added) > MOST_NAMED:
        return f"{len(added):,} new places join the {holder}"
    return f"{listed(map(brief, added))} {'joins' if len(added) == 1 else 'join'} the {holder}"
