"""Shapes as SVG, in the colours that `colour_rules` defines."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from aoclib.show.draw.palette import COLOURS
from aoclib.show.draw.shapes import Label, Outline, Shape, Style

UNIT = 100  # SVG units to a cell. Browsers draw text badly at font sizes below 1.
DASHES = 0.1, 0.13  # The lengths of a dash and of a gap, in cells.
MONO = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace'


def units(length: float) -> str:
    return f"{round(length * UNIT, 1):g}"


@lru_cache(maxsize=2048)
def path_of(outline: Outline) -> str:
    runs = (" ".join(f"{units(x)} {units(y)}" for x, y in run) for run in outline.runs)
    return "".join(f"M{run}" for run in runs)


def css_of(style: Style) -> str:
    rules = [
        f"fill:var(--{style.fill});fill-opacity:{style.opacity:g}" if style.fill else "fill:none"
    ]
    if style.stroke:
        rules.append(f"stroke:var(--{style.stroke});stroke-width:{units(style.width)}")
        rules.append("stroke-linecap:round;stroke-linejoin:round")
    if style.dashed:
        rules.append(f"stroke-dasharray:{' '.join(map(units, DASHES))}")
    return ";".join(rules)


def text_group(label: Label, texts: Iterable[tuple[float, float, str]]) -> str:
    """Each of `texts` is the x and y of a mark, and what to write."""
    elements = "".join(
        f'<text x="{units(x + label.x)}" y="{units(y + label.y)}" dy=".35em">{escape(text)}</text>'
        for x, y, text in texts
    )
    style = f"fill:var(--{label.colour});font:600 {units(label.size)}px var(--mono)"
    return f'<g style="{style}" text-anchor="middle">{elements}</g>'


def element(shape: Shape, label: str = "") -> str:
    if isinstance(shape, Outline):
        return f'<path style="{css_of(shape.style)}" d="{path_of(shape)}"/>'
    return text_group(shape, [(0, 0, label)]) if isinstance(shape, Label) else ""


def colour_rules(theme: int, names: Iterable[str] = COLOURS) -> str:
    """CSS variables for the light theme (0) or the dark one (1)."""
    return ";".join(f"--{name}:{COLOURS[name][theme]}" for name in names)
