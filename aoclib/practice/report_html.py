"""A report as a notebook shows it: the verdict, the grid, and a button for the replay."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from aoclib.practice.exercises import EXERCISES, PARTS
from aoclib.practice.trials import Trial
from aoclib.show.draw.assets import style_sheet
from aoclib.show.draw.markup import picture_html
from aoclib.show.panel import Panel
from aoclib.show.player import Player
from aoclib.show.scene import Board, Mark
from aoclib.show.views.answers import ANSWERS


def report_html(verdict: str, headline: str, paragraphs: list[str], picture: str) -> str:
    sign, colour = {"passed": ("✓", "#009e73"), "not attempted": ("○", "#8a929c")}.get(
        verdict, ("✗", "#d55e00")
    )
    text = "".join(f'<p style="margin:0.3em 0">{escape(line)}</p>' for line in paragraphs)
    style = (
        f"border-left:4px solid {colour};padding:0.2em 0.8em;line-height:1.5;"
        "display:flex;flex-wrap:wrap;gap:0.5em 1.5em"
    )
    return (
        f'<div class="mathjax_ignore" style="{style}">{picture}'
        f'<div style="flex:1 1 16em;min-width:0;overflow-wrap:anywhere">'
        f"<b>{sign} {escape(headline)}</b>{text}</div></div>"
    )


def failure_picture(exercise: str, failure: Trial) -> str:
    grid, *others = failure.arguments
    board, caption = Board(grid), ""
    marks: list[Mark] = []
    if exercise in PARTS:
        marks = ANSWERS[EXERCISES[exercise].reference](grid).marks
        caption = (
            "The right answer, drawn" if failure.expected else "There is nothing to count here"
        )
    elif others:
        cell = others[0] if isinstance(others[0], tuple) else (others[0], others[1])
        board, marks = Board(grid, margin=0 if board.area.holds(cell) else 2), [Mark("asked", cell)]
        caption = f"The cell is {cell}"
    width = min(28, max(9, 3 * (board.window().cols + 1)))
    return (
        f'<style>{style_sheet()}</style><div class="aoc aoc-picture" style="width:{width}em">'
        f"{picture_html(board, board.window(), marks)}{caption}</div>"
    )


class ReplayOffer(Panel):
    """A report with a button under it, which gives way to the replay."""

    def __init__(self, text: str, html: str, replay: Callable[[], Player]) -> None:
        self.text, self.html, self.replay = text, html, replay

    def children(self) -> list[Any]:
        layout = {"width": "16em", "max_width": "98%"}
        button = ipywidgets.Button(description="Replay my code on this grid", layout=layout)
        stage = ipywidgets.VBox([button.add_class("aoc-needs-python")])
        button.on_click(lambda _: setattr(stage, "children", [self.replay().widget]))
        return [ipywidgets.HTML(self.html), stage]

    def saved_form(self) -> dict[str, Any]:
        return {"text/html": self.html}

    def __repr__(self) -> str:
        return self.text
