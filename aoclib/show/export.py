"""Reels and slides as files: one page that plays by itself, or a still."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoclib.files import home_path, write_whole
from aoclib.grid import FilePath
from aoclib.show.draw import assets
from aoclib.show.draw.image import ImageCanvas
from aoclib.show.draw.markup import as_json, film_of
from aoclib.show.draw.still import WIDTH, draw_still
from aoclib.show.scene import Reel

if TYPE_CHECKING:
    from aoclib.show.draw.figure import Still

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body class="aoc-page">
<main><noscript>This page needs JavaScript.</noscript>{opening}<div id="player"></div></main>
<script type="module">
{script}
const film = {film};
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
OVERVIEW = "The small picture is the whole grid, with a frame round the part shown large."
KEYS = "Step with the buttons, the slider or the arrow keys."
STOP_KEYS = "N goes to the next stop: a step, marked with a triangle, that bears on the fault."
QUIZ_KEYS = "To answer, click cells or choices, or press their numbers; then press Check or Enter."


def has_matplotlib() -> bool:
    """The browser's Python may not."""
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
    description = " ".join(f"{reel.title}: {reel.scene(step).sentence}" for reel in reels)
    return canvas.finish(draw_still(canvas, reels, step), description)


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
        rules.append(f"{CELLS} {OVERVIEW}")
    elif any(reel.board.is_map for reel in reels):
        rules.append(CELLS)
    if any(reel.questions for reel in reels):
        rules.append(QUIZ_KEYS)
    return rules


def instructions(reels: Sequence[Reel]) -> str:
    keys = KEYS if any(len(reel.scenes) > 1 for reel in reels) else ""
    if len(reels) == 1 and reels[0].stops:
        keys += f" {STOP_KEYS}"
    rules = rules_of(reels) or [""]
    rules[-1] = f"{rules[-1]} {keys}".strip()  # In one paragraph, to leave room for the picture.
    return paragraphs(rules)


def player_page(reels: Sequence[Reel], step: int) -> str:
    film = film_of(reels)
    heading = "Predict the next step" if film["quiz"] else "A search, step by step"
    if len(film["frames"]) == 1:
        heading = "A grid"
    title = " | ".join(reel.title for reel in reels)
    return page(title, film, step, f"<h1>{heading}</h1>{instructions(reels)}")


def save(reels: Sequence[Reel], step: int, path: FilePath, overwrite: bool) -> Path:
    file = home_path(path)
    kind = file.suffix.lower().removeprefix(".")
    if kind not in ("html", "png", "svg", "pdf"):
        raise ValueError(f"cannot save {file.name}: the name must end in .html, .png, .svg or .pdf")
    data = player_page(reels, step).encode() if kind == "html" else still(reels, step).render(kind)
    write_whole({file: data}, overwrite)
    return file


def save_slides(title: str, film: Mapping[str, Any], path: FilePath, overwrite: bool) -> Path:
    file = home_path(path)
    if file.suffix.lower() != ".html":
        raise ValueError(f"cannot save {file.name}: the name of slides must end in .html")
    write_whole({file: page(title, film).encode()}, overwrite)
    return file
