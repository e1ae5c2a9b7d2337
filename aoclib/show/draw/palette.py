"""Colours, by name, for a light theme and a dark one."""

import math
from collections.abc import Sequence

import numpy as np

from aoclib.record.columns import Array, Coded

SHADES = 24  # From near to far.
BANDS = 48  # A long search is striped with about this many, so that its rings can be seen.
HILL = [("#dff0d4", "#e6dcb8", "#c29a76"), ("#16281c", "#403d28", "#725238")]
WATER = [
    ("#d8f1fb", "#82c8f2", "#94a6f4", "#c9a0ea"),
    ("#17465c", "#1a62a8", "#4a52c4", "#7f45ad"),
]
# The four hues, and orange, are close to Okabe and Ito's colour-blind-safe set.
COLOURS = {
    "paper": ("#ffffff", "#16181c"),
    "floor": ("#f3f2ef", "#25282e"),
    "wall": ("#3d444e", "#8d96a3"),
    "mud": ("#dcc6a2", "#54402c"),
    "ink": ("#1b1f24", "#f4f6f8"),
    "muted": ("#565e68", "#aab2bc"),
    "faded": ("#a3a9b1", "#666e79"),
    "outline": ("#1b1f24", "#000000"),
    "shadow": ("#3a2a12", "#000000"),
    "blue": ("#0072b2", "#56b4e9"),
    "red": ("#b84a00", "#ff8a4c"),
    "green": ("#007f5c", "#2cc79b"),
    "purple": ("#a3427a", "#e79bc6"),
    "orange": ("#e8590c", "#ff922b"),
    "yellow": ("#ffdd47", "#ffdd47"),
    # These two have letters on them, so they are dark where the ink is light.
    "gold": ("#ffdd47", "#937000"),
    "mint": ("#8fe6c3", "#0b6b4f"),
}
HUES = ["blue", "red", "green", "purple"]
GROUPS = [
    ("#8ec4f0", "#1f5c94"), ("#f9b872", "#94530f"), ("#9be3c3", "#14694c"), ("#f4c4e0", "#8a3a69"),
    ("#f6ec8a", "#75690c"), ("#a99bec", "#5344ab"), ("#ea8a7c", "#9c3528"), ("#c3ccd4", "#535d68"),
]  # fmt: skip
GROUP_COLOURS = len(GROUPS)
COLOURS |= {f"group-{number}": pair for number, pair in enumerate(GROUPS)}
# Earth colours, so that none is taken for the shading or for a group.
EARTH = [
    ("#e4e8d4", "#2b3324"), ("#c9b79c", "#4d4130"), ("#b7c4a4", "#37492f"), ("#f0dfd0", "#3a2c26"),
    ("#c2bfba", "#474541"), ("#e6d9a8", "#4a4520"), ("#d3b3a8", "#553833"), ("#cfdcd3", "#24382f"),
]  # fmt: skip
TINTS = len(EARTH)
COLOURS |= {f"tint-{number}": pair for number, pair in enumerate(EARTH)}
SHOWS_THROUGH = {"~": "-mud", "#": "-wall"}  # What a shade's name ends with, on such a cell.


def channels(colour: str) -> Array:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def along(stops: Sequence[str], share: float) -> str:
    """The colour so far along a gradient, from 0 to 1."""
    positions = np.linspace(0, 1, len(stops))
    mixed = [
        np.interp(share, positions, levels) for levels in np.transpose([*map(channels, stops)])
    ]
    return "#" + bytes(map(round, mixed)).hex()


def add_gradients() -> None:
    for height in range(10):
        light, dark = (along(stops, height / 9) for stops in HILL)
        COLOURS[f"height-{height}"] = light, dark
        light_paper, dark_paper = COLOURS["paper"]
        faint = along([light, light_paper], 0.7), along([dark, dark_paper], 0.7)
        COLOURS[f"faint-height-{height}"] = faint
    for shade in range(SHADES):
        light, dark = (along(stops, shade / (SHADES - 1)) for stops in WATER)
        COLOURS[f"far-{shade}"] = light, dark
        COLOURS[f"far-{shade}-band"] = (
            along([light, "#123a8c"], 0.11),
            along([dark, "#000000"], 0.2),
        )
        COLOURS[f"far-{shade}-mud"] = along([light, "#3a3560"], 0.24), along([dark, "#000000"], 0.5)
        light_wall, dark_wall = COLOURS["wall"]
        COLOURS[f"far-{shade}-wall"] = (
            along([light, light_wall], 0.6),
            along([dark, dark_wall], 0.6),
        )


add_gradients()
LIGHT = {name: light for name, (light, _) in COLOURS.items()}


def shade_of(distance: int, furthest: int) -> str:
    """The name of the colour for a distance from 0 to `furthest`."""
    shade = min(round(distance / max(furthest, 1) * (SHADES - 1)), SHADES - 1)
    band_width = max(2, math.ceil(furthest / BANDS))
    is_in_a_band = furthest > SHADES and distance // band_width % 2
    return f"far-{shade}-band" if is_in_a_band else f"far-{shade}"


def by_distance(distances: Array, furthest: float) -> Coded[str]:
    if distances.dtype.kind != "i":  # Costs that are not whole may be on any scale.
        levels = min(2 * BANDS, len(distances))
        shares = distances.astype(float) / (float(furthest) or 1)
        distances, furthest = np.rint(levels * shares).astype(int), levels
    present, codes = np.unique(distances, return_inverse=True)
    return Coded([shade_of(distance, int(furthest)) for distance in present.tolist()], codes)
