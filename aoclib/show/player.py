"""The one player: a screen that steps without the kernel, under controls that need it."""

import copy
import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import ipywidgets
import traitlets

from aoclib.common.files import home_path
from aoclib.grid import Cell, FilePath, GridError, as_text
from aoclib.record.columns import OnDemand
from aoclib.show import export
from aoclib.show.draw import assets
from aoclib.show.draw.animation import animation_of, as_json
from aoclib.show.kept_grid import START_AGAIN, KeptGrid
from aoclib.show.panel import Panel, ScriptedWidget, complaint
from aoclib.show.timeline import Timeline
from aoclib.show.views.questions import with_answer
from aoclib.show.views.view import View

if TYPE_CHECKING:
    from aoclib.show.draw.figure import Still


class Screen(ScriptedWidget):
    _esm = assets.script() + assets.read("reconnect.js") + assets.read("widget.js")
    _css = assets.style_sheet()
    animation = traitlets.Unicode().tag(sync=True)
    step = traitlets.Int().tag(sync=True)
    # At a question whose answer is on the screen, the choices that were picked.
    picks = traitlets.Any(None).tag(sync=True)
    slides = traitlets.Bool().tag(sync=True)

    @contextmanager
    def busy(self, announce: bool = False) -> Iterator[None]:
        """Tell the script that Python is at work, so that it holds its next message back."""
        if announce:
            self.send({"busy": True})
        try:
            yield
        finally:
            self.send({"busy": False})

    def show(self, animation: str, step: int) -> None:
        with self.hold_sync():
            self.step, self.animation = step, animation


class Player(Panel):
    """Plays a view. Each of `controls` makes a widget that sets the view's field of that name."""

    def __init__(self, view: View, controls: Mapping[str, Callable[[], Any]] | None = None) -> None:
        self.view = view
        self.timelines: Sequence[Timeline] = view.timelines()
        self.make_controls = dict(controls or {})
        self.edition = 1  # Counts the views shown.
        self.brush = ""  # What the stroke in hand paints.
        self.kept: KeptGrid | None = None
        self.still = ""  # The last saved picture, and the edition and step that it shows.
        self.still_of = (0, 0)
        self._step = self.stops[0] if self.stops else 0
        self.takes_keys = False  # As soon as it is shown, with no click.

    @property
    def stops(self) -> list[int]:
        """In the replay of a failed check, the steps that deal with what went wrong."""
        return list(self.timelines[0].stops) if len(self.timelines) == 1 else []

    @property
    def steps(self) -> Sequence[Any]:
        """The recording, as plain data. For a comparison, one from each side at every step."""
        recordings = [timeline.steps for timeline in self.timelines if timeline.steps]
        if len(recordings) == 1:
            return recordings[0]
        return OnDemand(len(self), lambda step: tuple(r[min(step, len(r) - 1)] for r in recordings))

    @property
    def result(self) -> Any:
        """What the recorded function returned. For a comparison, one from each side."""
        results = tuple(timeline.result for timeline in self.timelines if timeline.steps)
        return results[0] if len(results) == 1 else results

    @property
    def grid(self) -> Any:
        """A copy of the grid, with any changes that were made to it."""
        view = self.latest_view()
        if view.grid is None:
            return None
        return [row[:] for row in view.grid]

    @property
    def step(self) -> int:
        """The step on the screen. Set it to move there; -1 is the last."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = self.numbered(step)
        if self.is_shown:
            if self.screen.step != self._step:
                self.screen.picks = None  # They were another question's.
            self.screen.step = self._step

    def numbered(self, step: int) -> int:
        if not -len(self) <= step < len(self):
            raise IndexError(f"there is no step {step}; the steps are 0 to {len(self) - 1}")
        return range(len(self))[step]

    def at(self, step: int) -> Self:
        """The player, moved to that step, for the last line of a cell."""
        self.step = step
        return self

    def __len__(self) -> int:
        return max(map(len, self.timelines))

    def figure(self, step: int | None = None) -> "Still":
        """A matplotlib still of a step; by default the one on the screen."""
        step = self.step if step is None else self.numbered(step)
        return export.still(self.as_seen() if step == self.step else self.timelines, step)

    def save(self, path: FilePath, overwrite: bool = False, *, rules: bool = True) -> Path:
        """Write a page that plays by itself (.html), an animation (.gif), or a still of this step.

        A still is a .png, .svg or .pdf. With `rules=False` a page holds only the player.
        """
        is_a_still = home_path(path).suffix.lower() in export.STILLS
        timelines = self.as_seen() if is_a_still else self.timelines
        return export.save(timelines, self.step, path, overwrite, rules)

    def as_seen(self) -> Sequence[Timeline]:
        """The timelines, with the answer to this step's question if that is on the screen."""
        if not self.is_shown or self.screen.picks is None:
            return self.timelines
        return [with_answer(timeline, self.step, self.screen.picks) for timeline in self.timelines]

    def keep(self, path: FilePath) -> Self:
        """Keep a maze or a hunt in a file: start from what is there, and write each change."""
        first = self.kept.first if self.kept else as_text(self.view.grid)
        self.view.with_text(first, "")  # Refuses a view that has nothing to keep.
        self.kept = KeptGrid(home_path(path).absolute(), first)
        if (view := self.kept.current(self.view)) is not self.view:
            self.play(view, view.timelines(), step=0)
        return self

    def click(self, cell: Cell) -> None:
        """Do what a click on the board does."""
        is_on_the_grid = self.timelines[0].board.area.holds(cell)
        if is_on_the_grid and self.view.handles:
            self.drag([cell])
        elif is_on_the_grid and self.view.tip:
            self.change(lambda: self.latest_view().clicked(cell))
        elif steps := (self.timelines[0].touching or {}).get(cell):
            self.step = next((step for step in steps if step > self.step), steps[0])

    def drag(self, cells: Sequence[Cell], begins: bool = True) -> None:
        """Do what a stroke over these cells does, or go on with the one before."""
        if begins:
            # It asks for the opposite of what is on the screen, whatever a kept file now holds.
            is_on_the_grid = self.timelines[0].board.area.holds(cells[0])
            self.brush = self.view.brush_at(cells[0]) if is_on_the_grid else ""
        if self.brush:
            self.change(lambda: self.latest_view().painted(self.brush, cells))

    def latest_view(self) -> View:
        return self.kept.current(self.view) if self.kept else self.view

    def change(self, next_view: Callable[[], View]) -> None:
        """Show another view or, if it cannot be made, keep this one and say why."""
        try:
            view = next_view()
            if view is self.view:
                return
            timelines = view.timelines()
            if self.kept:
                self.kept.write(as_text(view.grid))
        except (GridError, OSError) as error:
            self.notice.value, self.notice.layout.display = complaint(error), None
            return
        self.play(view, timelines, view.opening_step(max(map(len, timelines))))

    def play(self, view: View, timelines: Sequence[Timeline], step: int) -> None:
        self.view, self.timelines, self._step = view, timelines, step
        self.edition += 1
        if self.is_shown:
            self.screen.show(self.animation(), step)
        if "notice" in vars(self):
            self.notice.value, self.notice.layout.display = "", "none"
        for name, control in vars(self).get("controls", {}).items():
            control.value = getattr(view, name)
        if self.kept and "restart" in vars(self):
            self.restart.description = self.kept.button_label(self.view)

    def animation(self) -> str:
        return as_json(animation_of(self.timelines) | self.offers() | {"focus": self.takes_keys})

    def offers(self) -> dict[str, Any]:
        """What the pointer can do in the player, as long as there is a Python to answer."""
        return {"tip": self.view.tip, "handles": self.view.handles}

    @property
    def is_shown(self) -> bool:
        return "screen" in vars(self)

    @cached_property
    def screen(self) -> Screen:
        screen = Screen(animation=self.animation(), step=self.step)
        screen.on_msg(lambda _, message, __: self.on_message(message))
        screen.observe(lambda change: setattr(self, "_step", change["new"]), "step")
        return screen

    @cached_property
    def notice(self) -> Any:
        return ipywidgets.HTML(layout={"display": "none"})

    @cached_property
    def controls(self) -> dict[str, Any]:
        controls = {name: make() for name, make in self.make_controls.items()}
        for name, control in controls.items():
            control.value = getattr(self.view, name)
            control.style.description_width = "initial"
            control.layout.max_width = "98%"
            control.observe(partial(self.on_control, name), "value")
        return controls

    @cached_property
    def restart(self) -> Any:
        """The button that sets a kept grid aside, or brings it back."""
        label = self.kept.button_label(self.view) if self.kept else ""
        button = ipywidgets.Button(description=label, layout={"width": "13em"})
        button.on_click(self.on_restart)
        return button

    def on_restart(self, button: Any) -> None:
        if self.kept:
            is_undo = button.description != START_AGAIN
            action = self.kept.brought_back if is_undo else self.kept.started_again
            # A copy counts as a change, so a half-typed grid is cleared from its box too.
            self.change(lambda: copy.copy(action(self.view)))
            button.description = self.kept.button_label(self.view)
            self.renew_saved_form()

    def on_message(self, message: Mapping[str, Any]) -> None:
        with self.screen.busy():
            self.obey(message)
        if not message.get("goesOn"):
            self.renew_saved_form()

    def obey(self, message: Mapping[str, Any]) -> None:
        if "cell" in message:
            self.click(tuple(message["cell"]))
        elif message["stroke"]:
            self.drag(list(map(tuple, message["stroke"])), message["begins"])

    def on_control(self, name: str, change: Mapping[str, Any]) -> None:
        if change["new"] != getattr(self.view, name) or self.notice.value:
            values = {name: control.value for name, control in self.controls.items()}
            with self.screen.busy(announce=True):  # The script does not hear of the controls.
                self.change(partial(dataclasses.replace, self.view, **values))  # type: ignore[type-var]
            self.renew_saved_form()

    def children(self) -> list[Any]:
        controls = list(self.controls.values())
        if self.kept:
            controls.append(self.restart)
        if not controls:
            return [self.notice, self.screen]
        row = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})
        return [row.add_class("aoc-needs-python"), self.notice, self.screen]

    @property
    def poster(self) -> int:
        """The step that stands for the player in a saved notebook."""
        return self.step or max(timeline.poster for timeline in self.timelines)

    def image(self) -> str:
        if self.still_of != (self.edition, self.poster):
            self.still_of = (self.edition, self.poster)
            self.still = export.image(self.timelines, self.poster)
        return self.still

    def saved_form(self) -> dict[str, Any]:
        note = self.kept.note_for_the_notebook(self.view) if self.kept else ""
        return {"text/html": note + self.image()}

    def close(self) -> None:
        super().close()
        for name in "screen", "notice", "controls", "restart":
            vars(self).pop(name, None)

    def __repr__(self) -> str:
        """Each title and last sentence, so that nbval notices when a recording changes."""
        return "\n".join(
            f"{timeline.title} ({len(timeline):,} scenes): {timeline.sentences[-1]}"
            for timeline in self.timelines
        )


def queue_lengths(players: Sequence[Any]) -> list[tuple[str, list[int]]]:
    """For a chart: the title of each search, and how many places wait after each turn."""
    if not all(
        isinstance(p, Player) and hasattr(p.timelines[0].steps[0], "length") for p in players
    ):
        raise TypeError("pass the players of searches, as in queue_length(show.bfs(grid))")
    lines = []
    for timeline in (
        timeline
        for player in players
        for timeline in player.timelines
        if "waiting" in timeline.counters
    ):
        turns = timeline.counters["taken"][-1]
        lines.append((timeline.title, timeline.counters["waiting"][: turns + 1].tolist()))
    return lines
