"""A sentence for each step of a search for paths."""

import numpy as np

from aoclib.common.require import is_a_test
from aoclib.common.wording import brief, count, listed
from aoclib.record.columns import NEVER, Array, Coded, Texts, filled, literal, plain
from aoclib.record.costs import CostLog, written_amount, written_amounts
from aoclib.record.searches import SearchLog
from aoclib.search import Place

MOST_NAMED = 4  # In a sentence. More new places than this are only counted.
# By the number of moves: 0, 1 and more.
SUBJECTS = [
    "{place} is a start.",
    "{place} was reached in 1 move.",
    "{place} was reached in {moves} moves.",
]
CHEAPEST = "{place} is the cheapest in the queue, at {spent}."
MOST_PROMISING = "{place} looks best: {spent} so far + {estimate} estimated = {priority}."
# For no place that is reached again, for one, for one that looks no cheaper, and for several.
BARGAINS = [
    "",
    " {again} is reached again more cheaply: for {offer}, not {dearer}.",
    " {again} is reached again, for too little less to show.",
    " {again} and {others} more are reached again more cheaply.",
]
SKIPPED = "{place} again. It is already in seen, so it is skipped."
READING_BACK = "Reading back: {place} was first reached from {previous}."
READING_BACK_BY_COST = "Reading back: the cheapest way found to {place} is from {previous}."


def narrated(
    log: SearchLog, path: list[int], goal: Place, are_cells: bool, stopped: str = ""
) -> Texts:
    """A sentence for each step of the log, and then for each move of the path read back."""
    read = path[:0:-1]  # The entries whose parent is looked up, from the goal backwards.
    entries = np.array([*log.taken.tolist(), *read]).clip(min=0)
    if are_cells:
        names = filled("({row}, {col})", row=log.cells[:, 0], col=log.cells[:, 1])
    else:
        names = plain(map(brief, log.places))
    if isinstance(log, CostLog):
        turns, reading_back = turns_by_cost(log, entries, names), READING_BACK_BY_COST
    else:
        turns, reading_back = turns_by_moves(log, entries, names), READING_BACK
    templates, codes = list(turns.templates.table), turns.templates.codes

    def say(template: str, steps: int | slice | list[int]) -> None:
        codes[steps] = len(templates)
        templates.append(template)

    say(literal(opening(log)), 0)
    if log.skipped:
        say(SKIPPED, list(log.skipped))
    say(literal(stopped or closing(log, goal, path)), len(log.taken) - 1)
    if read:
        say(reading_back, slice(len(log.taken), None))
        say(literal(f"Reading back has reached the start. {verdict(log, path)}"), -1)
    named = {**turns.named, "place": entries}
    if read:
        named["previous"] = log.parents[entries].clip(min=0)
    return Texts(Coded(templates, codes), turns.numbers, named, turns.names)


def turns_by_moves(log: SearchLog, entries: Array, names: Texts) -> Texts:
    """A sentence for each turn of a search without costs. `entries` has each step's entry."""
    joins, new = joiners(log, np.arange(len(log.places)), len(entries), MOST_NAMED)
    moves, endings = log.moves[entries], turn_endings(log.container, "One move on, ")
    templates = [f"{subject} {ending}" for subject in SUBJECTS for ending in endings]
    codes = moves.clip(max=len(SUBJECTS) - 1) * len(endings) + joins.clip(max=len(endings) - 1)
    named = {f"new{k}": column for k, column in enumerate(new)}
    return Texts(Coded(templates, codes), {"moves": moves, "joins": joins}, named, names)


def turns_by_cost(log: CostLog, entries: Array, names: Texts) -> Texts:
    joins, new = joiners(log, np.flatnonzero(~log.repeats), len(entries), MOST_NAMED)
    bargains, [again] = joiners(log, np.flatnonzero(log.repeats), len(entries), 1)
    columns = {
        "spent": log.spent[entries],
        "estimate": log.estimates[entries],
        "priority": log.priorities[entries],
        "offer": log.spent[again],
        "dearer": log.spent[log.replaces[again]],
    }
    # Amounts need not be whole, so they are written here, and named as places are.
    amounts = written_amounts(np.concatenate(list(columns.values())))
    named = dict(zip(columns, np.split(len(names) + amounts.codes, len(columns)), strict=True))
    named |= {"again": again} | {f"new{k}": column for k, column in enumerate(new)}

    subject = MOST_PROMISING if log.estimates.any() else CHEAPEST
    endings = turn_endings(log.container, "")
    templates = []
    for joining_now, ending in enumerate(endings):
        for bargain in BARGAINS:
            is_all_the_news = bargain and not joining_now
            templates.append(
                subject + bargain if is_all_the_news else f"{subject} {ending}{bargain}"
            )
    looks_cheaper = named["offer"] != named["dearer"]
    which_bargain = np.select([bargains == 0, bargains > 1, looks_cheaper], [0, 3, 1], default=2)
    codes = joins.clip(max=len(endings) - 1) * len(BARGAINS) + which_bargain
    numbers = {"joins": joins, "others": bargains - 1}
    return Texts(Coded(templates, codes), numbers, named, names.followed_by(amounts.table))


def joiners(log: SearchLog, among: Array, steps: int, most: int) -> tuple[Array, list[Array]]:
    """By step: how many of some entries join, and which is the first, the second and so on."""
    joined = log.joined[among]
    first = np.searchsorted(joined, np.arange(steps))
    entries = np.pad(among, (0, most))  # No sentence names those past the end.
    return np.bincount(joined, minlength=steps), [entries[first + k] for k in range(most)]


def turn_endings(container: str, lead: str) -> list[str]:
    """How a turn's sentence ends, by the number of places that join: 0, 1, 2 and so on."""
    endings = ["It has no new neighbour."]
    for number in range(1, MOST_NAMED + 1):
        new = [f"{{new{k}}}" for k in range(number)]
        endings.append(f"{lead}{joining(new, container)}.")
    return [*endings, f"{lead}{{joins}} new places join the {container}."]


def joining(names: list[str], container: str) -> str:
    """For example, "(0, 1) and (1, 0) join the queue"."""
    return f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the {container}"


def opening(log: SearchLog) -> str:
    if log.joins[0] == 1:
        start = brief(log.places[0])
        return f"The search begins with only the start, {start}, in the {log.container}."
    return f"The search begins with all {log.joins[0]:,} starts in the {log.container}."


def closing(log: SearchLog, goal: Place, path: list[int]) -> str:
    if path:
        arrival = f"{brief(log.places[path[-1]])} is {'a' if is_a_test(goal) else 'the'} goal"
        if len(path) == 1:
            return f"{arrival} already, so the path is 0 moves long."
        return f"{arrival}. Now we follow came_from backwards."
    empty = f"The {log.container} is empty"
    if goal is None:
        if isinstance(log, CostLog):
            dearest = log.spent[log.best_until == NEVER].max()
            furthest = f"the dearest at a cost of {written_amount(dearest)}"
        else:
            furthest = f"the furthest in {count(log.moves.max(), 'move')}"
        return f"{empty}. The search reached {count(len(set(log.places)), 'place')}, {furthest}."
    if is_a_test(goal):
        return f"{empty}, and goal(place) was not true of any place that the search reached."
    if shape_of(goal) not in map(shape_of, log.places):
        return (
            f"{empty} and the goal was never reached. No place even has the same shape as "
            f"{brief(goal)}: the search began at {brief(log.places[0])}."
        )
    reached = dict.fromkeys(log.places)
    seen = f" It reached only {listed(map(brief, reached))}." if len(reached) <= 6 else ""
    return f"{empty} and the goal was never reached: there is no path.{seen}"


def verdict(log: SearchLog, path: list[int]) -> str:
    length = f"The path is {count(len(path) - 1, 'move')} long"
    if not isinstance(log, CostLog):
        return f"{length}."
    total = log.spent[path[-1]]
    told = f"{length}, and costs {written_amount(total)}."
    for entry in path:
        if float(log.priorities[entry]) > float(total) * (1 + 1e-9):  # Rounding proves nothing.
            guess, rest = map(written_amount, (log.estimates[entry], total - log.spent[entry]))
            return (
                f"{told} There may be a cheaper one, since an estimate was too high: "
                f"{guess} at {brief(log.places[entry])}, from where this path costs {rest}."
            )
    return told


def shape_of(place: Place) -> str:
    if isinstance(place, str):
        return "text"
    parts = len(place) if isinstance(place, tuple) else 1
    return count(parts, "part")
