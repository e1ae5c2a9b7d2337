"""Day 4's word search at work, ray by ray."""

from dataclasses import dataclass, replace
from itertools import groupby

from aoclib import day04
from aoclib.grid import capitals
from aoclib.puzzles import WORD_SEARCH
from aoclib.record.finds import matches_of
from aoclib.record.rays import Bookend, Ray, record_rays
from aoclib.record.tracing import source_of
from aoclib.show.scene import Board, Mark, Question, Reel, Scene, in_use
from aoclib.show.views.questions import ray_question
from aoclib.show.views.view import Windowed, where
from aoclib.show.views.words import word_mark
from aoclib.wording import count

RAYS = (
    "A ray is the run of cells that a word would fill, from one cell in one direction. The search "
    "tries every ray, and gives it up if it would leave the grid or at its first wrong letter."
)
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
    word: str
    quiz: bool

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
        questions = self.add_questions(scenes, rays, word) if self.quiz and len(word) > 1 else {}
        everywhere = matches_of(tuple(self.grid), word) if board.is_large else ()
        reel = Reel(
            title=f"Searching for {word}, ray by ray",
            board=board,
            scenes=scenes,
            steps=[Bookend(None, opening), *rays, Bookend(None, closing)],
            legend=in_use(LEGEND, scenes),
            rules=[WORD_SEARCH.rules, RAYS],
            questions=questions,
            overview=[word_mark(match, len(word), "thread") for match in everywhere],
            work=work,
            result=len(found),
            poster=min(questions, default=nearest_miss(rays)),
        )
        return [reel]

    def add_questions(self, scenes: list[Scene], rays: list[Ray], word: str) -> dict[int, Question]:
        """Ask at each cell that holds the first letter, in place of the scene before its rays."""
        questions, step = {}, 0
        for (row, col), group in groupby(rays, key=lambda ray: ray.current):
            fan = list(group)
            if self.grid[row][col] == word[0]:
                questions[step] = ray_question(self.grid, fan, word)
                earlier = [m for m in scenes[step + 1].marks if m.kind == "faint"]
                scenes[step] = replace(
                    scenes[step],
                    sentence=f"The search has come to the {word[0]} at {(row, col)}.",
                    marks=[*earlier, Mark("current", (row, col))],
                    lit=frozenset(),
                )
            step += len(fan)
        return questions


def nearest_miss(rays: list[Ray]) -> int:
    """The step that says most in a still: the ray that got furthest and failed."""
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
