"""Day 4's cross test at work, A by A."""

from dataclasses import dataclass, replace

from aoclib import day04
from aoclib.record.rays import Bookend, Cross, record_crosses
from aoclib.record.tracing import source_of
from aoclib.show.scene import Board, Mark, Reel, Scene, in_use
from aoclib.show.views.view import Windowed, where
from aoclib.wording import count

RULES = "A cross is an A whose two diagonals both spell MAS, forwards or backwards."
LEGEND = {
    "current": "the A",
    "match": "MAS either way",
    "mismatch": "not MAS",
    "leaves": "leaves the grid",
    "centre": "a cross's centre",
}


@dataclass(frozen=True)
class Crosses(Windowed):
    def reels(self) -> list[Reel]:
        board, area, window = self.frame(reach=1)
        crosses = list(record_crosses(self.grid, area.cells()))
        found = [cross.current for cross in crosses if cross.outcome == "match"]
        work = f"{count(len(crosses), 'A')} tried"
        closing = f"In {where(board, area)}: {work}, {count(len(found), 'cross', 'crosses')} found."
        if not crosses:
            closing = f"There is no A in {where(board, area)}, so there is no cross."
        last = Scene(
            closing,
            window,
            [Mark(kind, cell) for kind in ("cross", "centre") for cell in found],
            counters={"tried": len(crosses), "crosses": len(found)},
            source=source_of(day04.check_mas.__code__),
        )
        scenes = [*cross_scenes(last, crosses, board), last]
        reel = Reel(
            title="Looking for crosses, A by A",
            board=board,
            scenes=scenes,
            steps=[*crosses, Bookend(None, closing)],
            legend=in_use(LEGEND, scenes),
            rules=[RULES],
            overview=[Mark("dot", cell) for cell in day04.find_crosses(self.grid)],
            work=work,
            result=len(found),
            poster=next((k for k, cross in enumerate(crosses) if cross.outcome == "match"), 0),
        )
        return [reel]


def cross_scenes(model: Scene, crosses: list[Cross], board: Board) -> list[Scene]:
    found: list[Mark] = []
    scenes = []
    for tried, cross in enumerate(crosses, start=1):
        marks = [*found, *diagonal_marks(cross, board), Mark("current", cross.current)]
        if cross.outcome == "match":
            found.append(Mark("centre", cross.current))
        counters = {"tried": tried, "crosses": len(found)}
        scenes.append(
            replace(model, sentence=cross.sentence, marks=marks, counters=counters, lit=cross.lines)
        )
    return scenes


def diagonal_marks(cross: Cross, board: Board) -> list[Mark]:
    if cross.outcome == "off":
        row, col = cross.current
        corners = (row - 1, col - 1), (row + 1, col + 1), (row - 1, col + 1), (row + 1, col - 1)
        return [Mark("leaves", cross.current, c) for c in corners if not board.area.holds(c)]
    return [
        Mark("match" if diagonal.spells_mas else "mismatch", *diagonal.ends)
        for diagonal in cross.diagonals
    ]
