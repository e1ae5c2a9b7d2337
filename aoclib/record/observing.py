"""Run a search on someone's own functions, and check and note all that they answer."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from inspect import unwrap
from itertools import islice
from typing import Any

from aoclib import search
from aoclib.common.require import (
    amount_fault,
    is_a_test,
    place_fault,
    plain_amount,
    plain_place,
    plain_places,
)
from aoclib.common.wording import brief
from aoclib.grid import Cell, GridError
from aoclib.record.problem import PLACE_LIMIT, Problem
from aoclib.record.searches import NO_ENTRY
from aoclib.running.guard import Run, run_guarded
from aoclib.search import Place

MOVE_LIMIT = 2_000_000
OFFER_LIMIT = 200_000
BYTE_LIMIT = 40_000_000  # Where places keep growing, each costs more to look up than the last.
SECONDS = 10
ANSWERS_KEPT = 400  # For a quiz to ask about.


class Enough(Exception):
    """Ends the search early. The reason is in `Answers.stopped`."""


@dataclass
class Offers:
    """Each time that a place joins a priority queue is an offer, numbered in that order."""

    places: list[Place] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)  # The offer that was being served.
    replaces: list[int] = field(default_factory=list)  # The same place's last offer.
    spent: list[float] = field(default_factory=list)
    estimates: list[float] = field(default_factory=list)


@dataclass
class Answers:
    """What the puzzle's functions answered about each place, in the order of the search."""

    starts: int
    places: list[Place]  # The starts, and then the others as they were first given.
    given: list[int] = field(default_factory=list)  # How many each answer of `neighbors` held,
    new: list[int] = field(default_factory=list)  # and how many of those had not been reached.
    first_answers: list[list[Place]] = field(default_factory=list)
    cell_of: dict[Place, Cell] = field(default_factory=dict)  # What `at` said.
    stopped: str = ""  # Why the search did not run to its end, if it did not.
    is_faulty: bool = False  # If not, then what it did reach is right.
    printed: str = ""
    # Where moves have costs:
    offers: Offers = field(default_factory=Offers)
    taken: list[int] = field(default_factory=list)  # The numbers of the offers that were served.
    first_prices: list[list[float]] = field(default_factory=list)  # Of the first answers' moves.


class Observer:
    """Stands between the search and the puzzle's functions, to check and note each answer.

    No message quotes their source, which may be a teacher's answer to a task.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.grid = problem, problem.grid_of_places
        self.answers = Answers(len(problem.starts), list(problem.starts))
        self.reached = set(problem.starts)
        self.moves = self.bytes = 0
        self.has_begun = False
        self.last_call: tuple[Any, ...] = "neighbors", problem.starts[0]  # The last call.

    @property
    def call(self) -> str:
        name, *places = self.last_call
        return f"{name}({', '.join(brief(plain_place(place, self.grid)) for place in places)})"

    def run(self) -> None:
        starts, goal = self.problem.starts, self.problem.goal
        self.locate(starts if goal is None or is_a_test(goal) else [*starts, goal])
        self.search()

    def search(self) -> None:
        self.has_begun = True
        starts, goal = self.problem.starts, self.problem.goal
        search.breadth_first(starts, self.ask, self.is_goal if is_a_test(goal) else goal)

    def is_goal(self, place: Place) -> bool:
        self.last_call = "goal", place
        return search.is_goal(place, self.problem.goal)

    def ask(self, place: Place) -> list[Place]:
        self.last_call = "neighbors", place
        given: Any = self.problem.neighbors(place)
        if type(given) is not list and (fault := answer_fault(given)):
            raise self.fault(f"{self.call} {fault}")
        places = list(islice(given, PLACE_LIMIT + 1))
        answers, new = self.answers, self.new_among(places, given)
        self.moves += len(places)
        if len(self.reached) > PLACE_LIMIT or len(places) > PLACE_LIMIT:
            raise self.cut_off(f"it would reach more than {PLACE_LIMIT:,} places")
        if self.moves > MOVE_LIMIT:
            raise self.cut_off(f"it would try more than {MOVE_LIMIT:,} moves")
        if not self.grid:
            self.bytes += sum(map(sys.getsizeof, new))
            if self.bytes > BYTE_LIMIT:
                raise self.cut_off(f"its places would take up more than {BYTE_LIMIT // 10**6} MB")
            self.locate(new)
        if len(answers.new) < ANSWERS_KEPT:
            answers.first_answers.append([plain_place(neighbor, self.grid) for neighbor in places])
        answers.places += new
        answers.given.append(len(places))
        answers.new.append(len(new))
        return places

    def new_among(self, places: list[Any], given: Any) -> list[Place]:
        """The places that have not been reached before. Each is checked to be a proper place."""
        new = []
        for place in places:
            try:
                if place in self.reached:
                    continue
            except TypeError:
                pass  # It cannot be a key, as its fault will say.
            if fault := place_fault(place, self.grid):
                is_one_place = isinstance(given, tuple) and type(place) is int
                hint = f" To give just one place, return [{brief(given)}]." if is_one_place else ""
                raise self.fault(f"{self.call} gave {brief(place)}, which {fault}.{hint}")
            self.reached.add(place)
            new.append(place)
        return new

    def locate(self, places: list[Place]) -> None:
        if self.problem.at is None:
            return
        for place in places:
            self.last_call = "at", place
            cell = self.problem.at(place)
            if fault := place_fault(cell, self.problem.grid):
                raise self.fault(f"{self.call} gave {brief(cell)}, which {fault}.")
            self.answers.cell_of[place] = plain_place(cell, self.problem.grid)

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
        answers.places = plain_places(reached, self.grid)
        if self.answers.stopped:
            return
        if run.error:
            self.fault(f"{self.call} stopped with {run.error.rstrip('.')}.")
        elif run.exceeded in ("time", "waiting"):
            self.cut_off(f"its {SECONDS} seconds ran out during {self.call}")
        elif run.exceeded:
            self.cut_off(f"there was too much {run.exceeded} by the time of {self.call}")


class CostObserver(Observer):
    """Follows a cheapest-first search.

    That tests for the goal whenever it takes a place, and asks for an estimate whenever
    one joins, so those two calls show the order of its queue.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.latest: dict[Place, int] = {}  # Each place's offer.
        self.served = NO_ENTRY
        self.offered: float = 0  # What the last move would bring the cost to.
        self.prices: list[float] = []  # Of this turn's moves.

    def search(self) -> None:
        loop = unwrap(search.cheapest_first)  # Its own checks would repeat ours.
        loop(self.problem.starts, self.ask, self.take, cost=self.price, estimate=self.offer)

    def take(self, place: Place) -> bool:
        answers = self.answers
        self.served, self.prices = self.latest[place], []
        answers.taken.append(self.served)
        self.has_begun = True
        if len(answers.taken) <= ANSWERS_KEPT:
            answers.first_prices.append(self.prices)
        if len(answers.offers.places) > OFFER_LIMIT:
            raise self.cut_off(f"places have joined its queue more than {OFFER_LIMIT:,} times")
        return self.problem.goal is not None and self.is_goal(place)

    def price(self, place: Place, neighbor: Place) -> float:
        self.last_call = "cost", place, neighbor
        price: Any = self.problem.cost(place, neighbor) if self.problem.cost else 1
        if type(price) is not int or price < 0:  # Most prices need no closer look.
            price = self.amount(price)
        self.prices.append(price)
        self.offered = self.answers.offers.spent[self.served] + price
        return self.prices[-1]

    def offer(self, place: Place) -> float:
        estimate: float = 0
        if self.problem.estimate:
            self.last_call = "estimate", place
            estimate = self.amount(self.problem.estimate(place))
        offers = self.answers.offers
        offers.replaces.append(self.latest.get(place, NO_ENTRY))
        self.latest[place] = len(offers.places)
        offers.places.append(place)
        offers.parents.append(self.served)
        offers.spent.append(self.offered)
        offers.estimates.append(estimate)
        return estimate

    def amount(self, given: Any) -> Any:
        amount = plain_amount(given)
        if fault := amount_fault(amount):
            raise self.fault(f"{self.call} {fault}")
        return amount


def answers_of(problem: Problem) -> Answers:
    """Search once, under the guard, so that the recording need run none of their code."""
    observer = (CostObserver if problem.has_costs else Observer)(problem)
    observer.note_ending(run_guarded(observer.run, SECONDS))
    if not observer.has_begun:  # Then there is nothing to draw.
        raise GridError(observer.answers.stopped.removesuffix("."))
    return observer.answers


def answer_fault(given: Any) -> str:
    """Why this is no collection of places, as the rest of a sentence; "" if it is one."""
    if given is ...:
        return 'still has a gap. Replace its "..." and run its cell again.'
    if given is None:
        return "returned None. It should return a list of places, which is [] if there are none."
    if isinstance(given, str) or not isinstance(given, Iterable):
        return f"returned {brief(given)}. It should return a list of places, even of just one."
    return ""
