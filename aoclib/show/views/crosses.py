"""Day 4's cross test at work, A by A."""

from dataclasses import dataclass

import numpy as np

from aoclib import day04
from aoclib.common.wording import count
from aoclib.record.columns import Texts, coded
from aoclib.record.rays import Bookend, Cross, record_crosses
from aoclib.record.tracing import source_of
from aoclib.show.board import Board
from aoclib.show.marks import Mark, layer, layers_of
from aoclib.show.timeline import Code, Timeline
from aoclib.show.views.view import View

RULES = "A cross is an A whose two diagonals both spell MAS, forwards or backwards."
LEGEND = {
    "current": "the A",
    "match": "MAS either way",
    "mismatch": "not MAS",
    "leaves": "leaves the grid",
    "centre": "a cross's centre",
}


@dataclass(frozen=True)
class Crosses(View):
    grid: day04.Grid

    def timelines(self) -> list[Timeline]:
        board = Board(self.grid, margin=1)
        crosses = list(record_crosses(self.grid, board.area.cells()))
        last, centres = len(crosses), [cross.current for cross in crosses]
        is_found = np.array([cross.outcome == "match" for cross in crosses], bool)
        found = np.flatnonzero(is_found)
        work = f"{count(last, 'A')} tried"
        closing = f"In the grid: {work}, {count(len(found), 'cross', 'crosses')} found."
        if not crosses:
            closing = "There is no A in the grid, so there is no cross."
        marks = [m.at(k) for k, cross in enumerate(crosses) for m in diagonal_marks(cross, board)]
        turns, source = np.arange(last), source_of(day04.check_mas.__code__)
        timeline = Timeline(
            title="Looking for crosses, A by A",
            board=board,
            layers=[
                *layers_of(marks),
                layer("current", centres, since=turns, until=turns + 1),
                layer("centre", centres, since=turns + 1).only(found),
                layer("cross", centres, since=last).only(found),
            ],
            sentences=sentences_of(crosses, closing),
            counters={
                "tried": [*(turns + 1), last],
                "crosses": [*is_found.cumsum(), len(found)],
            },
            code=coded([*(Code(source, cross.lines) for cross in crosses), Code(source)]),
            focus=[*centres, (0, 0)],
            steps=[*crosses, Bookend(None, closing)],
            legend=LEGEND,
            rules=[RULES],
            work=work,
            result=len(found),
            poster=int(found[0]) if len(found) else 0,
        )
        return [timeline]


def sentences_of(crosses: list[Cross], closing: str) -> Texts:
    """The sentences as templates, since thousands differ only in the place of the A."""
    templates = [cross.sentence.replace(str(cross.current), "({row}, {col})") for cross in crosses]
    places = [cross.current for cross in crosses] + [(0, 0)]  # The closing one uses no place.
    rows, cols = np.transpose(places)
    return Texts(coded([*templates, closing]), {"row": rows, "col": cols})


def diagonal_marks(cross: Cross, board: Board) -> list[Mark]:
    if cross.outcome == "off":
        row, col = cross.current
        corners = (row - 1, col - 1), (row + 1, col + 1), (row - 1, col + 1), (row + 1, col - 1)
        return [Mark("leaves", cross.current, c) for c in corners if not board.area.holds(c)]
    return [
        Mark("match" if diagonal.spells_mas else "mismatch", *diagonal.ends)
        for diagonal in cross.diagonals
    ]
