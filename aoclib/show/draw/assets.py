"""The script and the style sheet that a browser needs to play a film."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from aoclib.show.draw.palette import COLOURS, STYLES, Style
from aoclib.show.draw.svg import units

MONO = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace'


def read(name: str) -> str:
    return files("aoclib.show").joinpath("web", name).read_text("utf-8")


def script() -> str:
    """Defines the classes `Player` and `Slides`."""
    return "".join(map(read, ["fit.js", "quiz.js", "player.js", "slides.js"]))


def rule(name: str, style: Style) -> str:
    fill = f"var(--{style.fill});fill-opacity:{style.opacity:.3g}" if style.fill else "none"
    stroke = ""
    if style.stroke:
        stroke = f";stroke:var(--{style.stroke});stroke-width:{units(style.width)}"
    dashes = ";stroke-dasharray:2 2.6" if style.dashed else ""
    return f".aoc svg .{name}{{fill:{fill}{stroke}{dashes}}}"


def drawing_style(styles: Iterable[str] = STYLES) -> str:
    """All that a board needs: the colours of both themes, and the look of each kind of shape."""
    light, dark = (
        ";".join(f"--{name}:{pair[theme]}" for name, pair in COLOURS.items()) for theme in (0, 1)
    )
    return (
        f".aoc{{{light};--mono:{MONO}}}"
        f'[data-jp-theme-light="false"] .aoc{{{dark};color-scheme:dark}}'
        f"@media(prefers-color-scheme:dark){{.aoc-page .aoc{{{dark}}}}}"
        ".aoc svg{stroke-linecap:round;stroke-linejoin:round;user-select:none}"
        ".aoc svg text{font-family:var(--mono);font-weight:600;text-anchor:middle;"
        "dominant-baseline:central}" + "".join(rule(name, STYLES[name]) for name in styles)
    )


@cache
def style_sheet() -> str:
    return drawing_style() + read("player.css") + read("slides.css")
