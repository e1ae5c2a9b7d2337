"""The lessons' charts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from aoclib import day04, day10
from aoclib.show.draw.figure import Still
from aoclib.show.draw.palette import HUES, LIGHT
from aoclib.show.draw.shapes import axis_hue
from aoclib.show.player import Player

DASHES = ["-", "--", "-.", ":"]


def chart(title: str, x_label: str, y_label: str) -> tuple[Still, Axes]:
    figure = Still(figsize=(8, 3.3), dpi=96, facecolor="white")
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.12)
    figure.set_label(title)
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    axes.set_title(title, loc="left", weight="bold", size=11)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return figure, axes


def matches_per_direction(grid: day04.Grid, word: str = "XMAS") -> Still:
    """A bar for each of the eight directions, coloured as the words are."""
    counts = Counter(match[2:] for match in day04.find_words(grid, word))
    once = ", each from one end" if len(day04.directions_for(word.strip().upper())) < 8 else ""
    figure, axes = chart(f"Matches per direction ({counts.total():,} in all{once})", "", "matches")
    colours = [LIGHT[axis_hue((0, 0), direction)] for direction in day04.DIRECTIONS]
    axes.bar_label(axes.bar(range(8), [counts[d] for d in day04.DIRECTIONS], color=colours))
    axes.set_xticks(range(8), day04.DIRECTIONS.values())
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
        scores, ratings, sizes, LIGHT["blue"], alpha=0.7, label="trailheads (larger: more)"
    )
    axes.axline((0, 0), slope=1, color=LIGHT["muted"], ls="--", lw=1, label="rating = score")
    axes.legend(frameon=False, loc="upper left", markerscale=0.7)
    return figure


def queue_length(*players: Player) -> Still:
    """How many places wait at each step of some searches."""
    if not all(isinstance(p, Player) and hasattr(p.reels[0].steps[0], "length") for p in players):
        raise TypeError("pass the players of searches, as in queue_length(show.bfs(grid))")
    figure, axes = chart("Queue length over time", "places taken", "places waiting")
    for index, reel in enumerate(reel for player in players for reel in player.reels):
        lengths = [step.length for step in reel.steps[:-1]]
        axes.plot(lengths, DASHES[index % 4], color=LIGHT[HUES[index % 4]], label=reel.title)
    axes.set_ylim(bottom=0)
    axes.legend(frameon=False, loc="upper left")
    axes.margins(y=0.1)
    return figure


def time_against_size(cells: Sequence[int], milliseconds: Mapping[str, Sequence[float]]) -> Still:
    """A log-log line for each solver."""
    figure, axes = chart("Time against size", "cells in the grid", "milliseconds")
    for index, (name, times) in enumerate(milliseconds.items()):
        style = DASHES[index % 2] + "os^D"[index % 4]
        axes.loglog(cells, times, style, color=LIGHT[HUES[index // 2 % 4]], label=name)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,g}")
        axis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)
    figure.legend(frameon=False, loc="outside right center")
    return figure
