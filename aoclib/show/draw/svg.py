"""Shapes as SVG. `assets.style_sheet` colours them."""

from collections.abc import Iterable
from functools import cache
from html import escape

from aoclib.show.draw.shapes import Box, Lines, Shape, Text
from aoclib.show.scene import Window

# SVG units to a cell. Browsers draw text badly at font sizes below 1.
UNIT = 20


@cache
def units(length: float) -> str:
    return f"{round(length * UNIT, 1):g}"


def draw(shapes: Iterable[Shape]) -> str:
    return "".join(map(element, shapes))


def element(shape: Shape) -> str:
    match shape:
        case Box(style, x, y, width, height, radius, angle):
            turn = f' transform="rotate({angle:g} {units(x)} {units(y)})"' if angle else ""
            return (
                f'<rect class="{style}" x="{units(x - width / 2)}" y="{units(y - height / 2)}" '
                f'width="{units(width)}" height="{units(height)}" rx="{units(radius)}"{turn}/>'
            )
        case Lines(style, runs):
            path = "".join(
                "M" + " ".join(f"{x * UNIT:.4g} {y * UNIT:.4g}" for x, y in run) for run in runs
            )
            return f'<path class="{style}" d="{path}"/>'
        case Text(style, x, y, pieces, size):
            placed = [(units(x + k), text) for k, text in enumerate(pieces) if text.strip()]
            if all(len(text) == 1 and text <= "\u024f" for _, text in placed):
                # One element for a whole row. Scripts that join their letters cannot share one.
                placed = [(" ".join(at for at, _ in placed), "".join(text for _, text in placed))]
            texts = (f'<text x="{at}" y="{units(y)}">{escape(t)}</text>' for at, t in placed if t)
            # The size is the group's, so that the style sheet can put a floor under it.
            return f'<g class="{style}" font-size="{units(size)}">{"".join(texts)}</g>'


def view_box(window: Window, before: float, after: float) -> list[str]:
    top, left, rows, cols = window
    edges = left - 0.5 - before, top - 0.5 - before, cols + before + after, rows + before + after
    return [units(edge) for edge in edges]


def opening(window: Window, before: float, after: float) -> str:
    """The start of a picture of `window` with margins, in cells, before and after it."""
    return f'<svg aria-hidden="true" viewBox="{" ".join(view_box(window, before, after))}">'


def clipping(window: Window) -> str:
    """The start of a group that hides whatever is outside `window`."""
    x, y, width, height = box = view_box(window, 0.1, 0.1)
    return f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{" ".join(box)}">'
