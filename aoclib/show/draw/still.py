"""A scene as a matplotlib figure, from the same shapes that the player shows."""

import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from aoclib.show.draw.board import outline, relief
from aoclib.show.draw.canvas import MONO, MONO_ADVANCE, Canvas, Spot, Still
from aoclib.show.draw.layout import (
    SOURCE_COLUMNS,
    board_share,
    caption,
    excerpt,
    joint_legend,
    room_for_source,
)
from aoclib.show.draw.palette import LIGHT
from aoclib.show.draw.shapes import merged, sample
from aoclib.show.scene import Question, Reel, Scene

WIDTH = 860  # In points.


def draw_facts(canvas: Canvas, scene: Scene, x: float, y: float, width: float) -> float:
    counters = "    ".join(
        f"{name}\xa0{n}".replace(" ", "\xa0") for name, n in scene.counters.items()
    )
    y = canvas.paragraph(x, y, width, counters, 14) + 10
    for name, chips, _ in scene.shelves:
        canvas.write(x, y, name, 12, family=MONO)
        left = x + max(7, len(name) + 2) * 12 * MONO_ADVANCE
        for text, kind in chips:
            length = len(text) * 11 * MONO_ADVANCE + 14
            if left + length > x + width:
                left, y = x + 7 * 12 * MONO_ADVANCE, y + 24
            rim = LIGHT[{"plain": "muted", "gap": "paper", "copies": "purple"}.get(kind, "blue")]
            box = {
                "boxstyle": "round,pad=0.3",
                "edgecolor": rim,
                "facecolor": rim if kind == "front" else "none",
                "linestyle": "--" if kind == "copies" else "-",
                "linewidth": 0.6 if kind == "plain" else 1.1,
            }
            canvas.write(
                left, y + 1, text, 11, "paper" if kind == "front" else "ink", family=MONO, bbox=box
            )
            left += length
        y += 26
    return y


def draw_source(canvas: Canvas, scene: Scene, x: float, y: float, width: float) -> float:
    if scene.source is None:
        return y
    lines = [
        (part, lit)
        for text, lit in excerpt(scene.source, scene.lit, room_for_source(scene))
        for part in textwrap.wrap(text, SOURCE_COLUMNS, subsequent_indent=" " * 8) or [""]
    ]
    longest = max((len(text) for text, _ in lines), default=1)
    size = min(12, (width - 10) / (max(longest, 1) * MONO_ADVANCE))
    canvas.write(x, y, caption(scene.source), 11, "muted", family=MONO)
    y += 18
    for text, lit in lines:
        if lit == "decided":
            for length, colour in (width, (LIGHT["orange"], 0.22)), (4, LIGHT["red"]):
                canvas.axes.add_artist(Rectangle((x, y), length, size * 1.35, facecolor=colour))
        ink = "ink" if lit else "muted"
        canvas.write(x + 8, y + size, text, size, ink, family=MONO, va="baseline")
        y += size * 1.35
    return y


def draw_overview(
    canvas: Canvas, reel: Reel, scene: Scene, x: float, y: float, side: float
) -> float:
    board = reel.board
    marks = merged([] if scene.bare else [*reel.overview, *scene.overview])
    shapes = [*relief(board), *marks, *outline(scene.window, board)]
    scale = side / max(board.extent.rows, board.extent.cols)
    canvas.shapes(shapes, Spot("overview", board.extent, x, y, scale))
    return y + board.extent.rows * scale + 6


def draw_legend(
    canvas: Canvas, legend: Mapping[str, str], x: float, y: float, width: float
) -> float:
    left = x
    for kind, meaning in legend.items():
        window, shapes = sample(kind)
        text_width, _, _ = text_to_path.get_text_width_height_descent(
            meaning, FontProperties(size=12), False
        )
        length = window.cols * 19 + 18 + text_width
        if left + length > x + width:
            left, y = x, y + 23
        canvas.shapes(shapes, Spot("legend", window, left, y, 19))
        canvas.write(left + window.cols * 19 + 5, y + 14, meaning, 12, "muted", va="baseline")
        left += length
    return y + 29


def draw_question(canvas: Canvas, question: Question, x: float, y: float, width: float) -> float:
    y = canvas.paragraph(x, y, width, question.prompt, 14, weight="bold") + 4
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
        y = draw_overview(canvas, reel, scene, x, y, 290) if reel.board.is_large else y
    if step in reel.questions:
        return draw_question(canvas, reel.questions[step], x, y, width)
    return draw_source(canvas, scene, x, y, width)


def draw_stage(canvas: Canvas, reel: Reel, step: int, x: float, width: float, alone: bool) -> float:
    """Draw one reel, and give the y below it."""
    scene = reel.scene(step)
    board = reel.board.rewritten(scene.rewritten)
    marks = [*(() if scene.bare else reel.backdrop), *scene.marks]
    y = canvas.paragraph(x, 10, width, reel.title, 15, weight="bold") + 4
    if alone:
        split = width * board_share(scene)
        bottom = canvas.board(board, scene.window, marks, (x, y, split, 330))
        y = max(bottom, draw_panel(canvas, reel, step, x + split + 16, y, width - split - 16))
        return canvas.paragraph(x, y + 10, width, scene.sentence, 14)
    y = canvas.paragraph(x, y, width, reel.work, 13, ink="muted")
    y = canvas.board(board, scene.window, marks, (x, y, width, 250 if board.is_map else 340))
    y = draw_facts(canvas, scene, x, y + 10, width)
    return canvas.paragraph(x, y, width, scene.sentence, 14)


def still(reels: Sequence[Reel], step: int) -> Still:
    """The reels side by side, at one step."""
    canvas = Canvas(" | ".join(reel.title for reel in reels), WIDTH)
    width = WIDTH / len(reels)
    bottom = max(
        draw_stage(canvas, reel, step, index * width + 12, width - 24, alone=len(reels) == 1)
        for index, reel in enumerate(reels)
    )
    return canvas.finish(draw_legend(canvas, joint_legend(reels), 12, bottom + 8, WIDTH - 24))
