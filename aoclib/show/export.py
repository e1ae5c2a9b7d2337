"""Reels and slides as files: one page that plays by itself, or a still."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from aoclib.common.files import home_path, write_whole
from aoclib.grid import FilePath
from aoclib.show.draw import assets
from aoclib.show.draw.film import as_json, film_of
from aoclib.show.draw.image import ImageCanvas
from aoclib.show.draw.still import WIDTH, draw_still
from aoclib.show.reel import Reel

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
const film = await unpack({film});
if (film) new (film.slides ? Slides : Player)(document.getElementById("player")).load(film, {step});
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


def still(reels: Sequence[Reel], step: int) -> "Still":
    if not has_matplotlib():
        raise ModuleNotFoundError("a still needs matplotlib, which is not here; save a .html page")
    from aoclib.show.draw.figure import FigureCanvas

    canvas = FigureCanvas(" | ".join(reel.title for reel in reels), WIDTH)
    return canvas.finish(draw_still(canvas, reels, step))


def image(reels: Sequence[Reel], step: int) -> str:
    """The same picture as `still`, as HTML that needs no matplotlib and no script."""
    canvas = ImageCanvas(WIDTH)
    description = " ".join(f"{r.title}: {r.sentences[r.own_step(step)]}" for r in reels)
    return canvas.finish(draw_still(canvas, reels, step), description)


def animation(reels: Sequence[Reel]) -> bytes:
    """A GIF of every step or, of a long recording, of some that are evenly spread."""
    length = max(map(len, reels))
    steps = np.linspace(0, length - 1, min(length, GIF_FRAMES)).round().astype(int).tolist()
    stills = [still(reels, step) for step in steps]
    from aoclib.show.draw.figure import as_gif

    each = min(GIF_MILLISECONDS // len(steps), 1000)
    return as_gif(stills, [each] * (len(steps) - 1) + [2500])


def page(title: str, film: Mapping[str, Any] | None, step: int = 0, opening: str = "") -> str:
    if opening:
        opening = f'<div class="aoc"><div class="aoc-rules">{opening}</div></div>'
    return PAGE.format(
        title=escape(title),
        style=assets.style_sheet(),
        opening=opening,
        script=assets.script(),
        # Either of these could end the script element early, or keep it from ending.
        film=as_json(film).replace("</", "<\\/").replace("<!", "\\u003c!"),
        step=step,
    )


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def rules_of(reels: Sequence[Reel]) -> list[str]:
    """What a reader needs to know who has seen no lesson."""
    rules = list(dict.fromkeys(rule for reel in reels for rule in reel.rules))
    if any(reel.board.is_large for reel in reels):
        rules.append(f"{CELLS} {MAGNIFIER}")
    elif any(reel.board.is_map for reel in reels):
        rules.append(CELLS)
    if any(reel.questions for reel in reels):
        rules.append(QUIZ_KEYS)
    return rules


def instructions(reels: Sequence[Reel]) -> str:
    keys = KEYS if any(len(reel) > 1 for reel in reels) else ""
    if any(reel.rings for reel in reels):
        keys += f" {RING_KEYS}"
    if len(reels) == 1 and reels[0].stops:
        keys += f" {STOP_KEYS}"
    rules = rules_of(reels) or [""]
    rules[-1] = f"{rules[-1]} {keys}".strip()  # In one paragraph, to leave room for the picture.
    return paragraphs(rules)


def player_page(reels: Sequence[Reel], step: int, rules: bool) -> str:
    film = film_of(reels)
    heading = "Predict the next step" if film["quiz"] else "A search, step by step"
    if film["length"] == 1:
        heading = "A grid"
    title = " | ".join(reel.title for reel in reels)
    return page(title, film, step, f"<h1>{heading}</h1>{instructions(reels)}" if rules else "")


def save(reels: Sequence[Reel], step: int, path: FilePath, overwrite: bool, rules: bool) -> Path:
    file = home_path(path)
    kind = file.suffix.lower()
    if kind == ".html":
        data = player_page(reels, step, rules).encode()
    elif kind == ".gif":
        data = animation(reels)
    elif kind in STILLS:
        data = still(reels, step).render(kind[1:])
    else:
        endings = ".html, .gif, .png, .svg or .pdf"
        raise ValueError(f"cannot save {file.name}: the name must end in {endings}")
    write_whole({file: data}, overwrite)
    return file


def save_slides(title: str, film: Mapping[str, Any], path: FilePath, overwrite: bool) -> Path:
    file = home_path(path)
    if file.suffix.lower() != ".html":
        raise ValueError(f"cannot save {file.name}: the name of slides must end in .html")
    write_whole({file: page(title, film).encode()}, overwrite)
    return file
