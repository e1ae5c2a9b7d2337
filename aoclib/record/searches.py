"""A search loop recorded: one step for each place taken from its queue or stack."""

from collections import Counter, deque
from collections.abc import Callable, Collection
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from aoclib.grid import Cell
from aoclib.record.tracing import follow, source_of
from aoclib.record.wording import listed

# A queue can hold thousands of places, so a step keeps only this many from each end.
END = 8


class SearchStep(NamedTuple):
    """The state of a search after one turn of its loop."""

    current: Cell | None  # Just taken; None before the first turn and after the last.
    trail: tuple[Cell, ...]  # How `current` was reached.
    added: tuple[Cell, ...]
    visits: int  # How many times `current` has been taken, this time included.
    skipped: bool  # It was already seen.
    front: tuple[Cell, ...]  # The places to be taken next, in that order...
    back: tuple[Cell, ...]  # ...and last.
    length: int
    waiting: dict[Cell, int]  # The copies of each place in the queue.
    seen: frozenset[Cell]
    found: int
    lines: frozenset[int]
    sentence: str = ""


class Recording(NamedTuple):
    steps: list[SearchStep]
    result: Any
    holder: str  # "queue" or "stack"


def record_search(search: Callable[..., Any], *arguments: Any) -> Recording:
    """Record one of the library's searches by reading its locals each time it reaches `while`."""
    source = source_of(search.__code__)
    loop = source.first + [line.startswith("while ") for line in source.lines].index(True)
    holder = "stack" if "stack" in search.__code__.co_varnames else "queue"
    steps: list[SearchStep] = []
    lines: set[int] = set()
    trails: deque[tuple[Cell, ...]] = deque()  # One for each waiting place.
    visits: Counter[Cell] = Counter()
    waiting: Counter[Cell] = Counter()

    def take_step(local: dict[str, Any]) -> None:
        places, current = local[holder], local.get("place")
        trail: tuple[Cell, ...] = ()
        if current is not None:
            trail = trails.pop() if holder == "stack" else trails.popleft()
            visits[current] += 1
            waiting[current] -= 1
        added = last(places, len(places) - len(trails))
        trails.extend((*trail, place) for place in added)
        waiting.update(added)
        in_turn = places[::-1] if holder == "stack" else places
        seen = frozenset(local["seen" if "seen" in local else "came_from"])
        steps.append(
            SearchStep(
                current=current,
                trail=trail,
                added=added,
                visits=visits[current] if current else 0,
                skipped="seen" in local and bool(steps) and current in steps[-1].seen,
                front=tuple(islice(in_turn, END)),
                back=last(in_turn, END),
                length=len(places),
                waiting=dict(+waiting),
                seen=steps[-1].seen if steps and seen == steps[-1].seen else seen,
                found=local.get("found", 0),
                lines=frozenset(lines),
            )
        )
        lines.clear()

    def on_line(frame: FrameType) -> None:
        if frame.f_lineno == loop:
            take_step(frame.f_locals)
        lines.add(frame.f_lineno)

    result, last_locals = follow(search, arguments, on_line)
    if steps[-1].length:  # It returned from inside the loop.
        take_step(last_locals)
    else:
        idle: dict[str, Any] = {"trail": (), "added": (), "visits": 0, "skipped": False}
        steps.append(steps[-1]._replace(current=None, lines=frozenset(lines), **idle))
    return Recording(steps, result, holder)


def last(places: Any, count: int) -> tuple[Cell, ...]:
    return tuple(islice(reversed(places), count))[::-1]


def joining(added: Collection[Cell], holder: str) -> str:
    """For example, "(0, 1) and (1, 0) join the queue"."""
    return f"{listed(added)} {'joins' if len(added) == 1 else 'join'} the {holder}"
