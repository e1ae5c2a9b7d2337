"""The script and the style sheet that a browser needs to play an animation."""

from functools import cache
from importlib.resources import files

from aoclib.show.draw.svg import MONO, colour_rules

SCRIPTS = "animation", "picture", "fit", "stage", "pointer", "quiz", "player", "slides"


def read(name: str) -> str:
    return files("aoclib.show").joinpath("web", name).read_text("utf-8")


def script() -> str:
    """Defines `unpack`, and the classes `Player` and `Slides`."""
    return "".join(read(f"{name}.js") for name in SCRIPTS)


@cache
def style_sheet() -> str:
    light, dark = colour_rules(0), colour_rules(1)
    return (
        f".aoc{{{light};--mono:{MONO}}}"
        f'[data-jp-theme-light="false"] .aoc{{{dark};color-scheme:dark}}'
        f"@media(prefers-color-scheme:dark){{.aoc-page .aoc{{{dark}}}}}"
        f"{read('player.css')}{read('slides.css')}"
    )
