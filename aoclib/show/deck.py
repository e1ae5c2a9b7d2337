"""A class as slides: headings with a player or a few points under each, run by a clicker."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from aoclib.grid import FilePath
from aoclib.show import export
from aoclib.show.draw.animation import animation_of, as_json
from aoclib.show.draw.markup import with_code
from aoclib.show.panel import Panel
from aoclib.show.player import Player, Screen


class Slide:
    """A heading over a player, or over lines of text.

    `steps` are those of the player's that the clicker visits. By default that is all of them or,
    in a quiz, the questions. With `code=False` the player's code is left out.
    """

    def __init__(
        self,
        heading: str,
        *content: Player | str,
        steps: Iterable[int] | None = None,
        code: bool = True,
    ) -> None:
        self.heading, self.code = heading, code
        self.points = [part for part in content if isinstance(part, str)]
        players = [part for part in content if isinstance(part, Player)]
        if len(self.points) < len(content) and (len(content) > 1 or not players):
            raise TypeError("a slide holds one player, or lines of text")
        self.player = players[0] if players else None
        if isinstance(steps, int):
            raise TypeError(f"steps lists the steps to visit, as in steps=[0, {steps}]")
        self.steps = [] if steps is None else list(steps)
        if self.player and any(not -len(self.player) <= s < len(self.player) for s in self.steps):
            raise ValueError(f"the player of {heading!r} has steps 0 to {len(self.player) - 1}")

    def data(self, clickable: bool) -> dict[str, Any]:
        data = {
            "heading": with_code(self.heading),
            "points": "".join(map(point_markup, self.points)),
            "codeSize": self.code_size(),
            "rules": "",
        }
        if self.player is None:
            return data
        animation = animation_of(self.player.timelines, legend_grows=True)
        animation |= {"visits": self.visits(len(self.player))}
        if clickable:
            animation |= self.player.offers()
        rules = export.paragraphs([*export.rules_of(self.player.timelines), animation["tip"]])
        return data | {"animation": animation, "code": self.code, "rules": rules}

    def code_size(self) -> tuple[int, int]:
        """The lines on the slide, and the length of the longest one in a listing."""
        listings = [as_listing(point) for point in self.points if is_a_listing(point)]
        widths = [len(line) for listing in listings for line in listing.splitlines()]
        return len(widths) + len(self.points), max(widths, default=1)

    def visits(self, length: int) -> list[int] | None:
        """The slide's steps that the player still has. A new wall may have made it shorter."""
        if not self.steps:
            return None
        from_the_start = [step + length if step < 0 else step for step in self.steps]
        return sorted({max(0, min(step, length - 1)) for step in from_the_start})


def is_a_listing(point: str) -> bool:
    return "\n" in point.strip()


def as_listing(point: str) -> str:
    return textwrap.dedent(point).strip("\n").rstrip()


def point_markup(point: str) -> str:
    if is_a_listing(point):
        return f"<pre>{escape(as_listing(point))}</pre>"
    return f"<p>{with_code(point)}</p>"


class Presentation:
    """The slides in a notebook, where a click on a picture asks Python for a new one."""

    def __init__(self, slides: Sequence[Slide]) -> None:
        self.slides = slides
        self.players = {n: slide.player for n, slide in enumerate(slides) if slide.player}
        self.first_views = {number: player.view for number, player in self.players.items()}
        self.data = [slide.data(clickable=True) for slide in slides]
        self.screen = Screen(animation=as_json({"slides": self.data}), slides=True)
        self.screen.on_msg(lambda _, message, __: self.on_message(message))

    def on_message(self, message: Mapping[str, Any]) -> None:
        with self.screen.busy():
            if "slide" in message:
                self.pass_on(message["slide"], message)
            else:
                self.undo_clicks()

    def pass_on(self, number: int, message: Mapping[str, Any]) -> None:
        player = self.players[number]
        edition = player.edition
        player.obey(message)
        if player.edition != edition:
            self.send(number)

    def undo_clicks(self) -> None:
        """Go back to each slide's first view, but leave a grid that is kept in a file."""
        for number, view in self.first_views.items():
            player = self.players[number]
            if player.view is not view and not player.kept:
                player.play(view, view.timelines(), step=0)
                self.send(number)

    def send(self, number: int) -> None:
        self.data[number] = self.slides[number].data(clickable=True)
        animation = as_json({"slides": self.data, "changed": number})
        self.screen.show(animation, self.players[number].step)


class Slides(Panel):
    def __init__(self, slides: Sequence[Slide]) -> None:
        if not slides or not all(isinstance(slide, Slide) for slide in slides):
            raise TypeError(
                'give slides one by one, as in show.slides(Slide("Heading", player), ...)'
            )
        self.slides = slides

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        """Write a page that presents by itself, with no kernel or network."""
        animation = {"slides": [slide.data(clickable=False) for slide in self.slides]}
        return export.save_slides(self.slides[0].heading, animation, path, overwrite)

    def children(self) -> list[Any]:
        return [Presentation(self.slides).screen]

    def image(self) -> str:
        return next((slide.player.image() for slide in self.slides if slide.player), "")

    def saved_form(self) -> dict[str, Any]:
        return next((slide.player.saved_form() for slide in self.slides if slide.player), {})

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {slide.heading}" for n, slide in enumerate(self.slides, start=1))
