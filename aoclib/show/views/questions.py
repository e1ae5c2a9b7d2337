"""Questions about the next step, with every answer explained in advance."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from aoclib import day04, day10
from aoclib.common.require import place_fault
from aoclib.common.wording import brief, listed
from aoclib.grid import Cell
from aoclib.record.costs import CostLog, written_amount
from aoclib.record.finds import word_at
from aoclib.record.observing import Answers
from aoclib.record.rays import Ray, letter_at
from aoclib.record.searches import SearchStep
from aoclib.search import Place
from aoclib.show.marks import Mark, layers_of
from aoclib.show.timeline import Choice, Question, Timeline

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COMPASS = ["north", "east", "south", "west"]
LONGEST_LISTED = 4  # Queues to choose between are no longer than this.
MOST_CHOICES = 9  # Each has a digit for its key.


def with_none(choices: list[Choice]) -> tuple[Choice, ...]:
    is_right = not any(choice.right for choice in choices)
    return *choices, Choice("none of them", is_right, "", alone=True)


def with_answer(timeline: Timeline, step: int, picks: Sequence[int]) -> Timeline:
    """For a still: the question at `step`, marked as the player marks it."""
    if step not in timeline.questions:
        return timeline
    question, marks, choices = timeline.questions[step], [], []
    for index, choice in enumerate(question.choices):
        sign = ""
        if choice.right or index in picks:
            sign, kind = ("✓", "picked-right") if choice.right else ("✗", "picked-wrong")
            if choice.span:
                marks.append(Mark(kind, *choice.span))
        choices.append(choice._replace(label=f"{sign} {choice.label} {choice.why}".strip()))
    questions = {step: question._replace(choices=tuple(choices))}
    return replace(timeline, layers=[*timeline.layers, *layers_of(marks)], questions=questions)


def ray_question(grid: day04.Grid, rays: Sequence[Ray], word: str) -> Question:
    row, col = rays[0].current

    def choice(ray: Ray) -> Choice:
        _, second, *rest = word_at(row, col, *ray.direction, len(word)).cells
        # The second cell may lie in the margin, so that even a ray that leaves can be clicked.
        cells = [second] + [cell for cell in rest if not place_fault(cell, grid)]
        read = "".join(letter_at(grid, cell) for cell in ray.read)
        why = {"match": f"spells {word}", "off": "leaves the grid", "mismatch": f"begins {read}"}
        name = day04.DIRECTIONS[ray.direction]
        return Choice(name, ray.outcome == "match", why[ray.outcome], tuple(cells))

    prompt = f"Which rays from {(row, col)} spell {word}? Pick all that do."
    choices = with_none([choice(ray) for ray in rays])
    return Question(prompt, choices, several=True, elsewhere="That cell is on no ray.")


def search_question(
    grid: day10.Grid, now: SearchStep, following: SearchStep, container: str, turn: int
) -> Question:
    """The question at one step of a Day 10 search. The kinds take turns, but repeats come first."""
    place = now.front[0]
    if following.visits > 1:
        return taken_again(grid, place, following, container)
    adds_a_copy = any(following.waiting[cell] > 1 for cell in following.added)
    if has_order(now, following) and (turn % 2 or adds_a_copy):
        return order_afterwards(now, following, container, "uphill of it")
    return who_joins(grid, place, following, container)


def has_order(now: SearchStep, following: SearchStep) -> bool:
    """Is there something to ask about the order in which places will wait?"""
    return now.length > 1 and bool(following.added) and following.length <= LONGEST_LISTED


def taken_again(grid: day10.Grid, place: Cell, step: SearchStep, container: str) -> Question:
    is_summit = day10.height_at(grid, place) == 9
    again = "found goes up again" if is_summit else "its uphill neighbours, if any, join again"
    reason = "It is in seen." if step.skipped else "No: memory is off, so seen is empty."
    choices = (
        Choice("It is skipped", step.skipped, reason),
        Choice(f"It is used: {again}", not step.skipped, ""),
        Choice("The search stops", False, f"No: only an empty {container} stops it."),
    )
    return Question(f"{place} comes off next, and not for the first time. What happens?", choices)


def order_afterwards(now: SearchStep, step: SearchStep, container: str, relation: str) -> Question:
    place, rest, new = brief(now.front[0]), now.front[1:], step.added
    if container == "queue":
        first, end = "front", "back"
        nothing_taken, at_the_wrong_end = (*now.front, *new), (*new, *rest)
    else:
        first, end = "top", "top"
        nothing_taken, at_the_wrong_end = (*new[::-1], *now.front), (*rest, *new[::-1])
    without_copies = tuple(dict.fromkeys(step.front))
    # A wrong order may happen to be the right one, which comes last and so replaces it.
    orders = {
        nothing_taken: f"No: {place} has left.",
        without_copies: "No: a place joins even if it is already waiting.",
        at_the_wrong_end: f"No: places join at the {end}.",
        step.front: "",
    }
    # Sorted, so that the order of the buttons does not give the answer away.
    choices = sorted(
        Choice(" ".join(map(brief, order)), order == step.front, why)
        for order, why in orders.items()
    )
    joiners = f"{listed(map(brief, new))} {'is' if len(new) == 1 else 'are'} {relation}"
    prompt = (
        f"{place} comes off next, and {joiners}. What is in the {container} then, {first} first?"
    )
    return Question(prompt, tuple(choices))


def who_joins(grid: day10.Grid, place: Cell, step: SearchStep, container: str) -> Question:
    def why(cell: Cell) -> str:
        if not day10.in_grid(grid, cell):
            return "is off the map"
        if day10.height_at(grid, cell) == day10.IMPASSABLE:
            return "is impassable"
        rise = day10.height_at(grid, cell) - day10.height_at(grid, place)
        if not rise:
            return "is level"
        return f"is {NUMBERS[abs(rise)]} {'higher' if rise > 0 else 'lower'}"

    sides = zip(COMPASS, day10.cardinal_neighbors(place), strict=True)
    choices = [Choice(f"{side} {c}", c in step.added, why(c), (c,)) for side, c in sides]
    prompt = (
        f"{place} comes off next. Which of its neighbours join the {container}? Pick all that do."
    )
    elsewhere = "That cell is no neighbour."
    return Question(prompt, with_none(choices), several=True, elsewhere=elsewhere)


def exploring_questions(
    steps: Sequence[SearchStep], answers: Sequence[list[Place]], on_a_grid: bool
) -> dict[int, Question]:
    """The questions for any puzzle. Each names the neighbours, as the rules may be unknown."""
    questions = {}
    for turn, (now, step) in enumerate(pairwise(steps[: len(answers) + 1])):
        neighbors = list(dict.fromkeys(answers[turn]))[:MOST_CHOICES]
        if neighbors and turn % 2 and has_order(now, step):
            questions[turn] = order_afterwards(now, step, "queue", "new, and next to it")
        elif neighbors:
            questions[turn] = who_is_new(neighbors, now, step, on_a_grid)
    return questions


def who_is_new(
    neighbors: list[Place], now: SearchStep, step: SearchStep, on_a_grid: bool
) -> Question:
    choices = []
    for place in neighbors:
        why = "is in the queue already" if place in step.waiting else "was visited before"
        cells = (place,) if on_a_grid else ()
        is_new = place in step.added
        choices.append(Choice(brief(place), is_new, "is new" if is_new else why, cells))
    prompt = (
        f"{brief(now.front[0])} comes off next. "
        "Which of these neighbours join the queue? Pick all that do."
    )
    return Question(prompt, with_none(choices), several=True)


def cost_questions(log: CostLog, answers: Answers, on_a_grid: bool) -> dict[int, Question]:
    """The questions for a search with costs: which neighbours get a first or a lower cost?"""
    questions, spent = {}, dict.fromkeys(log.added(0), 0)
    finished = answers.first_answers[: len(log.taken) - 2]
    for turn, neighbors in enumerate(finished):
        entry, joining = log.taken[turn + 1], log.added(turn + 1)
        prices: dict[Place, float] = {}
        for place, price in zip(neighbors, answers.first_prices[turn], strict=True):
            prices[place] = min(price, prices.get(place, price))  # It may be listed twice.
        choices = []
        for place, price in list(prices.items())[:MOST_CHOICES]:
            label = f"{brief(place)}, for {written_amount(price)} more"
            before = f"had {written_amount(spent[place])}" if place in spent else "is new"
            why = f"makes {written_amount(log.spent[entry] + price)}, and it {before}"
            choices.append(Choice(label, place in joining, why, (place,) if on_a_grid else ()))
        prompt = (
            f"{brief(log.places[entry])} comes off next, at {log.written_distances[entry]}. "
            "Which of these neighbours get a first cost, or a lower one? Pick all that do."
        )
        if choices:
            questions[turn] = Question(prompt, with_none(choices), several=True)
        spent.update(zip(joining, log.spent[log.first_to_join[turn + 1] :], strict=False))
    return questions
