"""Read a drawn board back, from a saved image or from a still, as a person would see it.

Cells are located by where the rulers' numbers were drawn, never by asking the drawing code, so a
picture that is shifted or transposed reads as such.
"""

import base64
import io
import math
import re
from collections import defaultdict
from functools import cache
from xml.etree import ElementTree

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from PIL import Image

from aoclib.show import export


class Picture:
    """`texts` are (kind, x, y, text) and `outlines` are (kind, points), with y downwards."""

    def __init__(self, texts, outlines, pixels):
        numbers = [(x, y, int(text)) for kind, x, y, text in texts if kind == "ruler"]
        top = min(y for _, y, _ in numbers)
        columns = sorted((x, n) for x, y, n in numbers if y - top < 0.5)
        rows = sorted((y, n) for _, y, n in numbers if y - top >= 0.5)
        self.pitch = (columns[-1][0] - columns[0][0]) / (columns[-1][1] - columns[0][1])
        self.left = columns[0][0] - columns[0][1] * self.pitch
        self.top = rows[0][0] - rows[0][1] * self.pitch
        self.texts, self.outlines = defaultdict(dict), defaultdict(list)
        for kind, x, y, text in texts:
            self.texts[kind][self.cell(x, y)] = text
        for kind, points in outlines:
            self.outlines[kind].append(np.array(points))
        self.pixels = np.array(pixels, int)  # One for each cell, from the top left of the window.

    def cell(self, x, y):
        return round((y - self.top) / self.pitch), round((x - self.left) / self.pitch)

    @property
    def letters(self):
        return dict(sorted((self.texts["letter"] | self.texts["faded"]).items()))

    def coloured(self, test):
        """The cells whose red, green and blue pass a test."""
        return set(map(tuple, np.argwhere(test(*self.pixels.transpose(2, 0, 1))).tolist()))

    @property
    def flooded(self):
        return self.coloured(lambda red, green, blue: (blue > 220) & (blue > red + 20))

    def cells(self, kind):
        """The cells that carry a small shape of this kind."""
        small = [
            points for points in self.outlines[kind] if np.ptp(points, 0).max() < 1.2 * self.pitch
        ]
        return {self.cell(*(points.min(0) + points.max(0)) / 2) for points in small}

    def spans(self, kind):
        """The two end cells of each capsule or line of this kind."""
        spans = set()
        for points in self.outlines[kind]:
            gaps = np.linalg.norm(points[:, None] - points, axis=2)
            a, b = points[list(divmod(gaps.argmax(), len(points)))]
            inwards = (b - a) / math.dist(a, b) * self.pitch * (0.3 if len(points) > 2 else 0)
            spans.add(frozenset([self.cell(*a + inwards), self.cell(*b - inwards)]))
        return {span for span in spans if len(span) == 2}


def letters_of(grid):
    return {(r, c): str(cell) for r, row in enumerate(grid) for c, cell in enumerate(row)}


def marks_at(timeline, step, kind=None):
    step = range(len(timeline))[step]
    layers = [layer for layer in timeline.layers if kind is None or layer.kind == kind]
    return [layer[index] for layer in layers for index in layer.shown_at(step)]


def marks_of(player, kind, step=-1, timeline=0):
    return marks_at(player.timelines[timeline], step, kind)


def drawing_in(html):
    drawing = base64.b64decode(re.search(r'<img [^>]*;base64,(.*?)"', html)[1])
    return ElementTree.fromstring(drawing.replace(b' xmlns="http://www.w3.org/2000/svg"', b""))


def saved_texts(output):
    """The lines of text in the picture that a saved notebook keeps of a player or a report."""
    drawing = drawing_in(output._repr_mimebundle_()["text/html"])
    return [text.text for text in drawing.findall("text")]


def from_image(player, step, part="board"):
    drawing = drawing_in(export.image(player.timelines, step))
    paths = {f"#{shape.get('id')}": shape[0].get("d") for shape in drawing.find("defs")}
    texts, outlines = [], []
    for group in drawing.findall(f"svg[@class='{part}']/g"):
        kind = group.get("class")
        texts += [(kind, *position_of(text), text.text) for text in group.iter("text")]
        for use in group.iter("use"):
            for run in paths[use.get("href")].split("M")[1:]:
                points = np.array(run.split(), float).reshape(-1, 2)
                outlines.append((kind, points + position_of(use)))
    png = drawing.find(f"svg[@class='{part}']/image").get("href").partition(",")[2]
    return Picture(texts, outlines, Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"))


def position_of(element):
    return float(element.get("x")), float(element.get("y"))


def from_still(player, step, part="board"):
    return from_figure(player.figure(step), part)


def from_figure(figure, part="board"):
    [axes] = figure.axes
    texts, outlines = [], []
    for collection in axes.collections:
        its_part, _, kind = (collection.get_gid() or "").partition(" ")
        for path in collection.get_paths() if its_part == part else ():
            placed = path.transformed(collection.get_transform())
            if text := known_texts().get(signature(path.vertices)):
                x, y = centre_of_text(placed, text)
                texts.append((kind, x, -y, text))
            else:
                runs = placed.to_polygons(closed_only=False)
                outlines += [(kind, run * (1, -1)) for run in runs]
    return Picture(texts, outlines, axes.images[part == "magnifier"].get_array())


@cache
def glyph_outline(text):
    font = FontProperties(family="DejaVu Sans Mono", weight="bold")
    return TextPath((0, 0), text, size=1, prop=font)


def signature(vertices):
    """The same for a shape at any place and size."""
    steps = vertices - vertices[0]
    return len(vertices), *np.round(steps.sum(0) / (np.abs(steps).max() or 1), 3)


@cache
def known_texts():
    texts = [*"XMASG", "skip", *map(str, range(-1, 201)), *(f"×{n}" for n in range(2, 9))]
    return {signature(glyph_outline(text).vertices * (1, -1)): text for text in texts}


def centre_of_text(placed, text):
    model = glyph_outline(text)
    size = np.ptp(placed.vertices[:, 1]) / np.ptp(model.vertices[:, 1])
    return placed.vertices[0] + size * ((0.301 * len(text), 0.36) - model.vertices[0])
