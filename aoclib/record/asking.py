"""Ask someone's `neighbors` about each place of a search, and hold it to the rules."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from aoclib import search
from aoclib.grid import GridError
from aoclib.require import is_pair, place_fault, plain_place, require_list, shape_fault
from aoclib.running.guard import Run, run_guarded
from aoclib.search import Neighbors, Place
from aoclib.wording import brief

PLACE_LIMIT = 50_000  # More than the largest grid that a view takes.
MOVE_LIMIT = 2_000_000
BYTE_LIMIT = 40_000_000  # Where places keep growing, each costs more to look up than the last.
SECONDS = 10
ANSWERS_KEPT = 400  # For a quiz to ask about.
WITHOUT_A_GRID = "If a place is more than a cell, leave out the grid, and the picture is a tree"


def checked_starts(starts: Iterable[Place], grid: Any) -> list[Place]:
    require_list(starts, "starts", grid)
    places = list(islice(starts, PLACE_LIMIT + 1))
    if not 0 < len(places) <= PLACE_LIMIT:
        raise GridError(f"starts must hold at least one place, and at most {PLACE_LIMIT:,}")
    if grid and len(places) == 2 and all(type(number) is int for number in places):
        raise GridError(f"starts must be a list of places; for just one, write [{tuple(places)}]")
    for place in places:
        if fault := place_fault(place, grid):
            needs_a_tree = not is_pair(place) and not place_fault(place, None)
            advice = f". {WITHOUT_A_GRID}" if needs_a_tree else ""
            raise GridError(f"starts holds {brief(place)}, which {fault}{advice}")
    return list(dict.fromkeys(places))


def check_goal(goal: Place, grid: Any) -> None:
    if inspect.isroutine(goal):
        raise TypeError("the goal is one place, not a test; leave it out, and look through .result")
    if goal is not None and (fault := place_fault(goal, grid)):
        raise GridError(f"the goal is {brief(goal)}, which {fault}")


def check_neighbors(neighbors: Neighbors) -> None:
    if isinstance(neighbors, Mapping) and not callable(neighbors):
        raise TypeError("neighbors must be a function; for a dict, pass lambda place: links[place]")
    if not callable(neighbors):
        raise TypeError("the second argument is the neighbors function itself; do not call it")
    if inspect.isfunction(neighbors):
        try:
            inspect.signature(neighbors).bind("a place")
        except TypeError:
            raise TypeError(
                f"{neighbors.__name__} will be called with one value, the place. If it takes "
                "others, pass a function neighbors(place) that calls it with those"
            ) from None


def check_not_the_goal(grid: Any, starts: Any) -> None:
    """The plain loop takes the goal third, so it is easily put where the grid should be."""
    if not isinstance(grid, int | str | tuple) or not isinstance(starts, list):
        return
    has_no_rows = not isinstance(grid, str) and shape_fault(grid)
    starts_on_a_cell = any(isinstance(start, tuple | list) and len(start) == 2 for start in starts)
    if has_no_rows or not starts_on_a_cell:
        raise TypeError(f"the third argument is the grid; for a goal, write goal={brief(grid)}")


class Enough(Exception):
    """Ends the search. The reason is in `Answers.stopped`."""


@dataclass
class Answers:
    """What came of asking `neighbors` about each place, in the order of the search."""

    starts: int
    places: list[Place]  # The starts, and then the others as they were first given.
    given: list[int] = field(default_factory=list)  # How many each answer held,
    new: list[int] = field(default_factory=list)  # and how many of those had not been reached.
    first_answers: list[list[Place]] = field(default_factory=list)
    stopped: str = ""  # Why the search did not run to its end, if it did not.
    is_faulty: bool = False  # If not, then what it did reach is right.
    printed: str = ""


class Questioner:
    """No message quotes a line of `neighbors`, which may be a teacher's answer to the homework."""

    def __init__(self, starts: list[Place], neighbors: Neighbors, grid: Any) -> None:
        self.neighbors, self.grid = neighbors, grid
        self.answers = Answers(len(starts), list(starts))
        self.reached = set(starts)
        self.moves = self.bytes = 0
        self.place: Place = starts[0]  # The last that was asked about.

    @property
    def call(self) -> str:
        return f"neighbors({brief(plain_place(self.place, self.grid))})"

    def ask(self, place: Place) -> list[Place]:
        self.place = place
        given: Any = self.neighbors(place)
        if fault := answer_fault(given):
            raise self.fault(f"{self.call} {fault}")
        places = list(islice(given, PLACE_LIMIT + 1))
        new = self.new_among(places, given)
        self.reached.update(new)
        self.bytes += sum(map(sys.getsizeof, new))
        self.moves += len(places)
        if len(self.reached) > PLACE_LIMIT or len(places) > PLACE_LIMIT:
            raise self.cut_off(f"it would reach more than {PLACE_LIMIT:,} places")
        if self.moves > MOVE_LIMIT:
            raise self.cut_off(f"it would try more than {MOVE_LIMIT:,} moves")
        if self.bytes > BYTE_LIMIT:
            raise self.cut_off(f"its places would take up more than {BYTE_LIMIT // 10**6} MB")
        answers = self.answers
        if len(answers.new) < ANSWERS_KEPT:
            answers.first_answers.append([plain_place(neighbor, self.grid) for neighbor in places])
        answers.places += new
        answers.given.append(len(places))
        answers.new.append(len(new))
        return places

    def new_among(self, places: list[Any], given: Any) -> list[Place]:
        """The others have been met before, and were held to the rules then."""
        try:
            new = [place for place in dict.fromkeys(places) if place not in self.reached]
        except TypeError:
            new = places  # One of them cannot be a key, as its fault will say.
        for place in new:
            if fault := place_fault(place, self.grid):
                is_one_place = isinstance(given, tuple) and type(place) is int
                hint = f" To give just one place, return [{brief(given)}]." if is_one_place else ""
                raise self.fault(f"{self.call} gave {brief(place)}, which {fault}.{hint}")
        return new

    def fault(self, sentence: str) -> Enough:
        self.answers.stopped, self.answers.is_faulty = sentence, True
        return Enough()

    def cut_off(self, reason: str) -> Enough:
        self.answers.stopped = f"The search is cut off here, because {reason}."
        return Enough()

    def note_ending(self, run: Run) -> None:
        answers = self.answers
        answers.printed = run.printed
        # Its time may have run out while an answer was half noted.
        del answers.given[len(answers.new) :], answers.first_answers[len(answers.new) :]
        reached = answers.places[: answers.starts + sum(answers.new)]
        answers.places = [plain_place(place, self.grid) for place in reached]
        if self.answers.stopped:
            return
        if run.error:
            self.fault(f"{self.call} stopped with {run.error.rstrip('.')}.")
        elif run.exceeded in ("time", "waiting"):
            self.cut_off(f"its {SECONDS} seconds ran out during {self.call}")
        elif run.exceeded:
            self.cut_off(f"there was too much {run.exceeded} by the time of {self.call}")


def answers_of(starts: list[Place], neighbors: Neighbors, grid: Any, goal: Place) -> Answers:
    """Search once, under the guard, so that the recording need run none of their code."""
    questioner = Questioner(starts, neighbors, grid)
    run = run_guarded(lambda: search.breadth_first(starts, questioner.ask, goal), SECONDS)
    questioner.note_ending(run)
    return questioner.answers


def answer_fault(given: Any) -> str:
    """The rest of a sentence, if this is no collection of places."""
    if isinstance(given, list):
        return ""
    if given is ...:
        return 'still has a gap. Replace its "..." and run its cell again.'
    if given is None:
        return "returned None. It should return a list of places, which is [] if there are none."
    if isinstance(given, str) or not isinstance(given, Iterable):
        return f"returned {brief(given)}. It should return a list of places, even of just one."
    return ""
