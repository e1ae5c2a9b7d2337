"""One step as a still picture, from the same shapes that the player shows."""

import textwrap
from collections.abc import Mapping, Sequence

from aoclib.show.board import Window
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
from aoclib.show.draw.samples import sample
from aoclib.show.draw.shapes import Style, box, dashes, line
from aoclib.show.marks import layer
from aoclib.show.timeline import Chip, Question, Timeline

WIDTH = 860  # In points.
CODE = ADVANCE["code"]


def draw_box(canvas: Canvas, style: Style, area: Area, radius: float = 0) -> None:
    x, y, width, height = area
    scale = 16  # Points to a cell, which sets the weight of the outline.
    outline = box(style, (-0.5, -0.5), width / scale, height / scale, radius / scale)
    middle = Placement("panel", Window(0, 0, 1, 1), x + width / 2, y + height / 2, scale)
    canvas.shapes([outline], middle)


def draw_chip(canvas: Canvas, chip: Chip, x: float, y: float, width: float) -> None:
    styles = {
        "plain": line("faded", 0.05),
        "chosen": Style("gold", 1, "ink", 0.05),
        "waiting": Style(chip.colour, 1, "orange", 0.11),
        "copies": dashes("purple")._replace(fill=chip.colour, width=0.11),
    }
    if chip.kind in styles:
        draw_box(canvas, styles[chip.kind], (x - 5, y - 3, width - 4, 18), 9 if chip.colour else 4)
    canvas.write(x, y + 10, chip.text, 11, "ink" if chip.kind in styles else "muted", "code")


def draw_facts(
    canvas: Canvas, timeline: Timeline, step: int, x: float, y: float, width: float
) -> float:
    counters = [
        f"{name} {n[step]}".replace(" ", "\xa0") for name, n in timeline.counter_texts.items()
    ]
    y = canvas.paragraph(x, y, width, "    ".join(counters), 14) + 10
    for name, chips, is_main in (shelf[step] for shelf in timeline.shelves):
        canvas.write(x, y + 10, name, 12, font="code")
        left, top = x + max(7, len(name) + 2) * 12 * CODE, y
        for chip in chips:
            length = len(chip.text) * 11 * CODE + 14
            if left + length > x + width:
                left, y = x + 7 * 12 * CODE, y + 24
            draw_chip(canvas, chip, left, y, length)
            left += length
        # A queue always has room for two rows, so that the frames of a GIF stand still.
        y = max(y, top + 24 * is_main) + 26
    return y


def wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, SOURCE_COLUMNS, subsequent_indent=" " * 8) or [""]


def draw_source(
    canvas: Canvas, timeline: Timeline, step: int, x: float, y: float, width: float
) -> float:
    if timeline.code is None:
        return y
    code = timeline.code[step]
    lines = [
        (part, lit)
        for number, text, lit in excerpt(code, room_for_source(timeline))
        for part in wrapped(f"{number:>2}  {text}" if timeline.numbers_lines else text)
    ]
    longest = max((len(text) for text, _ in lines), default=1)
    size = min(12, (width - 10) / (max(longest, 1) * CODE))
    canvas.write(x, y + 9, caption(code.source), 11, "muted", "code")
    y += 18
    for text, lit in lines:
        if lit == "decided":
            draw_box(canvas, Style("gold", 0.5), (x, y, width, size * 1.35))
            draw_box(canvas, Style("ink"), (x, y, 4, size * 1.35))
        canvas.write(x + 8, y + size, text, size, "ink" if lit else "muted", "code")
        y += size * 1.35
    return y


def draw_board(canvas: Canvas, timeline: Timeline, step: int, area: Area, alone: bool) -> float:
    layers = timeline.all_layers
    if timeline.board.is_large and alone:  # Then it has a magnifier beside it.
        layers = [*layers, layer("frame", *timeline.magnified_at(step).corners)]
    return canvas.board(timeline.board, layers, step, timeline.window_at(step), area)


def draw_magnifier(canvas: Canvas, timeline: Timeline, step: int, x: float, y: float) -> float:
    if not timeline.board.is_large:
        return y
    side = 220 if timeline.code else 260
    area = x, y, side + 8, side
    return (
        canvas.board(timeline.board, timeline.all_layers, step, timeline.magnified_at(step), area)
        + 10
    )


def draw_legend(
    canvas: Canvas, legend: Mapping[str, str], x: float, y: float, width: float
) -> float:
    left = x
    for kind, meaning in legend.items():
        cols, shapes, label = sample(kind)
        length = cols * 19 + 22 + len(meaning) * 12 * ADVANCE["plain"]
        if left + length > x + width:
            left, y = x, y + 23
        canvas.shapes(shapes, Placement("legend", Window(0, 0, 1, cols), left, y, 19), label)
        canvas.write(left + cols * 19 + 5, y + 14, meaning, 12, "muted")
        left += length
    return y + 29


def draw_question(canvas: Canvas, question: Question, x: float, y: float, width: float) -> float:
    y = canvas.paragraph(x, y, width, question.prompt, 14, font="bold") + 4
    for number, choice in enumerate(question.choices, start=1):
        y = canvas.paragraph(x, y, width, f"{0 if choice.alone else number}. {choice.label}", 13)
    return y


def draw_panel(
    canvas: Canvas, timeline: Timeline, step: int, x: float, y: float, width: float
) -> float:
    y = draw_magnifier(canvas, timeline, step, x, draw_facts(canvas, timeline, step, x, y, width))
    if step in timeline.questions:
        return draw_question(canvas, timeline.questions[step], x, y, width)
    return draw_source(canvas, timeline, step, x, y, width)


def draw_stage(
    canvas: Canvas, timeline: Timeline, step: int, x: float, width: float, alone: bool
) -> float:
    """Draw one timeline, and give the y below it."""
    step, board = timeline.own_step(step), timeline.board
    y = canvas.paragraph(x, 10, width, timeline.title, 15, font="bold") + 4
    if alone:
        split = width * board_share(timeline)
        bottom = draw_board(
            canvas, timeline, step, (x, y, split, 520 if board.is_large else 340), alone
        )
        if has_panel(timeline):
            left = x + split + 16
            bottom = max(bottom, draw_panel(canvas, timeline, step, left, y, x + width - left))
        y = bottom + 10
    else:
        y = canvas.paragraph(x, y, width, timeline.work, 13, ink="muted")
        height = 270 if board.is_map and not board.is_large else 380
        y = draw_board(canvas, timeline, step, (x, y, width, height), alone)
        y = draw_facts(canvas, timeline, step, x, y + 10, width)
    sentence = IN_BACKTICKS.sub(r"\1", timeline.sentences[step])
    room = 0 if len(timeline) == 1 else 19 * (2 if alone else 3)
    return max(y + room, canvas.paragraph(x, y, width, sentence, 14))


def draw_still(canvas: Canvas, timelines: Sequence[Timeline], step: int) -> float:
    """Draw the timelines side by side, at one step, and give the y below them."""
    width = canvas.width / len(timelines)
    bottom = max(
        draw_stage(
            canvas, timeline, step, index * width + 12, width - 24, alone=len(timelines) == 1
        )
        for index, timeline in enumerate(timelines)
    )
    return draw_legend(canvas, joint_legend(timelines), 12, bottom + 8, canvas.width - 24)
