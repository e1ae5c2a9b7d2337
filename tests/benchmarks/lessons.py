"""How long the views of each lesson take to appear, as a learner runs its cells one by one."""

from statistics import median
from time import process_time

import nbformat

from aoclib import day04, show
from tests.benchmarks.in_lab import RUN_CELL, in_lab
from tests.support import DATA, HEIGHTS, NOTEBOOKS, READ_ALONG

RUNS = 5
LESSONS = [*READ_ALONG, NOTEBOOKS[1], NOTEBOOKS[3], *NOTEBOOKS[5:8]]


def waits_in(lab, page, path):
    lab.open(page, path.name)
    waits = []
    for index, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type == "code":
            texts = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
            has_player = "own_input" in cell.source or "scenes): " in "".join(texts)
            seconds = page.evaluate(RUN_CELL, [index, has_player])
            if has_player:
                waits.append(seconds)
    lab.end_kernels(page)
    return waits


def saved_pictures():
    """Processor time, with the imports done."""
    big = day04.load(DATA / "day04-full.txt")
    for name, view, grid in [("bfs", show.bfs, HEIGHTS), ("words, full-size", show.words, big)]:
        times = []
        for _ in range(RUNS):
            player, began = view(grid), process_time()
            player.saved_form()
            times.append(process_time() - began)
        yield f"The saved picture of {name}", f"{1000 * median(times):.0f} ms", "", None


def views(lab, page):
    for path in LESSONS:
        runs = [waits_in(lab, page, path) for _ in range(RUNS)]
        waits = [median(times) for times in zip(*runs, strict=True)]
        each = ", ".join(f"{wait:.2f}" for wait in waits)
        yield f"The views of `{path.stem}`", f"{sum(waits):.2f} s ({each})", "", None


def rows():
    yield from saved_pictures()
    yield from in_lab(views)
