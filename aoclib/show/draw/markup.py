"""Reels as the markup that the player's script swaps in.

A film is a shell with numbered slots, and for each step a list of fragments for each slot.
Steps share most fragments, so each is stored once and referred to by its number.
"""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from html import escape
from typing import Any, TypeVar

from aoclib.record.tracing import Source
from aoclib.show.draw import svg
from aoclib.show.draw.board import ground, letters, outline, relief, rulers
from aoclib.show.draw.layout import (
    COORDINATES,
    SOURCE_COLUMNS,
    caption,
    excerpt,
    layers,
    room_for_source,
)
from aoclib.show.draw.shapes import merged, sample, shapes_of
from aoclib.show.scene import Board, Mark, Question, Reel, Scene, Shelf, Window

Key = TypeVar("Key", bound=Hashable)


class Fragments:
    """Numbers each piece of markup, and draws it only the first time it is asked for."""

    def __init__(self) -> None:
        self.markup: list[str] = []
        self.numbers: dict[Hashable, int] = {}

    def of(self, draw: Callable[[Key], str], key: Key) -> int:
        number = self.numbers.get((draw, key))
        if number is None:
            number = self.numbers[draw, key] = len(self.markup)
            self.markup.append(draw(key))
        return number


class Stage:
    """The markup of one reel."""

    def __init__(self, reel: Reel, fragments: Fragments, alone: bool) -> None:
        self.reel, self.of, self.alone = reel, fragments.of, alone
        self.sources = {scene.source for scene in reel.scenes if scene.source} if alone else set()

    def shell(self) -> str:
        reel, board = self.reel, self.reel.board
        tallest = max((len(source.lines) for source in self.sources), default=0)
        widest = max((len(line) for source in self.sources for line in source.lines), default=0)
        sizes = {
            "cols": reel.scenes[0].window.cols + 1,
            "rows": reel.scenes[0].window.rows + 1,
            "lines": min(room_for_source(reel.scenes[0]), tallest)
            + (2 if widest > SOURCE_COLUMNS else 0),
            "columns": min(widest, SOURCE_COLUMNS) + 3,
        }
        style = ";".join(f"--{name}:{size}" for name, size in sizes.items())
        overview = ""
        if board.is_large:
            still = svg.draw([*relief(board), *merged(reel.overview)])
            overview = f"{svg.opening(board.extent, 1, 1)}{still}</svg>"
        work = f" <span>{escape(reel.work)}</span>" if reel.work and not self.alone else ""
        legend = "".join(map(legend_entry, reel.legend.items()))
        return (
            f'<div class="aoc-stage{" aoc-coded" * bool(self.sources)}" style="{style}">'
            f'<div class="aoc-title">{escape(reel.title)}{work}</div>'
            '<div class="aoc-board" data-slot></div>'
            '<div class="aoc-panel">'
            f'<div class="aoc-overview"{" hidden" * (not overview)}>{overview}'
            "<div data-slot></div></div>"
            '<div class="aoc-facts" data-slot></div><div class="aoc-source" data-slot></div></div>'
            f'<div class="aoc-legend">{legend}</div>'
            '<div class="aoc-sentence" aria-live="polite" data-slot></div></div>'
        )

    def slots(self, scene: Scene) -> list[list[int]]:
        of, (under, over) = self.of, layers(scene.marks)
        board = [
            of(self.below, scene.window),
            *(of(mark_markup, mark) for mark in under),
            of(self.above, scene.window),
            *(of(mark_markup, mark) for mark in over),
            of(str, "</svg></svg>"),
        ]
        overview = []
        if self.reel.board.is_large:
            overview = [
                of(str, svg.opening(self.reel.board.extent, 1, 1)),
                *(of(mark_markup, mark) for mark in scene.overview),
                of(self.outline, scene.window),
            ]
        facts = [of(str, counters_markup(scene.counters))]
        facts += (of(shelf_markup, shelf) for shelf in scene.shelves)
        source = (
            [of(source_markup, (scene.source, scene.lit, room_for_source(scene)))]
            if scene.source and self.alone
            else []
        )
        return [board, overview, facts, source, [of(sentence_markup, scene.sentence)]]

    def below(self, window: Window) -> str:
        shapes = [*ground(self.reel.board, window), *merged(self.reel.backdrop)]
        numbers = svg.draw(rulers(window))
        return svg.opening(window, 0.9, 0.1) + numbers + svg.clipping(window) + svg.draw(shapes)

    def above(self, window: Window) -> str:
        return svg.draw(letters(self.reel.board, window))

    def outline(self, window: Window) -> str:
        return svg.draw(outline(window, self.reel.board)) + "</svg>"


def mark_markup(mark: Mark) -> str:
    return svg.draw(shapes_of(mark))


def sentence_markup(sentence: str) -> str:
    return COORDINATES.sub(r"<span>\g<0></span>", escape(sentence))


def legend_entry(entry: tuple[str, str]) -> str:
    kind, meaning = entry
    window, shapes = sample(kind)
    return (
        f"<span>{svg.opening(window, 0.05, 0.05)}{svg.draw(shapes)}</svg>{escape(meaning)}</span>"
    )


def counters_markup(counters: Mapping[str, object]) -> str:
    entries = (
        f"<span>{escape(name)} <b>{escape(str(n))}</b></span>" for name, n in counters.items()
    )
    return f'<div class="aoc-counters">{" ".join(entries)}</div>'


def shelf_markup(shelf: Shelf) -> str:
    chips = " ".join(f'<i class="aoc-{kind}">{escape(text)}</i>' for text, kind in shelf.chips)
    return f'<div class="aoc-shelf"><b>{escape(shelf.name)}</b> {chips}</div>'


def source_markup(lighting: tuple[Source, frozenset[int], int]) -> str:
    lines = "".join(
        f"<mark>{escape(text)}</mark>" if lit else f"<span>{escape(text) or ' '}</span>"
        for text, lit in excerpt(*lighting)
    )
    return f"<small>{escape(caption(lighting[0]))}</small><div>{lines}</div>"


def question_data(question: Question | None, fragments: Fragments) -> dict[str, Any] | None:
    if question is None:
        return None
    choices = [
        {**choice._asdict(), "mark": fragments.of(mark_markup, Mark("picked", choice.cells[0]))}
        for choice in question.choices
    ]
    return {**question._asdict(), "choices": choices}


def film_json(reels: Sequence[Reel], tip: str = "") -> str:
    """Everything the script needs to play `reels` side by side."""
    fragments = Fragments()
    stages = [Stage(reel, fragments, alone=len(reels) == 1) for reel in reels]
    steps = range(max(len(reel.scenes) for reel in reels))
    quizzed = next((reel for reel in reels if any(s.question for s in reel.scenes)), None)
    film = {
        "shell": "".join(stage.shell() for stage in stages),
        "frames": [
            [slot for stage in stages for slot in stage.slots(stage.reel.scene(step))]
            for step in steps
        ],
        "questions": [question_data(s.question, fragments) for s in quizzed.scenes]
        if quizzed
        else [],
        "fragments": fragments.markup,
        "unit": svg.UNIT,
        "tip": tip,
    }
    return json.dumps(film, separators=(",", ":"))


def picture_html(board: Board, marks: Sequence[Mark]) -> str:
    """One small board as markup that needs no script."""
    scene, fragments = Scene("", board.window(), marks), Fragments()
    numbers = Stage(Reel(title="", board=board, scenes=[scene]), fragments, alone=True).slots(
        scene
    )[0]
    return "".join(fragments.markup[number] for number in numbers)
