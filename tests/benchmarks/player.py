"""The player in a real JupyterLab: key press to picture, time to appear, and Run All."""

from functools import partial
from statistics import median
from time import perf_counter

import psutil
from playwright.sync_api import expect

from tests.benchmarks.in_lab import in_lab, time_to_appear
from tests.browser.lab import run_cell
from tests.support import NOTEBOOKS

PRESSES = 13
SET_UP = """from aoclib import day04, day10, show
small = day10.load("../data/day10-small.txt")
letters = day04.load("../data/day04-full.txt")
heights = day10.load("../data/day10-full.txt")
from functools import partial
from aoclib import maze
field = ["." * 50] * 50
steps = partial(maze.open_neighbors, field)"""
FULL_SIZE = [
    "show.words(letters)", "show.scan(letters)", "show.crosses(letters)", "show.masks(letters)",
    "show.bfs(heights)", "show.waves(heights)", "show.replay(day04.part1, letters)",
    "show.replay(day10.part1, heights)", "show.search([(0, 0)], steps, field, goal=(49, 49))",
]  # fmt: skip
# The usual way, drawing the very same scenes.
INTERACT = """from ipywidgets import IntSlider, interact
player = show.bfs({grid})
@interact(step=IntSlider(0, 0, len(player) - 1))
def draw(step):
    display(player.figure(step))"""

# From the key's own time stamp to the end of the frame that paints the new picture.
ARM = """selector => { window.latency = new Promise((resolve, reject) => {
    setTimeout(reject, 20000, new Error("the picture did not change"));
    const picture = () => [...document.querySelectorAll(selector)]
        .map(part => part.src ?? part.innerHTML).join();
    const before = picture();
    addEventListener("keydown", ({timeStamp}) => {
        const poll = () => {
            if (!picture() || picture() === before) return requestAnimationFrame(poll);
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - timeStamp);
            channel.port2.postMessage(0);
        };
        requestAnimationFrame(poll);
    }, {once: true, capture: true});
})}"""


def key_to_picture(page, control, picture):
    page.locator(control).evaluate("c => { c.scrollIntoView({block: 'start'}); c.focus() }")
    times = []
    for press in range(PRESSES):
        page.wait_for_timeout(300 + press)
        page.evaluate(ARM, picture)
        page.keyboard.press("ArrowRight" if press % 8 < 6 else "ArrowLeft")
        times.append(page.evaluate("window.latency"))
    return median(times)


def change_to_picture(page, event, actions):
    times = []
    for action in actions:
        page.wait_for_timeout(500)
        page.evaluate(ARM.replace("keydown", event), ".aoc-board, .aoc-title")
        action()
        times.append(page.evaluate("window.latency") / 1000)
    return median(times)


def changes(page, view):
    if "words" in view:
        box = page.get_by_label("Word", exact=True)
        words = [partial(box.fill, word) for word in ("SAM", "MASX", "AXS", "SAMX", "MAS")]
        yield "A new word", change_to_picture(page, "input", words)


def memory(lab, page):
    """The kernel's size as one cell is run again and again."""
    lab.run_cells(page, SET_UP + "\nimport os\nos.getpid()", "show.words(letters)")
    kernel = psutil.Process(int(page.locator(".jp-OutputArea-output").first.inner_text()))
    sizes = []
    for _ in range(200):
        run_cell(page, 1)
        sizes.append(kernel.memory_info().rss / 1e6)
    early, late = median(sizes[10:40]), median(sizes[170:])
    result = f"{early:.0f} MB around run 25, {late:.0f} MB around run 185"
    yield "Memory over 200 runs of `show.words(letters)`", result, "level", late < 1.05 * early
    lab.end_kernels(page)


def measure(lab, page):
    latencies = {}
    for view in "show.bfs(small)", *FULL_SIZE:
        lab.run_cells(page, SET_UP, view, "pass")
        expect(page.locator(".aoc-sentence")).to_be_visible()
        if "show.search" in view:  # Its first steps have next to nothing on the board.
            page.get_by_role("slider").fill("120")
        latency = latencies[view] = key_to_picture(page, ".aoc-screen", ".aoc-stages")
        yield f"Key to picture, `{view}`", f"{latency:.0f} ms", "25 ms", latency <= 25
        if view in FULL_SIZE:
            wait = time_to_appear(lab, page, 1)
            yield f"Time to appear, `{view}`", f"{wait:.2f} s", "0.25 s", wait <= 0.25
            for change, seconds in changes(page, view):
                yield f"{change}, `{view}`", f"{seconds * 1000:.0f} ms", "250 ms", seconds <= 0.25
        lab.end_kernels(page)

    yield from memory(lab, page)

    for grid in "small", "heights":
        lab.run_cells(page, SET_UP, INTERACT.format(grid=grid))
        expect(page.locator(".widget-output img")).to_be_visible()
        usual = key_to_picture(page, ".noUi-handle", ".widget-output img")
        ratio = usual / latencies[f"show.bfs({grid})"]
        result = f"{usual:.0f} ms; the player is {ratio:.0f}x faster"
        yield f"Key to picture, `interact`, `{grid}`", result, "10x", ratio >= 10
        lab.end_kernels(page)

    for path in NOTEBOOKS:
        lab.open(page, path.name)
        began = perf_counter()
        lab.run_all(page)
        wait, size = perf_counter() - began, path.stat().st_size
        result = f"{wait:.1f} s, {size // 1000} kB stored"
        yield f"Run All, `{path.stem}`", result, "10 s, 1 MB", wait < 10 and size < 1e6
        lab.end_kernels(page)


def rows():
    return in_lab(measure)
