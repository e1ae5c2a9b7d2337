"""A report as a notebook shows it: the verdict, the grid, and a button for the replay."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import ipywidgets

from aoclib.practice.diagnosis.theories import Difference
from aoclib.practice.exercises.catalogue import EXERCISES, PARTS
from aoclib.practice.trials import Trial
from aoclib.show import export
from aoclib.show.draw.assets import style_sheet
from aoclib.show.draw.image import ImageCanvas
from aoclib.show.draw.markup import board_markup, film_of, legend_markup
from aoclib.show.draw.still import draw_legend
from aoclib.show.panel import Panel
from aoclib.show.player import Player
from aoclib.show.scene import Board, Mark, Reel, Scene, in_use
from aoclib.show.views.answers import ANSWERS

SIGNS = {
    "passed": ("✓", "#009e73"),
    "unusual": ("△", "#e69f00"),
    "not attempted": ("○", "#8a929c"),
    "not judged": ("○", "#8a929c"),
}
LEGEND = {"missed": "missed", "extra": "counted in error"}


def report_html(tone: str, headline: str, paragraphs: list[str], picture: str) -> str:
    sign, colour = SIGNS.get(tone, ("✗", "#d55e00"))
    text = "".join(
        f'<p style="margin:0.3em 0;white-space:pre-wrap">{escape(line)}</p>' for line in paragraphs
    )
    style = (
        f"border-left:4px solid {colour};padding:0.2em 0.8em;line-height:1.5;"
        "display:flex;flex-wrap:wrap;gap:0.5em 1.5em"
    )
    return (
        f'<div class="mathjax_ignore" style="{style}">{picture}'
        f'<div style="flex:1 1 16em;min-width:0;overflow-wrap:anywhere">'
        f"<b>{sign} {escape(headline)}</b>{text}</div></div>"
    )


class Picture(NamedTuple):
    """The grid on which a call failed."""

    board: Board
    scene: Scene
    caption: str
    legend: dict[str, str]

    @property
    def width(self) -> int:
        """In ems."""
        return min(28, max(10, 3 * (self.scene.window.cols + 1)))

    def themed(self) -> str:
        """As markup, which takes the colours of the page."""
        reel = Reel(title="", board=self.board, scenes=[self.scene])
        return (
            f"<style>{style_sheet()}</style>"
            f'<div class="aoc aoc-picture" style="width:{self.width}em">'
            f"{board_markup(reel, self.scene)}{self.caption}"
            f'<div class="aoc-legend">{legend_markup(self.legend)}</div></div>'
        )

    def saved(self) -> str:
        """As an image, which Jupyter shows even in a notebook that it does not trust."""
        canvas = ImageCanvas(14 * self.width + 16)
        inner = canvas.width - 16
        y = canvas.board(self.board, self.scene.window, self.scene.marks, (8, 4, inner, 400))
        y = canvas.paragraph(8, y + 8, inner, self.caption, 12, "muted") + 6
        if self.legend:
            y = draw_legend(canvas, self.legend, 8, y, inner)
        return f"<div>{canvas.finish(y, f'The grid. {self.caption}')}</div>"


def failure_picture(exercise: str, failure: Trial, difference: Difference) -> Picture:
    grid, *others = failure.arguments
    board, caption = Board(grid), ""
    marks: list[Mark] = []
    pointed = [
        Mark(kind, cell)
        for kind, finds in zip(LEGEND, difference, strict=True)
        for cell in dict.fromkeys(cell for find in finds for cell in find.cells)
    ]
    if board.is_large:
        caption = f"The top left of a grid of {len(grid)}x{len(grid[0])}"
    elif exercise in PARTS:
        marks = ANSWERS[EXERCISES[exercise].reference](grid).marks
        caption = (
            "The right answer, drawn" if failure.expected else "There is nothing to count here"
        )
    elif others and exercise in EXERCISES and exercise not in ("day10-ring", "day04-offset"):
        cell = others[0] if isinstance(others[0], tuple) else (others[0], others[1])
        board, marks = Board(grid, margin=0 if board.area.holds(cell) else 2), [Mark("asked", cell)]
        caption = f"The cell is {cell}"
    elif exercise == "day10-ring":
        marks, caption = [Mark("waiting", cell) for cell in others[0]], "The ring that it was given"
    scene = Scene("", board.window(), pointed + marks)
    return Picture(board, scene, caption, in_use(LEGEND, [], *pointed))


@dataclass(repr=False, eq=False)
class ReplayOffer(Panel):
    """A report with a button under it, which gives way to the replay."""

    text: str
    html: str
    saved_html: str
    label: str
    replay: Callable[[], Player]

    def children(self) -> list[Any]:
        layout = {"width": "16em", "max_width": "98%"}
        button = ipywidgets.Button(description=self.label, layout=layout)
        stage = ipywidgets.VBox([button.add_class("aoc-needs-python")])
        button.on_click(lambda _: setattr(stage, "children", [self.replay().widget]))
        return [ipywidgets.HTML(self.html), stage]

    def saved_form(self) -> dict[str, Any]:
        return {"text/html": self.saved_html}

    def __repr__(self) -> str:
        return self.text


def reports_page(name: str, cards: list[str], replay: Player | None) -> bytes:
    opening = f'<div class="aoc"><div class="aoc-rules">{"<br>".join(cards)}<br></div></div>'
    return export.page(
        f"Check of {name}", film_of(replay.reels) if replay else None, 0, opening
    ).encode()
