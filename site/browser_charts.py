"""The lessons' charts, where there is no matplotlib. In the site, this is `aoclib.show.charts`.

A chart that was drawn when the site was built is filed under its data, and so is never shown for
any other. Measured times come as a table.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from aoclib import day04, day10
from aoclib.grid import as_text
from aoclib.show.player import Player, queue_lengths

DRAWN = Path(__file__).with_name("drawn_charts")
CANNOT_DRAW = (
    "This chart cannot be drawn here, since this site's Python has no matplotlib. "
    "It has only the charts of the lessons' own grids, which were drawn beforehand."
)


@dataclass(repr=False)
class Chart:
    title: str
    data: object

    @property
    def file(self) -> Path:
        digest = hashlib.sha256(repr((self.title, self.data)).encode()).hexdigest()
        return DRAWN / f"{digest[:16]}.png"

    def _repr_png_(self) -> bytes | None:
        return self.file.read_bytes() if self.file.exists() else None

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>" if self.file.exists() else CANNOT_DRAW


@dataclass(repr=False)
class Table:
    title: str
    rows: list[list[str]]  # The first holds the headings.

    def _repr_html_(self) -> str:
        headings, *rows = self.rows
        body = "".join(html_row("td", row) for row in rows)
        head = f"<thead>{html_row('th', headings)}</thead>"
        return f"<p><b>{escape(self.title)}</b></p><table>{head}<tbody>{body}</tbody></table>"

    def __repr__(self) -> str:
        lines = ["".join(f"{text:>18}" for text in row) for row in self.rows]
        return "\n".join([self.title, *lines])


def html_row(tag: str, row: list[str]) -> str:
    cells = "".join(f"<{tag}>{escape(text)}</{tag}>" for text in row)
    return f"<tr>{cells}</tr>"


def matches_per_direction(grid: day04.Grid, word: str = "XMAS") -> Chart:
    return Chart("Matches per direction", (as_text(grid), word))


def score_against_rating(grid: day10.Grid) -> Chart:
    return Chart("Score against rating", as_text(grid))


def queue_length(*players: Player) -> Chart:
    return Chart("Queue length over time", queue_lengths(players))


def time_against_size(cells: Sequence[int], milliseconds: Mapping[str, Sequence[float]]) -> Table:
    rows = [["cells in the grid", *map(str, milliseconds)]]
    for count, *times in zip(cells, *milliseconds.values(), strict=True):
        rows.append([f"{count:,}", *map(as_time, times)])
    return Table("Time against size, in milliseconds (this site cannot chart them)", rows)


def as_time(milliseconds: float) -> str:
    """A browser's clock ticks so seldom that it gives 0 for a quick run."""
    return f"{milliseconds:,.2f}" if milliseconds >= 0.005 else "too quick to time"
