"""Reels as the markup that the player's script swaps in.

A film is a shell with slots, and for each step a list of fragments for each slot.
Steps share most fragments, so each is stored once and referred to by its number.
"""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from html import escape
from typing import Any

from aoclib.grid import Cell
from aoclib.record.tracing import Source
from aoclib.show.draw import svg
from aoclib.show.draw.board import ground, letters, outline, relief, rulers
from aoclib.show.draw.layout import (
    COORDINATES,
    IN_BACKTICKS,
    SOURCE_COLUMNS,
    board_share,
    caption,
    excerpt,
    growing_legend,
    has_panel,
    joint_legend,
    layers,
    room_for_source,
)
from aoclib.show.draw.shapes import BADGE_TEXT, merged, sample, shapes_of
from aoclib.show.scene import Choice, Mark, Question, Reel, Scene, Shelf, Window


class Fragments:
    """Numbers each piece of markup, and draws it only the first time it is asked for."""

    def __init__(self) -> None:
        self.markup: list[str] = []
        self.numbers: dict[Hashable, int] = {}

    def of(self, draw: Callable[..., str], *arguments: Hashable) -> int:
        """The number of `draw(*arguments)`."""
        number = self.numbers.get((draw, arguments))
        if number is None:
            number = self.numbers[draw, arguments] = len(self.markup)
            self.markup.append(draw(*arguments))
        return number


def slot(name: str, kind: str = "text", attributes: str = "") -> str:
    """The script reserves room for the longest that a slot of the kind "text" ever holds."""
    return f'<div class="aoc-{name}" data-slot="{kind}"{attributes}></div>'


class Stage:
    """The markup of one reel. `shell` and `slots` list the slots in the same order."""

    def __init__(self, reel: Reel, fragments: Fragments, alone: bool) -> None:
        self.reel, self.of, self.alone = reel, fragments.of, alone
        self.has_source = alone and reel.scenes[0].source is not None and not reel.questions
        work = f" <span>{escape(reel.work)}</span>" if reel.work and not alone else ""
        self.title = self.of(str, escape(reel.title) + work)

    def shell(self, quizzed: bool) -> str:
        board, first = self.reel.board, self.reel.scenes[0]
        sources = {scene.source for scene in self.reel.scenes} if self.has_source else set()
        widest = max((len(line) for s in sources if s for line in s.lines), default=0)
        sizes = {
            "cols": first.window.cols + 1,
            "rows": first.window.rows + 1,
            "columns": min(widest, SOURCE_COLUMNS) + (6 if first.numbers_lines else 3),
            "share": f"{board_share(self.reel):.0%}",
        }
        style = ";".join(f"--{name}:{size}" for name, size in sizes.items())
        crowded = self.has_source or quizzed or not self.alone
        kinds = " aoc-crowded" if crowded else ""
        if not board.is_map:
            kinds += " aoc-aside"
        if not has_panel(self.reel):
            kinds += " aoc-plain-picture"
        overview = f'<div class="aoc-overview">{slot("map", "map")}{slot("frame", "map")}</div>'
        return (
            f'<div class="aoc-stage{kinds}" style="{style}">'
            + slot("title")
            + slot("board", "board", f' data-digits="{len(str(board.area.cols))}"')
            + slot("sentence", attributes=' aria-live="polite"')
            + f'<div class="aoc-panel"><div class="aoc-facts">{slot("counters")}'
            + "".join(slot("shelf aoc-main" if s.is_main else "shelf") for s in first.shelves)
            + "</div>"
            + (overview if board.is_large else "")
            + (slot("source") if self.has_source else "")
            + ('<div class="aoc-quiz" aria-live="polite"></div>' if quizzed else "")
            + "</div></div>"
        )

    def slots(self, scene: Scene) -> list[list[int]]:
        of = self.of
        slots = [
            [self.title],
            self.board(scene),
            [of(caption_markup, scene.sentence, scene.stressed)],
            [of(counters_markup, *scene.counters.items())],
        ]
        slots += [[of(shelf_markup, shelf)] for shelf in scene.shelves]
        if self.reel.board.is_large:
            opening = of(str, svg.opening(self.reel.board.extent, 1, 1))
            slots.append([opening, of(self.overview, scene.bare)])
            marks = [of(mark_markup, mark) for mark in scene.overview]
            slots.append([opening, *marks, of(self.outline, scene.window)])
        if self.has_source:
            room = room_for_source(scene)
            slots.append([of(source_markup, scene.source, scene.lit, room, scene.numbers_lines)])
        return slots

    def board(self, scene: Scene) -> list[int]:
        under, over = layers(scene.marks)
        return [
            self.of(self.below, scene.window, scene.rewritten, scene.bare),
            *(self.of(mark_markup, mark) for mark in under),
            self.of(self.above, scene.window, scene.rewritten),
            *(self.of(badge_markup, mark) for mark in over),
            self.of(str, "</svg>"),
        ]

    def below(self, window: Window, rewritten: Iterable[tuple[Cell, str]], bare: bool) -> str:
        board = self.reel.board.rewritten(rewritten)
        shapes = [*ground(board, window), *merged(() if bare else self.reel.backdrop)]
        columns, *rows = rulers(board, window)
        numbers = f'<g class="aoc-columns">{svg.element(columns)}</g>{svg.draw(rows)}'
        return svg.opening(window, 0.9, 0.1) + numbers + svg.clipping(window) + svg.draw(shapes)

    def above(self, window: Window, rewritten: Iterable[tuple[Cell, str]]) -> str:
        return svg.draw(letters(self.reel.board.rewritten(rewritten), window)) + "</svg>"

    def overview(self, bare: bool) -> str:
        marks = merged(() if bare else self.reel.overview)
        return svg.draw([*relief(self.reel.board), *marks]) + "</svg>"

    def outline(self, window: Window) -> str:
        return svg.draw(outline(window, self.reel.board)) + "</svg>"


def mark_markup(mark: Mark) -> str:
    return svg.draw(shapes_of(mark))


def badge_markup(mark: Mark) -> str:
    if not mark.label:
        return mark_markup(mark)
    return f'<g class="aoc-badge" style="--size:{svg.units(BADGE_TEXT)}">{mark_markup(mark)}</g>'


def sentence_markup(sentence: str) -> str:
    return COORDINATES.sub(r'<span class="aoc-cell">\g<0></span>', escape(sentence))


def caption_markup(sentence: str, stressed: str) -> str:
    markup = with_code(sentence.removeprefix(stressed))
    if stressed:
        markup = f"<strong>{with_code(stressed)}</strong>{markup}"
    return markup


def with_code(sentence: str) -> str:
    return IN_BACKTICKS.sub(r"<code>\1</code>", sentence_markup(sentence))


def legend_markup(legend: Mapping[str, str]) -> str:
    entries = []
    for kind, meaning in legend.items():
        window, shapes = sample(kind)
        picture = f"{svg.opening(window, 0.05, 0.05)}{svg.draw(shapes)}</svg>"
        entries.append(f"<span>{picture}{escape(meaning)}</span>")
    return "".join(entries)


def counters_markup(*counters: tuple[str, object]) -> str:
    return " ".join(f"<span>{escape(name)} <b>{escape(str(n))}</b></span>" for name, n in counters)


def shelf_markup(shelf: Shelf) -> str:
    chips = " ".join(f'<i class="aoc-{kind}">{escape(text)}</i>' for text, kind in shelf.chips)
    return f"<b>{escape(shelf.name)}</b> {chips}"


def source_markup(source: Source, lit: frozenset[int], room: int, numbers_lines: bool) -> str:
    lines = []
    for number, text, role in excerpt(source, lit, room):
        tag = "mark" if role == "decided" else "span"
        kind = ' class="aoc-ran"' if role == "ran" else ""
        indent = min(len(text) - len(text.lstrip()), 16)  # A wrapped line hangs under its start.
        code = escape(text).replace("(", "(<wbr>")  # A better place to wrap than inside a name.
        numbered = f' data-line="{number}"' if numbers_lines else ""
        lines.append(f'<{tag}{kind}{numbered} style="--indent:{indent}">{code or " "}</{tag}>')
    return f"<small>{escape(caption(source))}</small><div>{''.join(lines)}</div>"


def choice_data(choice: Choice, key: int, fragments: Fragments) -> dict[str, Any]:
    kinds = {"picked": "picked", "right": "picked-right", "wrong": "picked-wrong"}
    marks = {
        state: [fragments.of(mark_markup, Mark(kind, *choice.span))] if choice.span else []
        for state, kind in kinds.items()
    }
    texts = {"label": sentence_markup(choice.label), "why": sentence_markup(choice.why)}
    return choice._asdict() | texts | {"marks": marks, "key": "0" if choice.alone else str(key)}


def question_data(question: Question, name: str, fragments: Fragments) -> dict[str, Any]:
    return {
        "id": digest((name, question)),
        "prompt": sentence_markup(question.prompt),
        "choices": [choice_data(c, key, fragments) for key, c in enumerate(question.choices, 1)],
        "several": question.several,
        "elsewhere": sentence_markup(question.elsewhere),
    }


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def touching_data(reels: Sequence[Reel]) -> dict[str, Sequence[int]] | None:
    if len(reels) > 1 or reels[0].touching is None:
        return None
    return {f"{row},{col}": steps for (row, col), steps in reels[0].touching.items()}


def film_of(
    reels: Sequence[Reel], only: int | None = None, legend_grows: bool = False
) -> dict[str, Any]:
    """Everything the script needs to play `reels` side by side, or `only` one step of them."""
    fragments = Fragments()
    stages = [Stage(reel, fragments, alone=len(reels) == 1) for reel in reels]
    quizzed = next((reel for reel in reels if reel.questions), None)
    length = max(len(reel.scenes) for reel in reels)
    if legend_grows:
        legends = [legend_markup(legend) for legend in growing_legend(reels, length)]
    else:
        legends = [legend_markup(joint_legend(reels))] * length
    shells = "".join(stage.shell(stage.reel is quizzed) for stage in stages)
    frames: list[list[list[int]] | None] = [None] * length
    steps = range(length) if only is None or quizzed else [only]
    for step in steps:
        slots = [slot for stage in stages for slot in stage.slots(stage.reel.scene(step))]
        frames[step] = [*slots, [fragments.of(str, legends[step])]]
    questions = {}
    if quizzed:
        for step, question in quizzed.questions.items():
            questions[step] = question_data(question, f"{quizzed.title} {step}", fragments)
    return {
        "shell": f'<div class="aoc-stages">{shells}</div>{slot("legend")}',
        "frames": frames,
        "quiz": quizzed and digest(quizzed.board.text),  # One tally for each grid.
        "questions": questions,
        "skips": reels[0].skips,
        "stops": list(reels[0].stops) if len(reels) == 1 else [],
        "touching": touching_data(reels),
        "pointers": [
            [*cell, since, [fragments.of(mark_markup, mark) for mark in marks]]
            for reel in reels
            for cell, since, marks in reel.pointers
        ],
        "fragments": fragments.markup,
        "unit": svg.UNIT,
        "tip": "",
    }


def as_json(film: Mapping[str, Any] | None) -> str:
    return json.dumps(film, separators=(",", ":"))


def board_markup(reel: Reel, scene: Scene) -> str:
    """One board, as markup that needs no script."""
    fragments = Fragments()
    return "".join(fragments.markup[n] for n in Stage(reel, fragments, alone=True).board(scene))
