"""Read a drawn board back, from the player's SVG or from a still, as a person would see it.

Cells are located by where the rulers' numbers and the letters were drawn, never by asking the
drawing code, so a picture that is shifted or transposed reads as such.
"""

import base64
import json
import math
import re
from collections import defaultdict
from functools import cache
from xml.etree import ElementTree

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from aoclib.show import export


class Picture:
    """`texts` are (style, x, y, text) and `outlines` are (style, points), with y downwards."""

    def __init__(self, texts, outlines):
        numbers = [(x, y, int(text)) for style, x, y, text in texts if style == "muted"]
        top = min(y for _, y, _ in numbers)
        columns = sorted((x, n) for x, y, n in numbers if y - top < 0.5)
        rows = sorted((y, n) for _, y, n in numbers if y - top >= 0.5)
        self.pitch = (columns[-1][0] - columns[0][0]) / (columns[-1][1] - columns[0][1])
        self.left = columns[0][0] - columns[0][1] * self.pitch
        self.top = rows[0][0] - rows[0][1] * self.pitch
        self.texts, self.outlines = defaultdict(dict), defaultdict(list)
        for style, x, y, text in texts:
            self.texts[style][self.cell(x, y)] = text
        for style, points in outlines:
            self.outlines[style].append(np.array(points))

    def cell(self, x, y):
        return round((y - self.top) / self.pitch), round((x - self.left) / self.pitch)

    @property
    def letters(self):
        return self.texts["ink"]

    @property
    def badges(self):
        return self.texts["paper"]

    def drawn(self, style):
        return [
            o for name, some in self.outlines.items() if re.fullmatch(style, name) for o in some
        ]

    def cells(self, style):
        """The cells that carry a shape of this style."""
        return {self.cell(*(points.min(0) + points.max(0)) / 2) for points in self.drawn(style)}

    def spans(self, style):
        """The two end cells of each capsule or line of this style."""
        spans = set()
        for points in self.drawn(style):
            gaps = np.linalg.norm(points[:, None] - points, axis=2)
            a, b = points[list(divmod(gaps.argmax(), len(points)))]
            inwards = (b - a) / math.dist(a, b) * self.pitch * (0.3 if len(points) > 2 else 0)
            spans.add(frozenset([self.cell(*a + inwards), self.cell(*b - inwards)]))
        return spans


def slots_of(player, step):
    """The markup that the browser shows at a step, for each slot by its name."""
    film = json.loads(player.screen.film)
    names = re.findall(r'class="aoc-([\w -]+)" data-slot', film["shell"])
    markup = ["".join(film["fragments"][n] for n in slot) for slot in film["frames"][step]]
    return dict(zip(names, markup, strict=True))


def text_in(markup):
    return "".join(ElementTree.fromstring(f"<div>{markup}</div>").itertext())


def drawing_in(html):
    drawing = base64.b64decode(re.search(r'<img [^>]*;base64,(.*?)"', html)[1])
    return ElementTree.fromstring(drawing.replace(b' xmlns="http://www.w3.org/2000/svg"', b""))


def saved_texts(output):
    """The lines of text in the picture that a saved notebook keeps of a player or a report."""
    drawing = drawing_in(output._repr_mimebundle_()["text/html"])
    return [text.text for text in drawing.findall("text")]


def from_svg(player, step):
    return read_svg(ElementTree.fromstring(slots_of(player, step)["board"]))


def from_image(player, step):
    rulers, board, *_ = drawing_in(export.image(player.reels, step)).findall("g")
    assert rulers.get("transform") == board.get("transform")
    rulers.append(board)
    return read_svg(rulers)


def read_svg(drawing):
    texts, outlines = [], []
    for node in drawing.iter():
        style = node.get("class", "").split(" ")[0]
        if node.get("font-size"):
            for text in node:
                xs, y = text.get("x").split(), float(text.get("y"))
                pieces = text.text if len(xs) > 1 else [text.text]
                texts += [(style, float(x), y, piece) for x, piece in zip(xs, pieces, strict=True)]
        elif node.tag == "rect":
            outlines.append((style, rectangle_points(node)))
        elif node.tag == "path":
            for run in node.get("d").split("M")[1:]:
                outlines.append((style, np.array(run.split(), float).reshape(-1, 2)))
    return Picture(texts, outlines)


def rectangle_points(node):
    """The middle of each side."""
    x, y, width, height = (float(node.get(name)) for name in ("x", "y", "width", "height"))
    turn = np.exp(1j * math.radians(float(re.split("[( ]", node.get("transform", "(0"))[1])))
    centre = complex(x + width / 2, y + height / 2)
    sides = [centre + turn * arm / 2 for arm in (width, -width, 1j * height, -1j * height)]
    return [(side.real, side.imag) for side in sides]


def from_still(player, step):
    figure = player.figure(step)
    texts, outlines = [], []
    for collection in figure.axes[0].collections:
        part, _, style = (collection.get_gid() or "").partition(" ")
        for path in collection.get_paths() if part == "board" else ():
            placed = path.transformed(collection.get_transform())
            if text := known_texts().get(signature(path.vertices)):
                x, y = centre_of_text(placed, text)
                texts.append((style, x, -y, text))
            else:
                runs = placed.to_polygons(closed_only=False)
                outlines += [(style, run * (1, -1)) for run in runs]
    return Picture(texts, outlines)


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
    texts = [*"XMASG", *map(str, range(-1, 141)), *(f"×{n}" for n in range(2, 9))]
    return {signature(glyph_outline(text).vertices * (1, -1)): text for text in texts}


def centre_of_text(placed, text):
    model = glyph_outline(text)
    size = np.ptp(placed.vertices[:, 1]) / np.ptp(model.vertices[:, 1])
    return placed.vertices[0] + size * ((0.301 * len(text), 0.36) - model.vertices[0])
