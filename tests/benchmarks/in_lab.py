"""Run a benchmark in a real JupyterLab."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from tests.browser.lab import PROJECTOR, chromium, chromium_path, jupyterlab

# From Run Cell to the end of the frame that paints the player, in seconds.
RUN_CELL = """async ([index, hasPlayer]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    notebook.activeCellIndex = index;
    await notebook.scrollToItem(index, "start");
    await new Promise(done => setTimeout(done, 150));
    const began = performance.now();
    const ran = jupyterapp.commands.execute("notebook:run-cell");
    while (hasPlayer && !notebook.activeCell.node.querySelector(".aoc-sentence")) await frame();
    await frame();
    const seconds = (performance.now() - began) / 1000;
    await ran;
    return seconds;
}"""


def time_to_appear(lab, page, index):
    """Of the player in a cell that has been run before: the median of five runs."""
    waits = []
    for _ in range(5):
        page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        lab.command(page, "notebook:clear-cell-output")
        expect(page.locator(".aoc-sentence")).to_have_count(0)
        waits.append(page.evaluate(RUN_CELL, [index, True]))
    return median(waits)


def in_lab(measure):
    if not chromium_path():
        yield "Not measured", "no Chromium on PATH or in AOCLIB_BROWSER", "", None
        return
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab(Path(home)) as lab,
        chromium() as browser,
    ):
        yield from measure(lab, browser.new_page(viewport=PROJECTOR))
