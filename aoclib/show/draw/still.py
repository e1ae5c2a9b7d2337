"""One step as a still picture, from the same shapes that the player shows."""

import textwrap
from collections.abc import Mapping, Sequence

from aoclib.show.draw.board import outline, relief
from aoclib.show.draw.canvas import ADVANCE, Area, Canvas, Placement
from aoclib.show.draw.layout import (
    IN_BACKTICKS,
    SOURCE_COLUMNS,
    board_share,
    caption,
    excerpt,
    has_panel,
    joint_legend,
    room_for_source,
)
from aoclib.show.draw.shapes import Box, merged, sample
from aoclib.show.scene import Question, Reel, Scene, Window

WIDTH = 860  # In points.
CODE = ADVANCE["code"]
CHIP_STYLES = {"plain": "muted-hairline", "front": "blue", "copies": "purple-dashes", "gap": ""}


def draw_box(canvas: Canvas, style: str, area: Area, radius: float = 0) -> None:
    x, y, width, height = area
    scale = 16  # Points to a cell, which sets the weight of the outline.
    box = Box(style, -0.5, -0.5, width / scale, height / scale, radius / scale)
    middle = Placement("panel", Window(0, 0, 1, 1), x + width / 2, y + height / 2, scale)
    canvas.shapes([box], middle)


def draw_facts(canvas: Canvas, scene: Scene, x: float, y: float, width: float) -> float:
    counters = [f"{name} {n}".replace(" ", "\xa0") for name, n in scene.counters.items()]
    y = canvas.paragraph(x, y, width, "    ".join(counters), 14) + 10
    for name, chips, _ in scene.shelves:
        canvas.write(x, y + 10, name, 12, font="code")
        left = x + max(7, len(name) + 2) * 12 * CODE
        for text, kind in chips:
            length = len(text) * 11 * CODE + 14
            if left + length > x + width:
                left, y = x + 7 * 12 * CODE, y + 24
            if style := CHIP_STYLES.get(kind, "blue-line"):
                draw_box(canvas, style, (left - 4, y - 3, length - 6, 18), radius=4)
            canvas.write(left, y + 10, text, 11, "paper" if kind == "front" else "ink", "code")
            left += length
        y += 26
    return y


def wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, SOURCE_COLUMNS, subsequent_indent=" " * 8) or [""]


def draw_source(canvas: Canvas, scene: Scene, x: float, y: float, width: float) -> float:
    if scene.source is None:
        return y
    lines = [
        (part, lit)
        for number, text, lit in excerpt(scene.source, scene.lit, room_for_source(scene))
        for part in wrapped(f"{number:>2}  {text}" if scene.numbers_lines else text)
    ]
    longest = max((len(text) for text, _ in lines), default=1)
    size = min(12, (width - 10) / (max(longest, 1) * CODE))
    canvas.write(x, y + 9, caption(scene.source), 11, "muted", "code")
    y += 18
    for text, lit in lines:
        if lit == "decided":
            draw_box(canvas, "orange-wash", (x, y, width, size * 1.35))
            draw_box(canvas, "red", (x, y, 4, size * 1.35))
        canvas.write(x + 8, y + size, text, size, "ink" if lit else "muted", "code")
        y += size * 1.35
    return y


def draw_overview(
    canvas: Canvas, reel: Reel, scene: Scene, x: float, y: float, side: float
) -> float:
    board = reel.board
    marks = merged([] if scene.bare else [*reel.overview, *scene.overview])
    shapes = [*relief(board), *marks, *outline(scene.window, board)]
    scale = side / max(board.extent.rows, board.extent.cols)
    canvas.shapes(shapes, Placement("overview", board.extent, x, y, scale))
    return y + board.extent.rows * scale + 6


def draw_legend(
    canvas: Canvas, legend: Mapping[str, str], x: float, y: float, width: float
) -> float:
    left = x
    for kind, meaning in legend.items():
        window, shapes = sample(kind)
        length = window.cols * 19 + 22 + len(meaning) * 12 * ADVANCE["plain"]
        if left + length > x + width:
            left, y = x, y + 23
        canvas.shapes(shapes, Placement("legend", window, left, y, 19))
        canvas.write(left + window.cols * 19 + 5, y + 14, meaning, 12, "muted")
        left += length
    return y + 29


def draw_question(canvas: Canvas, question: Question, x: float, y: float, width: float) -> float:
    y = canvas.paragraph(x, y, width, question.prompt, 14, font="bold") + 4
    for number, choice in enumerate(question.choices, start=1):
        y = canvas.paragraph(x, y, width, f"{0 if choice.alone else number}. {choice.label}", 13)
    return y


def draw_panel(canvas: Canvas, reel: Reel, step: int, x: float, y: float, width: float) -> float:
    scene = reel.scene(step)
    if reel.board.is_large and scene.source:
        beside = draw_overview(canvas, reel, scene, x + width - 100, y, 100)
        y = max(draw_facts(canvas, scene, x, y, width - 110), beside)
    else:
        y = draw_facts(canvas, scene, x, y, width)
        if reel.board.is_large:
            y = draw_overview(canvas, reel, scene, x, y, 290)
    if step in reel.questions:
        return draw_question(canvas, reel.questions[step], x, y, width)
    return draw_source(canvas, scene, x, y, width)


def draw_stage(canvas: Canvas, reel: Reel, step: int, x: float, width: float, alone: bool) -> float:
    """Draw one reel, and give the y below it."""
    scene = reel.scene(step)
    board = reel.board.rewritten(scene.rewritten)
    marks = [*(() if scene.bare else reel.backdrop), *scene.marks]
    sentence = IN_BACKTICKS.sub(r"\1", scene.sentence)
    y = canvas.paragraph(x, 10, width, reel.title, 15, font="bold") + 4
    if alone:
        split = width * board_share(reel)
        bottom = canvas.board(board, scene.window, marks, (x, y, split, 330))
        if has_panel(reel):
            left = x + split + 16
            bottom = max(bottom, draw_panel(canvas, reel, step, left, y, x + width - left))
        return canvas.paragraph(x, bottom + 10, width, sentence, 14)
    y = canvas.paragraph(x, y, width, reel.work, 13, ink="muted")
    y = canvas.board(board, scene.window, marks, (x, y, width, 250 if board.is_map else 340))
    y = draw_facts(canvas, scene, x, y + 10, width)
    return canvas.paragraph(x, y, width, sentence, 14)


def draw_still(canvas: Canvas, reels: Sequence[Reel], step: int) -> float:
    """Draw the reels side by side, at one step, and give the y below them."""
    width = canvas.width / len(reels)
    bottom = max(
        draw_stage(canvas, reel, step, index * width + 12, width - 24, alone=len(reels) == 1)
        for index, reel in enumerate(reels)
    )
    return draw_legend(canvas, joint_legend(reels), 12, bottom + 8, canvas.width - 24)
