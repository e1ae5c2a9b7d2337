"""Timelines and slides as files: one page that plays by itself, or a still."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from aoclib.common.files import home_path, write_whole
from aoclib.grid import FilePath
from aoclib.show.draw import assets
from aoclib.show.draw.animation import animation_of, as_json
from aoclib.show.draw.image import ImageCanvas
from aoclib.show.draw.still import WIDTH, draw_still
from aoclib.show.timeline import Timeline

if TYPE_CHECKING:
    from aoclib.show.draw.figure import Still

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline';
               script-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body class="aoc-page">
<main><noscript>This page needs JavaScript.</noscript>{opening}<div id="player"></div></main>
<script type="module">
{script}
const animation = await unpack({animation});
const host = document.getElementById("player");
if (animation) new (animation.slides ? Slides : Player)(host).load(animation, {step});
const focus = () => document.querySelector("[tabindex]")?.focus({{ preventScroll: true }});
focus();
// The page holds nothing else, so the keys stay with it after a click beside it.
addEventListener("click", () => document.activeElement === document.body && focus());
</script>
</body>
</html>
"""
CELLS = "A cell is named (row, column), counting from 0 at the top left."
MAGNIFIER = "Point at the map to magnify a part of it."
KEYS = "Step with the buttons, the slider or the arrow keys."
RING_KEYS = "R goes on by a whole ring."
STOP_KEYS = "N goes to the next stop: a step, marked with a triangle, that bears on the fault."
QUIZ_KEYS = "To answer, click cells or choices, or press their numbers; then press Check or Enter."

STILLS = ".png", ".svg", ".pdf"
GIF_FRAMES = 60  # Each takes a tenth of a second or more to draw.
GIF_MILLISECONDS = 10_000


def has_matplotlib() -> bool:
    """Is matplotlib installed? In a browser's Python it may not be."""
    return find_spec("matplotlib") is not None


def still(timelines: Sequence[Timeline], step: int) -> "Still":
    if not has_matplotlib():
        raise ModuleNotFoundError("a still needs matplotlib, which is not here; save a .html page")
    from aoclib.show.draw.figure import FigureCanvas

    canvas = FigureCanvas(" | ".join(timeline.title for timeline in timelines), WIDTH)
    return canvas.finish(draw_still(canvas, timelines, step))


def image(timelines: Sequence[Timeline], step: int) -> str:
    """The same picture as `still`, as HTML that needs no matplotlib and no script."""
    canvas = ImageCanvas(WIDTH)
    description = " ".join(f"{r.title}: {r.sentences[r.own_step(step)]}" for r in timelines)
    return canvas.finish(draw_still(canvas, timelines, step), description)


def gif_of(timelines: Sequence[Timeline]) -> bytes:
    """A GIF of every step or, of a long recording, of some that are evenly spread."""
    length = max(map(len, timelines))
    steps = np.linspace(0, length - 1, min(length, GIF_FRAMES)).round().astype(int).tolist()
    stills = [still(timelines, step) for step in steps]
    from aoclib.show.draw.figure import as_gif

    each = min(GIF_MILLISECONDS // len(steps), 1000)
    return as_gif(stills, [each] * (len(steps) - 1) + [2500])


def page(title: str, animation: Mapping[str, Any] | None, step: int = 0, opening: str = "") -> str:
    if opening:
        opening = f'<div class="aoc"><div class="aoc-rules">{opening}</div></div>'
    return PAGE.format(
        title=escape(title),
        style=assets.style_sheet(),
        opening=opening,
        script=assets.script(),
        # Either of these could end the script element early, or keep it from ending.
        animation=as_json(animation).replace("</", "<\\/").replace("<!", "\\u003c!"),
        step=step,
    )


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def rules_of(timelines: Sequence[Timeline]) -> list[str]:
    """What a reader needs to know who has seen no lesson."""
    rules = list(dict.fromkeys(rule for timeline in timelines for rule in timeline.rules))
    if any(timeline.board.is_large for timeline in timelines):
        rules.append(f"{CELLS} {MAGNIFIER}")
    elif any(timeline.board.is_map for timeline in timelines):
        rules.append(CELLS)
    if any(timeline.questions for timeline in timelines):
        rules.append(QUIZ_KEYS)
    return rules


def instructions(timelines: Sequence[Timeline]) -> str:
    keys = KEYS if any(len(timeline) > 1 for timeline in timelines) else ""
    if any(timeline.rings for timeline in timelines):
        keys += f" {RING_KEYS}"
    if len(timelines) == 1 and timelines[0].stops:
        keys += f" {STOP_KEYS}"
    rules = rules_of(timelines) or [""]
    rules[-1] = f"{rules[-1]} {keys}".strip()  # In one paragraph, to leave room for the picture.
    return paragraphs(rules)


def player_page(timelines: Sequence[Timeline], step: int, rules: bool) -> str:
    animation = animation_of(timelines)
    heading = "Predict the next step" if animation["quiz"] else "A search, step by step"
    if animation["length"] == 1:
        heading = "A grid"
    title = " | ".join(timeline.title for timeline in timelines)
    return page(
        title, animation, step, f"<h1>{heading}</h1>{instructions(timelines)}" if rules else ""
    )


def save(
    timelines: Sequence[Timeline], step: int, path: FilePath, overwrite: bool, rules: bool
) -> Path:
    file = home_path(path)
    kind = file.suffix.lower()
    if kind == ".html":
        data = player_page(timelines, step, rules).encode()
    elif kind == ".gif":
        data = gif_of(timelines)
    elif kind in STILLS:
        data = still(timelines, step).render(kind[1:])
    else:
        endings = ".html, .gif, .png, .svg or .pdf"
        raise ValueError(f"cannot save {file.name}: the name must end in {endings}")
    write_whole({file: data}, overwrite)
    return file


def save_slides(title: str, animation: Mapping[str, Any], path: FilePath, overwrite: bool) -> Path:
    file = home_path(path)
    if file.suffix.lower() != ".html":
        raise ValueError(f"cannot save {file.name}: the name of slides must end in .html")
    write_whole({file: page(title, animation).encode()}, overwrite)
    return file
