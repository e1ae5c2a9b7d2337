"""Day 4's word search at work, ray by ray."""

from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from aoclib import day04
from aoclib.common.puzzles import WORD_SEARCH
from aoclib.common.wording import count
from aoclib.grid import Cell, capitals
from aoclib.record.columns import coded, plain
from aoclib.record.finds import matches_of, word_at
from aoclib.record.rays import Bookend, Ray, record_rays
from aoclib.record.tracing import source_of
from aoclib.show.board import Board, Window, is_large
from aoclib.show.marks import Layer, Mark, layer, layers_of
from aoclib.show.timeline import Code, Question, Timeline
from aoclib.show.views.questions import ray_question
from aoclib.show.views.view import View
from aoclib.show.views.words import word_mark

# A full-size grid has 156,800 rays, which take seconds to trace. So only this square is scanned.
SCANNED = 8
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
    "matched": "in a match, on the whole grid",
}


@dataclass(frozen=True)
class Scan(View):
    grid: day04.Grid
    word: str
    quiz: bool
    centre: Cell = (0, 0)

    @property
    def tip(self) -> str:
        can_move = is_large(self.grid) and not self.quiz
        return f"Click to scan the {SCANNED}x{SCANNED} cells there." if can_move else ""

    def clicked(self, cell: Cell) -> View:
        return replace(self, centre=cell)

    def timelines(self) -> list[Timeline]:
        word, board = capitals(self.word.strip()), Board(self.grid, margin=1)
        area = board.area.part(self.centre, SCANNED) if board.is_large else board.area
        rays = list(record_rays(self.grid, area.cells(), word))
        letters = [0, *accumulate(len(ray.read) for ray in rays)]
        found = [0, *accumulate(ray.outcome == "match" for ray in rays)]
        work = f"{count(len(rays), 'ray')} read {count(letters[-1], 'letter')}"
        part, matches = where(board, area), count(found[-1], "match", "matches")
        opening = Bookend(None, f"From each cell of {part} in turn, a ray tries each direction.")
        closing = Bookend(None, f"In {part}, {work} and found {matches}.")
        steps: list[Ray | Bookend] = [opening, *rays, closing]

        source = source_of(day04.check_direction.__code__)
        sentences = [step.sentence for step in steps]
        code = [Code(source), *(Code(source, ray.lines) for ray in rays), Code(source)]
        frames = [[], *(ray_marks(ray, board) for ray in rays)]
        focus = [rays[0].current, *(ray.current for ray in rays), rays[-1].current]
        questions = self.questions(rays, word) if self.quiz and len(word) > 1 else {}
        if self.quiz and len(word) > 1 and not questions:
            sentences[0] = f"The quiz asks about each {word[0]} in {part}, and there is none."
        for step in questions:  # Each takes the place of the step before its rays.
            cell = focus[step] = rays[step].current
            sentences[step] = f"The search has come to the {word[0]} at {cell}."
            code[step], frames[step] = Code(source), [Mark("current", cell)]
        marks = [mark.at(step) for step, frame in enumerate(frames) for mark in frame]
        layers = layers_of([*marks, *match_marks(rays, word, questions)])
        if board.is_large and not self.quiz:
            layers.append(self.every_match(word))
        timeline = Timeline(
            title=f"Searching for {word}, ray by ray",
            board=board,
            layers=layers,
            sentences=plain(sentences),
            counters={
                "rays": [*range(len(rays) + 1), len(rays)],
                "letters read": [*letters, letters[-1]],
                "matches": [*found, found[-1]],
            },
            code=coded(code),
            focus=focus,
            steps=steps,
            legend=LEGEND,
            rules=[WORD_SEARCH.rules, RAYS],
            questions=questions,
            work=work,
            result=found[-1],
            poster=min(questions, default=nearest_miss(rays)),
        )
        return [timeline]

    def every_match(self, word: str) -> Layer:
        """A tint on every match, to show where in a large grid there is something to scan."""
        finds = [word_at(*match, len(word)) for match in matches_of(tuple(self.grid), word)]
        cells = [cell for find in finds for cell in find.cells]
        return layer("matched", cells, colours="far-4")

    def questions(self, rays: list[Ray], word: str) -> dict[int, Question]:
        """A question at each cell that holds the word's first letter, by step."""
        questions, step = {}, 0
        for (row, col), group in groupby(rays, key=lambda ray: ray.current):
            fan = list(group)
            if self.grid[row][col] == word[0]:
                questions[step] = ray_question(self.grid, fan, word)
            step += len(fan)
        return questions


def where(board: Board, area: Window) -> str:
    (top, left), (bottom, right) = area.corners
    return f"rows {top} to {bottom}, columns {left} to {right}" if board.is_large else "the grid"


def nearest_miss(rays: list[Ray]) -> int:
    """The step that says most in a still: the ray that got furthest and failed."""
    merits = [0, *(0 if ray.outcome == "match" else len(ray.read) for ray in rays)]
    return merits.index(max(merits))


def match_marks(rays: list[Ray], word: str, questions: dict[int, Question]) -> list[Mark]:
    """A faint mark for each match once it is found, and a full one at the end."""
    marks, last = [], len(rays) + 1
    for step, ray in enumerate(rays, start=1):
        if ray.outcome == "match":
            faint = word_mark((*ray.current, *ray.direction), len(word), "faint")
            marks.append(faint.during(step if step in questions else step + 1, last))
            marks.append(Mark("match", ray.current, ray.end, since=last))
    return marks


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
