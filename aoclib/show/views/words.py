"""Day 4's matches: all at once, then one by one."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from aoclib import day04
from aoclib.common.puzzles import WORD_SEARCH
from aoclib.common.wording import count, listed
from aoclib.grid import Cell, capitals
from aoclib.record.columns import NEVER, Array, Coded, coded, plain
from aoclib.record.finds import Find, matches_of, word_at
from aoclib.show.board import SMALL, Board
from aoclib.show.draw.palette import HUES
from aoclib.show.marks import Layer, Mark, layer
from aoclib.show.timeline import Chip, Shelf, Timeline
from aoclib.show.views.shelves import place_chip
from aoclib.show.views.view import View

ONE_BY_ONE = 6000
ANY_DIRECTION = (0, 0)  # Not None, which a dropdown shows as a blank.
CHIPS = 3
LEGEND = {"word": "a match, ringed where it starts", "faint": "another match", "asked": "your cell"}


class WordStep(NamedTuple):
    current: Cell | None  # Where the word starts; None on a step that shows all, or none.
    matches: tuple[day04.Match, ...]
    sentence: str


def word_mark(match: day04.Match, length: int = 4, kind: str = "word") -> Mark:
    row, col, d_row, d_col = match
    return Mark(kind, (row, col), (row + (length - 1) * d_row, col + (length - 1) * d_col))


def words_in(typed: str) -> list[str]:
    """The different words in a text with commas, in capitals."""
    words = [capitals(word.strip()) for word in typed.split(",") if word.strip()]
    return list(dict.fromkeys(words)) or [""]  # The solver says that this is empty.


def going(direction: Cell, matches: Iterable[day04.Match], word: str) -> list[day04.Match]:
    """The matches that can be read in `direction`. A palindrome is listed from one end only."""
    if direction == ANY_DIRECTION:
        return list(matches)
    found = []
    for match in matches:
        if match[2:] == direction or len(word) == 1:
            found.append((*match[:2], *direction))
        elif word == word[::-1] and match[2:] == (-direction[0], -direction[1]):
            found.append((*word_at(*match, len(word)).end, *direction))
    return sorted(found)


def direction_shelves(matches: list[day04.Match], steps: list[WordStep]) -> list[Coded[Shelf]]:
    shelves = []
    for direction in day04.DIRECTIONS:
        some = [match for match in matches if match[2:] == direction]
        shelves.append(coded(starts_shelf(direction, some, step) for step in steps))
    return shelves


def starts_shelf(direction: Cell, some: Sequence[day04.Match], step: WordStep) -> Shelf:
    """Where one direction's words start, with the current one among those that are shown."""
    matches = some if step.matches else []  # A step that asks tells nothing.
    now = step.matches[0] if step.current else None
    is_here = now is not None and now[2:] == direction
    first = bisect_left(matches, now) // CHIPS * CHIPS if now and is_here else 0
    shown = matches[first : first + CHIPS]
    chips = [place_chip(match[:2], "chosen" if match == now else "plain") for match in shown]
    rest = [Chip(f"of {len(matches):,}", "gap")] if len(matches) > len(shown) else []
    return Shelf(f"{day04.DIRECTIONS[direction]:<10}", (*chips, *rest))


@dataclass(frozen=True)
class Words(View):
    grid: day04.Grid
    word: str = "XMAS"
    ask: bool = False
    direction: Cell = ANY_DIRECTION
    through: Cell | None = None

    @property
    def tip(self) -> str:
        return "Click a cell for the words through it, and again for all words."

    def clicked(self, cell: Cell) -> View:
        return replace(self, through=None if cell == self.through else cell)

    def opening_step(self, length: int) -> int:
        return int(self.ask)

    def timelines(self) -> list[Timeline]:
        board, words = Board(self.grid), words_in(self.word)
        by_word = {word: self.matches_of(word) for word in words}
        found = [(match, word) for word in words for match in by_word[word]]
        matches = [match for match, _ in found]
        steps = self.steps(words, found)
        finds = [word_at(*match, len(word)) for match, word in found]
        # One word is coloured by its direction, and several take the hues in turn.
        hues = dict(zip(words, cycle(HUES), strict=False)) if len(words) > 1 else {}
        colours = coded(hues.get(word, "") for _, word in found)
        in_a_match = board.among(cell for find in finds for cell in find.cells)
        middles = [find.cells[len(find.cells) // 2] for find in finds[:ONE_BY_ONE]]
        first_focus = self.through or next(iter(middles), (0, 0))
        board.magnified = min(max(11, *(len(word) + 2 for word in words)), SMALL)
        timeline = Timeline(
            title=f"Where {'is' if len(words) == 1 else 'are'} {listed(words)}?",
            board=board,
            layers=self.layers(board, finds, colours, in_a_match),
            letters_until=np.where(in_a_match, NEVER, int(self.ask)),
            sentences=plain(step.sentence for step in steps),
            counters=self.counters(by_word, len(steps)),
            shelves=[] if board.is_large else direction_shelves(sorted(matches), steps),
            focus=[*[(0, 0)] * self.ask, first_focus, *middles],
            steps=steps,
            legend=LEGEND,
            rules=[WORD_SEARCH.rules],
            work=count(len(matches), "match", "matches"),
            result=matches,
        )
        return [timeline]

    def matches_of(self, word: str) -> list[day04.Match]:
        matches = going(self.direction, matches_of(tuple(self.grid), word), word)
        if self.through:
            return [m for m in matches if self.through in word_at(*m, len(word)).cells]
        return matches

    def layers(
        self, board: Board, finds: list[Find], colours: Coded[str], in_a_match: Array
    ) -> list[Layer]:
        starts, ends = np.array([f.start for f in finds]), np.array([f.end for f in finds])
        all_at_once = int(self.ask)
        alone = all_at_once + 1 + np.arange(len(starts))
        return [
            board.letters("faded", ~in_a_match, since=all_at_once),
            layer("word", starts, ends, colours=colours, since=all_at_once, until=all_at_once + 1),
            layer("word", starts, ends, colours=colours, since=alone, until=alone + 1),
            layer("faint", starts, ends, since=all_at_once + 1 if len(starts) > 1 else NEVER),
            layer("matched", board.cells[in_a_match], colours="far-4", since=all_at_once + 1),
            layer("asked", [self.through] if self.through else []),
        ]

    def steps(self, words: list[str], found: list[tuple[day04.Match, str]]) -> list[WordStep]:
        question = f"How many times can you find {listed(words)}? Count, then step forward to see."
        steps = [WordStep(None, (), question)] if self.ask else []
        matches = tuple(match for match, _ in found)
        steps.append(WordStep(None, matches, self.summary(words, len(found))))
        for number, (match, word) in enumerate(found[:ONE_BY_ONE], start=1):
            heading = f" and runs {day04.DIRECTIONS[match[2:]]}" if len(word) > 1 else ""
            which = f"Match {number:,} of {len(found):,}" + (f", {word}," if len(words) > 1 else "")
            steps.append(WordStep(match[:2], (match,), f"{which} starts at {match[:2]}{heading}."))
        return steps

    def summary(self, words: list[str], total: int) -> str:
        heading = day04.DIRECTIONS.get(self.direction)
        filters = f" going {heading}" if heading else ""
        filters += f" through {self.through}" if self.through else ""
        is_one, names = len(words) == 1, listed(words)
        if not total:
            return f"{names} {'does' if is_one else 'do'} not appear{filters or ' in this grid'}."
        verb = "appears" if is_one else "appear"
        times = count(total, "time") + ("" if is_one else " in all")
        each = "each match" if total <= ONE_BY_ONE else f"the first {ONE_BY_ONE:,}"
        return f"{names} {verb} {times}{filters}. Step forward to see {each}."

    def counters(self, by_word: dict[str, list[day04.Match]], length: int) -> dict[str, Any]:
        numbers = {"matches": sum(map(len, by_word.values()))}
        if len(by_word) > 1:
            numbers |= {word: len(matches) for word, matches in by_word.items()}
        if self.direction != ANY_DIRECTION or self.through:
            everywhere = (matches_of(tuple(self.grid), word) for word in by_word)
            numbers["in the whole grid"] = sum(map(len, everywhere))
        return {
            name: ["?"] * self.ask + [f"{number:,}"] * (length - self.ask)
            for name, number in numbers.items()
        }
