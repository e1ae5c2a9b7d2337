"""Day 4's word search at work, ray by ray."""

from dataclasses import dataclass, replace
from itertools import groupby

from aoclib import day04
from aoclib.grid import capitals
from aoclib.record.rays import Bookend, Ray, record_rays
from aoclib.record.tracing import source_of
from aoclib.record.wording import count
from aoclib.show.scene import Board, Mark, Reel, Scene
from aoclib.show.views.questions import ray_question
from aoclib.show.views.view import Windowed, where
from aoclib.show.views.words import word_mark

LEGEND = {
    "current": "start",
    "leaves": "leaves the grid",
    "mismatch": "fails",
    "wrong": "wrong letter",
    "match": "matches",
    "faint": "earlier match",
}


@dataclass(frozen=True)
class Scan(Windowed):
    word: str = "XMAS"
    quiz: bool = False

    def reels(self) -> list[Reel]:
        word = capitals(self.word.strip())
        board, area, window = self.frame(reach=3)
        rays = list(record_rays(self.grid, area.cells(), word))
        found = [Mark("match", ray.current, ray.end) for ray in rays if ray.outcome == "match"]
        letters = sum(len(ray.read) for ray in rays)
        work = f"{count(len(rays), 'ray')} read {count(letters, 'letter')}"
        part, matches = where(board, area), count(len(found), "match", "matches")
        opening = f"From each cell of {part} in turn, a ray tries each direction."
        closing = f"In {part}, {work} and found {matches}."
        source = source_of(day04.check_direction.__code__)
        scenes = ray_scenes(Scene(opening, window, source=source), rays, board)
        scenes.append(replace(scenes[-1], sentence=closing, marks=found, lit=frozenset()))
        if self.quiz and len(word) > 1:
            self.add_questions(scenes, rays, word)
        everywhere = day04.find_words(self.grid, word) if board.is_large else []
        reel = Reel(
            title=f"Searching for {word}, ray by ray",
            board=board,
            scenes=scenes,
            steps=[Bookend(None, opening), *rays, Bookend(None, closing)],
            legend=LEGEND,
            overview=[word_mark(match, len(word), "thread") for match in everywhere],
            work=work,
            result=len(found),
            poster=self.poster(scenes, rays),
        )
        return [reel]

    def add_questions(self, scenes: list[Scene], rays: list[Ray], word: str) -> None:
        """Ask just before the rays from each cell that holds the word's first letter."""
        step = 0
        for (row, col), group in groupby(rays, key=lambda ray: ray.current):
            fan = list(group)
            if self.grid[row][col] == word[0]:
                marks = [*scenes[step].marks, Mark("asked", (row, col))]
                scenes[step] = replace(scenes[step], marks=marks, question=ray_question(fan, word))
            step += len(fan)

    def poster(self, scenes: list[Scene], rays: list[Ray]) -> int:
        """A still says most at a question, or else at the ray that got furthest and failed."""
        if self.quiz:
            merits = [int(scene.question is not None) for scene in scenes]
        else:
            merits = [0, *(0 if ray.outcome == "match" else len(ray.read) for ray in rays)]
        return merits.index(max(merits))


def ray_scenes(opening: Scene, rays: list[Ray], board: Board) -> list[Scene]:
    scenes = [replace(opening, counters={"rays": 0, "letters read": 0, "matches": 0})]
    found: list[Mark] = []
    letters = 0
    for tried, ray in enumerate(rays, start=1):
        marks = [*found, *ray_marks(ray, board)]
        letters += len(ray.read)
        if ray.outcome == "match":
            found.append(Mark("faint", ray.current, ray.end))
        counters = {"rays": tried, "letters read": letters, "matches": len(found)}
        scenes.append(
            replace(opening, sentence=ray.sentence, marks=marks, counters=counters, lit=ray.lines)
        )
    return scenes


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
