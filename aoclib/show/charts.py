"""The lessons' charts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from aoclib import day04, day10
from aoclib.show.draw.figure import Still
from aoclib.show.draw.looks import axis_hue
from aoclib.show.draw.palette import HUES
from aoclib.show.player import Player, queue_lengths

DASHES = ["-", "--", "-.", ":"]
# These stand out from white and from black alike.
GREY = "#808080"
COLOURS = {"blue": "#1f8fd6", "red": "#d55e00", "green": "#009e73", "purple": "#c066a0"}


class Chart(Still):
    """A figure with no background in a notebook, so that it suits a light page and a dark one."""

    background = "none"


def chart(title: str, x_label: str, y_label: str) -> tuple[Still, Axes]:
    figure = Chart(figsize=(6.4, 3.6), dpi=96, facecolor="white")
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.12)
    figure.set_label(title)
    axes = figure.add_subplot(facecolor="none")
    axes.set_title(title, loc="left", weight="bold", size=13, color=GREY)
    axes.set_xlabel(x_label, size=12, color=GREY)
    axes.set_ylabel(y_label, size=12, color=GREY)
    axes.tick_params(colors=GREY, labelsize=11)
    axes.spines[:].set_color(GREY)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return figure, axes


def add_legend(figure: Still, columns: int = 1) -> None:
    """Put the legend under the axes, where no line can run through it."""
    legend = figure.legend(
        frameon=False, loc="outside lower center", ncols=columns, labelcolor=GREY, fontsize=11
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # A name may have dollar signs in it.


def matches_per_direction(grid: day04.Grid, word: str = "XMAS") -> Still:
    """A bar for each of the eight directions, coloured as the words are."""
    counts = Counter(match[2:] for match in day04.find_words(grid, word))
    once = ", each from one end" if len(day04.directions_for(word.strip().upper())) < 8 else ""
    figure, axes = chart(f"Matches per direction ({counts.total():,} in all{once})", "", "matches")
    colours = [COLOURS[axis_hue(*direction)] for direction in day04.DIRECTIONS]
    bars = axes.bar(range(8), [counts[d] for d in day04.DIRECTIONS], color=colours)
    axes.bar_label(bars, color=GREY)
    axes.set_xticks(range(8), day04.DIRECTIONS.values(), size=9)
    axes.margins(y=0.12)
    return figure


def score_against_rating(grid: day10.Grid) -> Still:
    """A dot for each pair of score and rating, as large as the trailheads that have it."""
    pairs = Counter(
        (day10.find_paths(grid, start, True), day10.find_paths(grid, start, False))
        for start in day10.trailheads(grid)
    )
    title = f"Score against rating for {pairs.total():,} trailheads"
    figure, axes = chart(title, "score (summits reached)", "rating (trails)")
    most = max(pairs.values(), default=1)
    sizes = [16 + 200 * number / most for number in pairs.values()]
    scores, ratings = [score for score, _ in pairs], [rating for _, rating in pairs]
    axes.scatter(
        scores, ratings, sizes, COLOURS["blue"], alpha=0.7, label="trailheads (larger: more)"
    )
    axes.axline((0, 0), slope=1, color=GREY, ls="--", lw=1, label="rating = score")
    add_legend(figure)
    return figure


def queue_length(*players: Player) -> Still:
    """How many places wait at each step of some searches."""
    lines = queue_lengths(players)
    figure, axes = chart("Queue length over time", "places taken", "places waiting")
    for index, (title, lengths) in enumerate(lines):
        style, colour = DASHES[index % 4], COLOURS[HUES[index % 4]]
        axes.plot(lengths, style, color=colour, lw=2.5, label=title)
    axes.set_ylim(bottom=0)
    add_legend(figure)
    axes.margins(y=0.1)
    return figure


def time_against_size(cells: Sequence[int], milliseconds: Mapping[str, Sequence[float]]) -> Still:
    """A log-log line for each solver."""
    figure, axes = chart("Time against size", "cells in the grid", "milliseconds")
    for index, (name, times) in enumerate(milliseconds.items()):
        style = DASHES[index % 2] + "os^D"[index % 4]
        axes.loglog(cells, times, style, color=COLOURS[HUES[index // 2 % 4]], label=name)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,g}")
        axis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)
    add_legend(figure, columns=2)
    return figure
