"""The one player: a screen that steps without the kernel, under controls that need it."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from aoclib.grid import Cell, FilePath, GridError
from aoclib.show import export
from aoclib.show.draw import svg
from aoclib.show.draw.canvas import Still
from aoclib.show.draw.markup import film_json
from aoclib.show.draw.still import still
from aoclib.show.scene import Reel
from aoclib.show.views.view import View


class Screen(anywidget.AnyWidget):
    _esm = svg.asset("player.js")
    _css = svg.style_sheet()
    film = traitlets.Unicode().tag(sync=True)
    step = traitlets.Int().tag(sync=True)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """Widgets that leave a still picture and a line of text where they cannot run."""

    def poster(self) -> Still | None:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
        if figure := self.poster():
            bundle["image/png"] = figure._repr_png_()
        return bundle


def paragraph(text: str, colour: str = "inherit") -> str:
    """`text` for an HTML widget, where it stays text."""
    style = f"margin:0;line-height:1.5;color:{colour}"
    return f'<p class="mathjax_ignore" role="status" style="{style}">{escape(text)}</p>'


def complaint(error: Exception) -> str:
    return paragraph(str(error), "var(--jp-error-color0, #b71c1c)")


class Player(Panel):
    """Plays a view. Each of `controls` is a widget that sets the view's field of that name."""

    def __init__(self, view: View, controls: Mapping[str, Any] | None = None) -> None:
        self.view = view
        self.reels: Sequence[Reel] = view.reels()
        self.controls = dict(controls or {})
        self.screen = Screen(film=film_json(self.reels, view.tip))
        self.screen.on_msg(
            lambda _, message, __: self.click(tuple(message["cell"]), message["area"])
        )
        self.notice = ipywidgets.HTML(layout={"display": "none"})
        for name, control in self.controls.items():
            control.value = getattr(view, name)
            control.style.description_width = "initial"
            control.observe(partial(self.control_changed, name), "value")
        row = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.notice, self.screen])

    @property
    def steps(self) -> Sequence[Any]:
        """The recording, as plain data. For a comparison, one from each side at every step."""
        if len(self.reels) == 1:
            return self.reels[0].steps
        return [
            tuple(reel.steps[min(step, len(reel.steps) - 1)] for reel in self.reels)
            for step in range(len(self))
        ]

    @property
    def result(self) -> Any:
        """What the recorded function returned. For a comparison, one from each side."""
        results = tuple(reel.result for reel in self.reels)
        return results[0] if len(results) == 1 else results

    @property
    def step(self) -> int:
        """The step on the screen. Set it to move there; -1 is the last."""
        return self.screen.step

    @step.setter
    def step(self, step: int) -> None:
        self.screen.step = range(len(self))[step]

    def __len__(self) -> int:
        return max(len(reel.scenes) for reel in self.reels)

    def figure(self, step: int | None = None) -> Still:
        """A matplotlib still of a step; by default the one on the screen."""
        return still(self.reels, self.step if step is None else range(len(self))[step])

    def poster(self) -> Still:
        return self.figure(self.step or max(reel.poster for reel in self.reels))

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        """Write a page that plays by itself (.html) or a still of this step (.png, .svg, .pdf)."""
        return export.save(self.reels, self.step, path, overwrite)

    def click(self, cell: Cell, area: str = "board") -> None:
        """Do what a click on the "board" or the "overview" does."""
        if area == "overview":
            self.change(partial(self.view.panned, self.reels[0].board.area.nearest(cell)))
        elif self.reels[0].board.area.holds(cell):
            self.change(partial(self.view.clicked, cell))

    def control_changed(self, name: str, change: Mapping[str, Any]) -> None:
        if change["new"] != getattr(self.view, name) or self.notice.value:
            values = {name: control.value for name, control in self.controls.items()}
            self.change(partial(dataclasses.replace, self.view, **values))  # type: ignore[type-var]

    def change(self, next_view: Callable[[], View]) -> None:
        """Show another view or, if it cannot be made, keep this one and say why."""
        try:
            view = next_view()
            if view is self.view:
                return
            reels = view.reels()
        except GridError as error:
            self.notice.value, self.notice.layout.display = complaint(error), None
            return
        self.notice.value, self.notice.layout.display = "", "none"
        self.view, self.reels = view, reels
        with self.screen.hold_sync():
            self.screen.step = view.opening_step(self.step, len(self))
            self.screen.film = film_json(reels, view.tip)
        for name, control in self.controls.items():
            control.value = getattr(view, name)

    def __repr__(self) -> str:
        """Fixed for a given recording, so that nbval notices when one changes."""
        return "\n".join(
            f"{reel.title} ({len(reel.scenes):,} scenes): {reel.scenes[-1].sentence}"
            for reel in self.reels
        )
