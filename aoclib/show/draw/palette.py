"""Colours and styles, shared by the SVG and by matplotlib."""

from typing import NamedTuple

# Light theme, then dark. The hues are Okabe and Ito's colour-blind-safe set.
COLOURS = {
    "paper": ("#ffffff", "#16181c"),
    "ink": ("#1b1f24", "#f0f2f4"),
    "muted": ("#565e68", "#aab2bc"),
    "earth": ("#7a6a4f", "#a89f8d"),
    "blue": ("#0072b2", "#56b4e9"),
    "orange": ("#e69f00", "#d89400"),
    "red": ("#b84a00", "#ff8a4c"),
    "green": ("#007f5c", "#2cc79b"),
    "purple": ("#a3427a", "#e79bc6"),
}
LIGHT = {name: light for name, (light, _) in COLOURS.items()}


class Style(NamedTuple):
    """Colours are named in COLOURS; `width` is in cells."""

    fill: str = ""
    opacity: float = 1
    stroke: str = ""
    width: float = 0.06
    dashed: bool = False


HUES = ["blue", "red", "green", "purple"]
STYLES = {
    **{name: Style(name) for name in COLOURS},
    **{f"{name}-line": Style(stroke=name, width=0.07) for name in COLOURS},
    **{f"{name}-tint": Style(name, 0.17, name, 0.055) for name in COLOURS},
    **{f"{name}-ring": Style(name, 0.2, name, 0.09) for name in COLOURS},
    **{f"{name}-wash": Style(name, 0.2) for name in COLOURS},
    **{f"{name}-dashes": Style(stroke=name, dashed=True) for name in COLOURS},
    **{f"{name}-thread": Style(stroke=name, width=0.3) for name in COLOURS},
    **{f"ground-{level}": Style("earth", 0.05 + 0.028 * level) for level in range(10)},
    **{f"relief-{level}": Style("earth", 0.04 + 0.045 * level) for level in range(10)},
    "wall": Style("muted", 0.75),
    "muted-hairline": Style(stroke="muted", width=0.04),
    "faint": Style(stroke="muted", width=0.02),
    "current": Style("orange", 0.5, "red", 0.08),
    "dot": Style(stroke="blue", width=1.4),
    "patch": Style("blue", 0.35),
    "track": Style(stroke="red", width=1.2),
    "purple-bar": Style(stroke="purple", width=0.15),
    "trail": Style(stroke="red", width=0.13),
}
