"""A report as a notebook shows it: the verdict, the grid, and a button for the replay."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import ipywidgets

from aoclib.practice.diagnosis.findings import Excerpt
from aoclib.show import export
from aoclib.show.draw.animation import animation_of
from aoclib.show.panel import Panel, complaint
from aoclib.show.player import Player

SIGNS = {
    "passed": ("✓", "#009e73"),
    "unusual": ("△", "#e69f00"),
    "not attempted": ("○", "#8a929c"),
    "not judged": ("○", "#8a929c"),
}


def paragraph_html(paragraph: str) -> str:
    if not isinstance(paragraph, Excerpt):
        return f'<p style="margin:0.3em 0;white-space:pre-wrap">{escape(paragraph)}</p>'
    lines = []
    for line in paragraph.split("\n"):
        look = "background:rgba(230,159,0,0.28)" if line.startswith(">") else "opacity:0.7"
        # A line that is too long wraps, and hangs under its own start.
        indent = min(len(line) - len(line.lstrip("> 0123456789")) + 2, 24)
        hanging = f"padding-left:{indent}ch;text-indent:-{indent}ch"
        lines.append(f'<div style="{look};{hanging}">{escape(line)}</div>')
    style = "margin:0.3em 0;font:0.92em/1.45 monospace;white-space:pre-wrap"
    return f'<div style="{style}">{"".join(lines)}</div>'


def report_html(tone: str, headline: str, paragraphs: list[str], picture: str) -> str:
    sign, colour = SIGNS.get(tone, ("✗", "#d55e00"))
    text = "".join(map(paragraph_html, paragraphs))
    style = (
        f"border-left:4px solid {colour};padding:0.2em 0.8em;line-height:1.5;"
        "display:flex;flex-wrap:wrap;gap:0.5em 1.5em"
    )
    return (
        f'<div class="mathjax_ignore" style="{style}">{picture}'
        f'<div style="flex:1 1 16em;min-width:0;overflow-wrap:anywhere">'
        f"<b>{sign} {escape(headline)}</b>{text}</div></div>"
    )


@dataclass(repr=False, eq=False)
class ReplayOffer(Panel):
    """A report with a button under it, which gives way to the replay."""

    text: str
    html: str
    label: str
    replay: Callable[[], Player]

    def children(self) -> list[Any]:
        layout = {"width": "16em", "max_width": "98%"}
        button = ipywidgets.Button(description=self.label, layout=layout)
        stage = ipywidgets.VBox([button.add_class("aoc-needs-python")])
        button.on_click(partial(self.on_click, stage))
        return [ipywidgets.HTML(self.html), stage]

    def on_click(self, stage: Any, button: Any) -> None:
        button.description, button.disabled = "Recording your code…", True
        try:
            player = self.replay()
        except ValueError as error:
            stage.children = [button, ipywidgets.HTML(complaint(error))]
        else:
            player.takes_keys = True
            stage.children = [player.widget]
        finally:
            button.description, button.disabled = self.label, False

    def saved_form(self) -> dict[str, Any]:
        return {"text/html": self.html}

    def __repr__(self) -> str:
        return self.text


def reports_page(name: str, cards: list[str], replay: Player | None) -> bytes:
    title, opening = f"Check of {name}", "".join(f"{card}<br>" for card in cards)
    if replay is None:
        return export.page(title, None, 0, opening).encode()
    opening += export.instructions(replay.timelines)
    return export.page(title, animation_of(replay.timelines), replay.step, opening).encode()
