"""Day 4's matches: all at once, then one by one."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aoclib import day04
from aoclib.grid import Cell, capitals
from aoclib.puzzles import WORD_SEARCH
from aoclib.record.finds import matches_of, word_at
from aoclib.show.scene import WHOLE, WINDOW, Board, Chip, Mark, OnDemand, Reel, Scene, Shelf, Window
from aoclib.show.views.shelves import place_chip
from aoclib.show.views.view import View
from aoclib.wording import count

ONE_BY_ONE = 6000
ANY_DIRECTION = (0, 0)  # Not None, which a dropdown shows as a blank.
CHIPS = 3


class WordStep(NamedTuple):
    current: Cell | None  # Where the word starts; None on a step that shows all, or none.
    matches: tuple[day04.Match, ...]
    sentence: str


def word_mark(match: day04.Match, length: int = 4, kind: str = "word") -> Mark:
    row, col, d_row, d_col = match
    return Mark(kind, (row, col), (row + (length - 1) * d_row, col + (length - 1) * d_col))


def touches(match: day04.Match, length: int, window: Window) -> bool:
    is_near = window.grown(length).holds(match[:2])
    return is_near and any(window.holds(cell) for cell in word_at(*match, length).cells)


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


def window_for(board: Board, match: day04.Match, length: int) -> Window:
    """One of a few overlapping windows, so that steps share their drawing, that holds the word."""
    word, size = word_at(*match, length), window_size(length)
    if not board.is_large or length > size:
        return board.window(word.start, size)
    stride = size - length + 1
    rows, cols = zip(*word.cells, strict=True)
    top, left = min(rows) // stride * stride, min(cols) // stride * stride
    return board.window((top + size // 2, left + size // 2), size)


def window_size(length: int) -> int:
    return min(max(WINDOW, length + 3), WHOLE)


def starts_shelf(direction: Cell, matches: Sequence[day04.Match], now: day04.Match | None) -> Shelf:
    """Where one direction's words start, with the current one among those that are shown."""
    is_here = now is not None and now[2:] == direction
    first = bisect_left(matches, now) // CHIPS * CHIPS if now and is_here else 0
    shown = matches[first : first + CHIPS]
    chips = [place_chip(match[:2], "front" if match == now else "plain") for match in shown]
    rest = [Chip(f"of {len(matches):,}", "gap")] if len(matches) > len(shown) else []
    return Shelf(f"{day04.DIRECTIONS[direction]:<10}", (*chips, *rest))


@dataclass(frozen=True)
class Words(View):
    grid: day04.Grid
    word: str = "XMAS"
    ask: bool = False
    direction: Cell = ANY_DIRECTION
    through: Cell | None = None
    centre: Cell = (0, 0)

    @property
    def tip(self) -> str:
        return "Click a cell for the words through it, and again for all words."

    def clicked(self, cell: Cell) -> View:
        return replace(self, through=None if cell == self.through else cell, centre=self.near(cell))

    def near(self, cell: Cell) -> Cell:
        """A click made while stepping may lie outside the first scene's window."""
        return self.centre if Board(self.grid).window(self.centre).holds(cell) else cell

    def panned(self, cell: Cell) -> View:
        return replace(self, through=None, centre=cell)

    def opening_step(self, previous: int, scenes: int) -> int:
        return int(self.ask)

    def reels(self) -> list[Reel]:
        board, word = Board(self.grid), capitals(self.word.strip())
        everything = matches_of(tuple(self.grid), word)
        matches = going(self.direction, everything, word)
        if self.through:
            matches = [m for m in matches if touches(m, len(word), Window(*self.through, 1, 1))]
        steps = self.steps(word, matches, board)
        marks = [word_mark(m, len(word), "thread" if board.is_large else "faint") for m in matches]
        reel = Reel(
            title=f"Where is {word}?",
            board=board,
            scenes=self.scenes(steps, board, len(word), matches, len(everything)),
            steps=steps,
            legend=self.legend(len(matches), board),
            rules=[WORD_SEARCH.rules],
            skips=self.skip_to_window(matches, board, len(word)),
            backdrop=[] if board.is_large else marks,
            overview=marks if board.is_large else [],
            work=count(len(matches), "match", "matches"),
            result=matches,
        )
        return [reel]

    def legend(self, matches: int, board: Board) -> dict[str, str]:
        legend = {}
        if matches:
            legend["word"] = "a match, ringed where it starts"
        if matches > 1 and not board.is_large:
            legend["faint"] = "another match"
        if self.through:
            legend["asked"] = "your cell"
        return legend

    def skip_to_window(
        self, matches: list[day04.Match], board: Board, length: int
    ) -> dict[int, int]:
        """Once the window has been moved, stepping begins with the first match that is in it."""
        window = board.window(self.centre, window_size(length))
        if (window.top, window.left) == (0, 0):
            return {}
        summary = int(self.ask)
        for number, match in enumerate(matches[:ONE_BY_ONE], start=1):
            if window.holds(match[:2]):
                return {summary: summary + number}
        return {}

    def steps(self, word: str, matches: list[day04.Match], board: Board) -> list[WordStep]:
        question = f"How many times can you find {word}? Count, then step forward to see."
        steps = [WordStep(None, (), question)] if self.ask else []
        steps.append(WordStep(None, tuple(matches), self.summary(word, len(matches), board)))
        for number, match in enumerate(matches[:ONE_BY_ONE], start=1):
            heading = f" and runs {day04.DIRECTIONS[match[2:]]}" if len(word) > 1 else ""
            sentence = f"Match {number:,} of {len(matches):,} starts at {match[:2]}{heading}."
            steps.append(WordStep(match[:2], (match,), sentence))
        return steps

    def summary(self, word: str, total: int, board: Board) -> str:
        heading = day04.DIRECTIONS.get(self.direction)
        filters = f" going {heading}" if heading else ""
        filters += f" through {self.through}" if self.through else ""
        if not total:
            return f"{word} does not appear{filters or ' in this grid'}."
        part = " The frame on the overview is the part shown large." if board.is_large else ""
        each = "each match" if total <= ONE_BY_ONE else f"the first {ONE_BY_ONE:,}"
        return f"{word} appears {count(total, 'time')}{filters}.{part} Step forward to see {each}."

    def scenes(
        self,
        steps: list[WordStep],
        board: Board,
        length: int,
        matches: list[day04.Match],
        total: int,
    ) -> OnDemand:
        """A full-size grid has thousands of steps, so each scene is made when it is wanted."""
        counters = {"matches": f"{len(matches):,}"}
        if self.direction != ANY_DIRECTION or self.through:
            counters["in the whole grid"] = f"{total:,}"
        # A large grid has the overview in place of these.
        directions = [] if board.is_large else day04.DIRECTIONS
        starts = {d: [match for match in matches if match[2:] == d] for d in directions}

        def scene(number: int, step: WordStep) -> Scene:
            bare = self.ask and number == 0
            now = step.matches[0] if step.current else None
            if now:
                window = window_for(board, now, length)
            else:
                window = board.window(self.centre, window_size(length))
            marks = [word_mark(m, length) for m in step.matches if touches(m, length, window)]
            if self.through:
                marks.append(Mark("asked", self.through))
            return Scene(
                step.sentence,
                window,
                marks,
                counters={"matches": "?"} if bare else counters,
                shelves=[starts_shelf(d, [] if bare else some, now) for d, some in starts.items()],
                bare=bare,
            )

        return OnDemand(steps, scene)
