"""Draws the charts whose data is fixed, for a site whose Python has no matplotlib."""

from pathlib import Path

import browser_charts

from aoclib import day04, day10, show
from aoclib.show import charts


def draw_charts(data: Path, folder: Path) -> None:
    """Each under the name that `browser_charts` will look for."""
    bowl = day10.load(data / "day10-diamond.txt")
    calls: dict[str, list[object]] = {
        "queue_length": [show.bfs(bowl, memory=True), show.bfs(bowl, memory=False)],
        "matches_per_direction": [day04.load(data / "day04-full.txt")],
        "score_against_rating": [day10.load(data / "day10-full.txt")],
    }
    folder.mkdir()
    for name, arguments in calls.items():
        file = getattr(browser_charts, name)(*arguments).file
        (folder / file.name).write_bytes(getattr(charts, name)(*arguments)._repr_png_())
