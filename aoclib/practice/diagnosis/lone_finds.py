"""Try one word, cross or trail alone in a grid: each way round, in the middle and at each edge.

With nothing else to count, the answer says just what became of it.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from aoclib import day04
from aoclib.common.wording import listed
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES, Pattern
from aoclib.grid import Cell
from aoclib.practice.diagnosis.findings import Description
from aoclib.practice.examination import Examiner
from aoclib.practice.exercises import samples
from aoclib.practice.trials import Trial, failed
from aoclib.record.finds import CROSSES, WORDS, Counted, word_at

SIDE = 14
MIDDLE = "the middle"
EDGES = "the first row", "the last row", "the first column", "the last column"
TOP, BOTTOM, LEFT, RIGHT = EDGES
CORNERS = {
    "MMSS": "at the top",
    "SMMS": "on the right",
    "SSMM": "at the bottom",
    "MSSM": "on the left",
}
COMPASS = dict(zip(STRAIGHT_MOVES, ["north", "east", "south", "west"], strict=True))


def straight(symbols: str, move: Cell) -> Pattern:
    return dict(zip(word_at(0, 0, *move, len(symbols)).cells, symbols, strict=True))


def patterns_for(counted: Counted) -> tuple[str, str, dict[str, Pattern]]:
    """A find's noun, a phrase such as "going", and its pattern for each way round."""
    if counted is WORDS:
        return "a word", "going", {way: straight("XMAS", m) for m, way in day04.DIRECTIONS.items()}
    if counted is CROSSES:
        tips = {way: dict(zip(DIAGONAL_MOVES, ends, strict=True)) for ends, way in CORNERS.items()}
        return "a cross", "with its Ms", {way: {(0, 0): "A", **tips[way]} for way in tips}
    return "a trail", "going", {way: straight("0123456789", m) for m, way in COMPASS.items()}


def shift(numbers: list[int], to_first: bool, to_last: bool) -> int:
    """What to add to some row or column numbers, to put them at one edge or else in the middle."""
    least, most = -min(numbers, default=0), SIDE - 1 - max(numbers, default=0)
    if to_first:
        return least
    return most if to_last else (least + most) // 2


def alone(counted: Counted, pattern: Pattern, place: str) -> Any:
    """A grid like a real input, with nothing in it to count but `pattern`."""
    down = shift([row for row, _ in pattern], place == TOP, place == BOTTOM)
    across = shift([col for _, col in pattern], place == LEFT, place == RIGHT)
    rows = [["."] * SIDE for _ in range(SIDE)]
    for (row, col), symbol in pattern.items():
        rows[row + down][col + across] = symbol
    return samples.without_dots(counted.puzzle, rows)


def fate_of(trial: Trial) -> str:
    return {0: "missed", 2: "counted twice"}.get(trial.got, f"counted {trial.got} times")


def lone_description(examiner: Examiner, counted: Counted) -> tuple[Description, Trial] | None:
    """What became of the lone finds that went wrong, with one of their trials."""
    noun, link, patterns = patterns_for(counted)

    def which(ways: Collection[str]) -> str:
        return noun if len(ways) == len(patterns) else f"{noun} {link} {listed(ways, 'or')}"

    def wrong_at(place: str) -> dict[str, Trial] | None:
        trials = examiner.on_grids(
            [alone(counted, pattern, place) for pattern in patterns.values()]
        )
        if len(trials) < len(patterns) or any(type(t.got) is not int or t.got < 0 for t in trials):
            return None
        return {way: trial for way, trial in zip(patterns, trials, strict=True) if trial.failed}

    if failed(examiner.on_grids([alone(counted, {}, MIDDLE)])):
        return None  # It counts what is not there, so its answers would say nothing.
    wrong = wrong_at(MIDDLE)
    if wrong is None or len(wrong) == len(patterns):
        return None
    if wrong:
        ways = defaultdict(list)
        for way, trial in wrong.items():
            ways[fate_of(trial)].append(way)
        told = [f"{which(ways[fate])} was {fate}" for fate in ways]
        hint = "Write out each way round that your code tries."
        return Description(f"alone in a grid, {listed(told)}", hint), next(iter(wrong.values()))

    edges: dict[str, list[str]] = defaultdict(list)
    trials: list[Trial] = []
    for edge in EDGES:
        lost = {w: t for w, t in (wrong_at(edge) or {}).items() if t.got == 0}
        if lost:
            edges[which(lost)].append(edge)
            trials += lost.values()
    if not edges:
        return None
    told = [f"{some} was missed when it touched {listed(edges[some], 'or')}" for some in edges]
    hint = "Follow your code at that edge. Where do its ranges and its bounds checks stop?"
    return Description(f"alone in a grid, {'; '.join(told[:2])}", hint), trials[0]
