"""A search loop recorded: what joined its queue or stack, and what was taken at each turn."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from inspect import unwrap
from itertools import chain, islice
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from aoclib import climbs, day10, maze
from aoclib import search as any_puzzle
from aoclib.grid import Cell
from aoclib.record.columns import NEVER, Array, Coded, OnDemand, Texts
from aoclib.record.tracing import Source, follow, source_of
from aoclib.search import Place

FRONT = 8
NO_ENTRY = -1


@dataclass(frozen=True)
class SearchLog:
    """Each time that a place joins is an *entry*, and entries are numbered in that order.

    Step 0 is before the first turn, and step n is after the nth.
    """

    loop: Callable[..., Any]
    container: str  # "queue" or "stack"
    places: Sequence[Place]  # By entry.
    parents: Array  # By entry: the one that added it, or NO_ENTRY.
    taken: Array  # By step: an entry, or NO_ENTRY before the first turn and after the last.
    lines: Sequence[frozenset[int]]  # By step: those that ran.
    found: Sequence[int]  # By step: the loop's count, if it has one.
    skipped: frozenset[int] = frozenset()  # The steps whose place was in `seen` already.
    cell_of: Mapping[Place, Cell] | None = None  # If a place is more than a cell.

    @cached_property
    def turns(self) -> int:
        return int(np.count_nonzero(self.taken != NO_ENTRY))

    @cached_property
    def left(self) -> Array:
        """The step at which each entry was taken."""
        steps = np.full(len(self.places), NEVER)
        steps[self.taken[1 : self.turns + 1]] = np.arange(1, self.turns + 1)
        return steps

    @cached_property
    def joined(self) -> Array:
        """The step at which each entry joined. These never go down."""
        return np.where(self.parents == NO_ENTRY, 0, self.left[self.parents])

    @cached_property
    def moves(self) -> Array:
        """How many moves from a start led to each entry."""
        moves: list[int] = []
        for parent in self.parents.tolist():
            moves.append(0 if parent == NO_ENTRY else moves[parent] + 1)
        return np.array(moves)

    @property
    def waits_until(self) -> Array:
        """The step at which each entry is no longer in the queue."""
        return self.left

    @property
    def best_until(self) -> Array:
        """The step until which each entry is the best way known to its place."""
        return np.where(self.repeats, 0, NEVER)

    @property
    def distances(self) -> Array:
        """How far each entry is from a start, in moves or in cost."""
        return self.moves

    @property
    def priorities(self) -> Array:
        """For each entry, the number by which the queue is served, lowest first."""
        return self.moves

    @property
    def written_distances(self) -> Coded[str]:
        return Coded([str(moves) for moves in range(self.moves.max() + 1)], self.moves)

    @cached_property
    def in_turn(self) -> Array:
        """The entries in the order in which they leave, or would have if the search had gone on."""
        entries = np.arange(len(self.places))
        return np.lexsort((-entries if self.container == "stack" else entries, self.left))

    @cached_property
    def joins(self) -> Array:
        """How many entries join at each step."""
        return np.bincount(self.joined, minlength=len(self.taken))

    @cached_property
    def first_to_join(self) -> Array:
        """At each step, the number that a new entry would get."""
        return np.searchsorted(self.joined, np.arange(len(self.taken)))

    @cached_property
    def lengths(self) -> Array:
        """How many entries wait at each step."""
        ends = self.waits_until[self.waits_until < NEVER]
        return np.cumsum(self.joins - np.bincount(ends, minlength=len(self.taken)))

    @cached_property
    def repeats(self) -> Array:
        """For each entry, has its place joined before?"""
        firsts = dict(zip(reversed(self.places), reversed(range(len(self.places))), strict=True))
        return ~np.isin(np.arange(len(self.places)), list(firsts.values()))

    @cached_property
    def visits(self) -> list[int]:
        """At each step, how often its place has been taken, this time included."""
        counts: Counter[Place] = Counter()
        visits = [0] * len(self.taken)
        for step in range(1, self.turns + 1):
            place = self.places[self.taken[step]]
            counts[place] += 1
            visits[step] = counts[place]
        return visits

    @cached_property
    def cells(self) -> Array:
        """A row and a column for each entry, if the search is on a grid."""
        cells = map(self.cell_of.__getitem__, self.places) if self.cell_of else self.places
        return np.fromiter(chain.from_iterable(cells), int).reshape(-1, 2)

    def added(self, step: int) -> Sequence[Place]:
        first = self.first_to_join[step]
        return self.places[first : first + self.joins[step]]

    def waiting(self, step: int) -> list[Place]:
        """The places that wait at a step, the next to be taken first."""
        is_waiting = (self.joined <= step) & (step < self.waits_until)
        return [self.places[entry] for entry in self.in_turn[is_waiting[self.in_turn]].tolist()]

    def trail(self, entry: int) -> list[int]:
        """The entries from a start to this one."""
        entries = []
        while entry != NO_ENTRY:
            entries.append(int(entry))
            entry = self.parents[entry]
        return entries[::-1]


class SearchStep(NamedTuple):
    """The state of a search after one turn of its loop."""

    current: Place = None  # Just taken; None before the first turn and after the last.
    trail: tuple[Place, ...] = ()  # How `current` was reached, or the path as it is read back.
    added: tuple[Place, ...] = ()
    visits: int = 0  # How many times `current` has been taken, this time included.
    skipped: bool = False  # It was already seen.
    front: tuple[Place, ...] = ()  # The first few places to be taken next, in that order.
    length: int = 0
    waiting: Mapping[Place, int] = {}  # The copies of each place in the queue.
    found: int = 0
    sentence: str = ""
    taken: int = 0  # The turns so far.


class Recording(NamedTuple):
    log: SearchLog
    sentences: Texts  # For the log's steps, and then one for each move of the path, last first.
    result: Any
    path: Sequence[int] = ()  # The entries from a start to the goal.

    @property
    def steps(self) -> Sequence[SearchStep]:
        return OnDemand(len(self.sentences), self.step)

    def step(self, number: int) -> SearchStep:
        log = self.log
        logged = min(number, len(log.taken) - 1)
        moves_read = number - logged
        entry = NO_ENTRY if moves_read else log.taken[logged]
        trail = self.path[-1 - moves_read :] if moves_read else log.trail(entry)
        waiting = log.waiting(logged)
        return SearchStep(
            current=None if entry == NO_ENTRY else log.places[entry],
            trail=tuple(log.places[k] for k in trail),
            added=tuple(log.added(logged)),
            visits=log.visits[logged],
            skipped=number in log.skipped,
            front=tuple(waiting[:FRONT]),
            length=len(waiting),
            waiting=dict(Counter(waiting)),
            found=log.found[logged],
            sentence=self.sentences[number],
            taken=min(number, log.turns),
        )


class Locals(NamedTuple):
    """The names of the local variables that the recorder reads from a search."""

    container: str  # "queue", or "stack" if the newest place is taken first.
    seen: str = ""  # If it passes over the places that are in this when they are taken.
    found: str = ""


# Rename a variable in one of these searches, and its entry must follow.
LOCALS: dict[Callable[..., Any], Locals] = {
    day10.find_paths: Locals("queue", "seen", "found"),
    climbs.count_arrivals: Locals("queue", found="found"),
    climbs.depth_first: Locals("stack", "seen", "found"),
    any_puzzle.breadth_first: Locals("queue"),
    maze.breadth_first: Locals("queue"),
    maze.depth_first: Locals("stack"),
    maze.mark_on_leaving: Locals("queue", "seen"),
}


@cache
def source_of_loop(search: Callable[..., Any]) -> Source:
    return source_of(unwrap(search).__code__)


class SearchRecorder:
    """Reads a search's locals each time it reaches its `while`."""

    def __init__(self, search: Callable[..., Any]) -> None:
        self.names, code = LOCALS[search], unwrap(search).__code__
        for name in filter(None, self.names):
            if name not in code.co_varnames:
                raise LookupError(f"{search.__name__} has no variable {name!r}; see LOCALS")
        self.loop = source_of_loop(search).loop
        self.places: list[Place] = []
        self.parents: list[int] = []
        self.taken: list[int] = []
        self.lines: list[frozenset[int]] = []
        self.found: list[int] = []
        self.skipped: set[int] = set()
        self.waiting: deque[int] = deque()  # The entries that stand for the loop's own places.
        self.running: set[int] = set()  # The lines of this turn.
        self.seen_before = 0

    def on_line(self, frame: FrameType) -> None:
        if frame.f_lineno == self.loop:
            self.note_step(frame.f_locals)
        self.running.add(frame.f_lineno)

    def note_step(self, local: Mapping[str, Any]) -> None:
        container, seen = local[self.names.container], local.get(self.names.seen, ())
        entry = NO_ENTRY
        if self.waiting:
            entry = (
                self.waiting.pop() if self.names.container == "stack" else self.waiting.popleft()
            )
            if self.places[entry] in seen and len(seen) == self.seen_before:
                self.skipped.add(len(self.taken))
        newest_first = list(islice(reversed(container), len(container) - len(self.waiting)))
        for place in reversed(newest_first):
            self.waiting.append(len(self.places))
            self.places.append(place)
            self.parents.append(entry)
        self.taken.append(entry)
        self.lines.append(frozenset(self.running))
        self.found.append(local.get(self.names.found, 0))
        self.running.clear()
        self.seen_before = len(seen)


def record_search(search: Callable[..., Any], *arguments: Any) -> tuple[SearchLog, Any]:
    """The log of one of the searches in LOCALS, and what it returned."""
    recorder = SearchRecorder(search)
    result, last_locals = follow(unwrap(search), arguments, recorder.on_line)
    recorder.note_step(last_locals)  # The turn in which it returned, or else the end of its loop.
    log = SearchLog(
        loop=search,
        container=recorder.names.container,
        places=recorder.places,
        parents=np.array(recorder.parents),
        taken=np.array(recorder.taken),
        lines=recorder.lines,
        found=recorder.found,
        skipped=frozenset(recorder.skipped),
    )
    return log, result
