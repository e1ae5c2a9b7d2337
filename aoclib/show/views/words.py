"""Day 4's matches: all at once, then one by one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from aoclib import day04
from aoclib.grid import Cell, capitals
from aoclib.record.wording import count
from aoclib.show.scene import Board, Mark, Reel, Scene, Shelf, Window
from aoclib.show.views.shelves import cell_chip, shelf
from aoclib.show.views.view import View

ONE_BY_ONE = 6000
ANY_DIRECTION = (0, 0)  # Not None, which a dropdown shows as a blank.


class WordStep(NamedTuple):
    current: Cell | None  # Where the word starts; None on the step that shows them all.
    matches: tuple[day04.Match, ...]
    sentence: str


def word_mark(match: day04.Match, length: int = 4, kind: str = "word") -> Mark:
    row, col, d_row, d_col = match
    return Mark(kind, (row, col), (row + (length - 1) * d_row, col + (length - 1) * d_col))


def touches(match: day04.Match, length: int, window: Window) -> bool:
    row, col, d_row, d_col = match
    return any(window.holds((row + k * d_row, col + k * d_col)) for k in range(length))


def shelf_of(matches: list[day04.Match], direction: Cell, now: day04.Match | None) -> Shelf:
    chips = [
        cell_chip(m[:2], "front" if m == now else "plain") for m in matches if m[2:] == direction
    ]
    return shelf(f"{day04.DIRECTIONS[direction]:<10}", chips, len(chips), room=5)


@dataclass(frozen=True)
class Words(View):
    grid: day04.Grid
    word: str = "XMAS"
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

    def reels(self) -> list[Reel]:
        board, word = Board(self.grid), capitals(self.word.strip())
        everything = day04.find_words(self.grid, word)
        matches = [match for match in everything if self.direction in (ANY_DIRECTION, match[2:])]
        if self.through:
            matches = [m for m in matches if touches(m, len(word), Window(*self.through, 1, 1))]

        def marks(kind: str, some: Iterable[day04.Match]) -> list[Mark]:
            return [word_mark(match, len(word), kind) for match in some]

        # Where each direction's words start. A large grid has the overview here instead.
        shelves = (
            {} if board.is_large else {d: shelf_of(matches, d, None) for d in day04.DIRECTIONS}
        )

        def shelves_at(now: day04.Match) -> list[Shelf]:
            return [shelf_of(matches, d, now) if d == now[2:] else s for d, s in shelves.items()]

        window = board.window(self.centre)
        chosen = [Mark("asked", self.through)] if self.through else []
        in_window = marks("word", (match for match in matches if touches(match, len(word), window)))
        counters = {"matches": f"{len(matches):,}", "in the whole grid": f"{len(everything):,}"}
        if self.direction == ANY_DIRECTION and not self.through:
            del counters["in the whole grid"]
        steps = [WordStep(None, tuple(matches), self.summary(word, len(matches), board))]
        scenes = [
            Scene(
                steps[0].sentence,
                window,
                in_window + chosen,
                counters=counters,
                shelves=[*shelves.values()],
            )
        ]
        for number, match in enumerate(matches[:ONE_BY_ONE], start=1):
            mark = word_mark(match, len(word))
            heading = f" and runs {day04.DIRECTIONS[match[2:]]}" if len(word) > 1 else ""
            sentence = f"Match {number:,} of {len(matches):,} starts at {mark.cell}{heading}."
            window = board.following(window, mark.cell, mark.to or mark.cell)
            steps.append(WordStep(mark.cell, (match,), sentence))
            scenes.append(
                Scene(
                    sentence, window, [mark, *chosen], counters=counters, shelves=shelves_at(match)
                )
            )
        reel = Reel(
            title=f"Where is {word}?",
            board=board,
            scenes=scenes,
            steps=steps,
            legend={"word": "a match, ringed where it starts"}
            | ({"asked": "your cell"} if chosen else {}),
            backdrop=[] if board.is_large else marks("faint", matches),
            overview=marks("thread", matches) if board.is_large else [],
            work=count(len(matches), "match", "matches"),
            result=matches,
        )
        return [reel]

    def summary(self, word: str, total: int, board: Board) -> str:
        heading = day04.DIRECTIONS.get(self.direction)
        filters = f" going {heading}" if heading else ""
        filters += f" through {self.through}" if self.through else ""
        if not total:
            return f"{word} does not appear{filters or ' in this grid'}."
        part = " The frame on the overview is the part shown large." if board.is_large else ""
        each = "each match" if total <= ONE_BY_ONE else f"the first {ONE_BY_ONE:,}"
        return f"{word} appears {count(total, 'time')}{filters}.{part} Step forward to see {each}."
