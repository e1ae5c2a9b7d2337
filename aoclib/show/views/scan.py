"""Day 4's searches at work: ray by ray, and A by A."""

from dataclasses import dataclass, replace
from itertools import groupby

from aoclib import day04
from aoclib.grid import capitals
from aoclib.record.rays import Bookend, Cross, Ray, record_crosses, record_rays
from aoclib.record.tracing import source_of
from aoclib.record.wording import count
from aoclib.show.scene import Board, Mark, Panning, Reel, Scene, Window
from aoclib.show.views.questions import ray_question
from aoclib.show.views.words import word_mark

# Recording every ray of a full-size grid takes seconds, so only this square is recorded.
RECORDED = 8


@dataclass(frozen=True)
class Windowed(Panning):
    def opening_step(self, previous: int, scenes: int) -> int:
        return 0  # Another part of the grid is another recording.

    def frame(self, reach: int) -> tuple[Board, Window, Window]:
        """The board, the part of it to record, and a window with room for `reach` around that."""
        board = Board(self.grid, margin=1)
        if not board.is_large:
            return board, board.area, board.extent
        area = board.area.part(self.centre, RECORDED, RECORDED)
        middle = area.top + area.rows // 2, area.left + area.cols // 2
        return board, area, board.window(middle, RECORDED + 2 * reach)


def where(board: Board, area: Window) -> str:
    if not board.is_large:
        return "the grid"
    top, left, rows, cols = area
    return f"rows {top} to {top + rows - 1}, columns {left} to {left + cols - 1}"


@dataclass(frozen=True)
class Scan(Windowed):
    word: str = "XMAS"
    quiz: bool = False

    def reels(self) -> list[Reel]:
        word = capitals(self.word.strip())
        board, area, window = self.frame(reach=3)
        rays = list(record_rays(self.grid, area.cells(), word))
        source = source_of(day04.check_direction.__code__)
        found: list[Mark] = []
        letters = 0
        opening = f"From each cell of {where(board, area)} in turn, a ray tries each direction."
        counters = {"rays": 0, "letters read": 0, "matches": 0}
        scenes = [Scene(opening, window, counters=counters, source=source)]
        for (row, col), group in groupby(rays, key=lambda ray: ray.current):
            fan = list(group)
            if self.quiz and self.grid[row][col] == word[0] and len(word) > 1:
                marks = [*scenes[-1].marks, Mark("asked", (row, col))]
                scenes[-1] = replace(scenes[-1], marks=marks, question=ray_question(fan, word))
            for ray in fan:
                letters += len(ray.read)
                marks = [*found, *ray_marks(ray, board)]
                if ray.outcome == "match":
                    found.append(word_mark((row, col, *ray.direction), len(word), "faint"))
                counters = {"rays": len(scenes), "letters read": letters, "matches": len(found)}
                scenes.append(Scene(ray.sentence, window, marks, counters, (), source, ray.lines))
        work = f"{count(len(rays), 'ray')} read {count(letters, 'letter')}"
        closing = (
            f"In {where(board, area)}, {work} and found {count(len(found), 'match', 'matches')}."
        )
        scenes.append(
            Scene(closing, window, [m._replace(kind="match") for m in found], counters, (), source)
        )
        legend = {
            "current": "start",
            "leaves": "leaves the grid",
            "mismatch": "fails",
            "wrong": "wrong letter",
            "match": "matches",
            "faint": "earlier match",
        }
        # A still says most at a question, or else at the ray that got furthest without matching.
        if self.quiz:
            merits = [int(scene.question is not None) for scene in scenes]
        else:
            merits = [0, *(0 if ray.outcome == "match" else len(ray.read) for ray in rays)]
        steps = [Bookend(None, opening), *rays, Bookend(None, closing)]
        everywhere = day04.find_words(self.grid, word) if board.is_large else []
        overview = [word_mark(match, len(word), "thread") for match in everywhere]
        title = f"Searching for {word}, ray by ray"
        poster = merits.index(max(merits))
        return [Reel(title, board, scenes, steps, legend, (), overview, work, len(found), poster)]


def ray_marks(ray: Ray, board: Board) -> list[Mark]:
    start = Mark("current", ray.current)
    if ray.outcome == "match":
        return [Mark("match", ray.current, ray.end), start]
    if ray.outcome == "mismatch":
        return [Mark("mismatch", ray.current, ray.end), start, Mark("wrong", ray.read[-1])]
    exit_cell = ray.current
    while board.area.holds(exit_cell):
        exit_cell = exit_cell[0] + ray.direction[0], exit_cell[1] + ray.direction[1]
    return [Mark("leaves", ray.current, exit_cell), start]


@dataclass(frozen=True)
class Crosses(Windowed):
    def reels(self) -> list[Reel]:
        board, area, window = self.frame(reach=1)
        crosses = list(record_crosses(self.grid, area.cells()))
        source = source_of(day04.check_mas.__code__)
        found: list[Mark] = []
        scenes = []
        for tried, cross in enumerate(crosses, start=1):
            marks = [*found, *cross_marks(cross, board)]
            if cross.outcome == "match":
                found.append(Mark("centre", cross.current))
            counters = {"tried": tried, "crosses": len(found)}
            scenes.append(Scene(cross.sentence, window, marks, counters, (), source, cross.lines))
        work = f"{count(len(crosses), 'A')} tried"
        closing = f"In {where(board, area)}: {work}, {count(len(found), 'cross', 'crosses')} found."
        if not crosses:
            closing = f"There is no A in {where(board, area)}, so there is no cross."
        marks = [*(mark._replace(kind="cross") for mark in found), *found]
        counters = {"tried": len(crosses), "crosses": len(found)}
        scenes.append(Scene(closing, window, marks, counters, (), source))
        legend = {
            "current": "the A",
            "match": "MAS either way",
            "mismatch": "not MAS",
            "leaves": "leaves the grid",
            "centre": "a cross's centre",
        }
        steps = [*crosses, Bookend(None, closing)]
        poster = next((k for k, cross in enumerate(crosses) if cross.outcome == "match"), 0)
        overview = [Mark("spot", cell) for cell in day04.find_crosses(self.grid)]
        title = "Looking for crosses, A by A"
        return [Reel(title, board, scenes, steps, legend, (), overview, work, len(found), poster)]


def cross_marks(cross: Cross, board: Board) -> list[Mark]:
    row, col = cross.current
    tips = [((row - 1, col - side), (row + 1, col + side)) for side in (1, -1)]
    if cross.outcome == "off":
        outside = [tip for pair in tips for tip in pair if not board.area.holds(tip)]
        marks = [Mark("leaves", cross.current, tip) for tip in outside]
    else:
        marks = [
            Mark("match" if text in ("MAS", "SAM") else "mismatch", *ends)
            for text, ends in zip(cross.diagonals, tips, strict=True)
        ]
    return [*marks, Mark("current", cross.current)]
