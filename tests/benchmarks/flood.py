"""The largest search, and a maze under the pointer, in a real JupyterLab."""

from statistics import median

from playwright.sync_api import expect

from tests.benchmarks.in_lab import in_lab, time_to_appear
from tests.benchmarks.player import ARM, key_to_picture
from tests.browser.lab import point_at, scroll_to

SET_UP = """from functools import partial
from random import Random
from aoclib import generate, maze, show
field = generate.filled(Random(7), generate.blank(200, 200), "......#").split()
field[100] = "." * 200
steps = partial(maze.open_neighbors, field)
mud = generate.filled(Random(8), generate.blank(200, 200), "..~").split()
marsh = [[a if a == "#" else b for a, b in zip(*rows)] for rows in zip(field, mud)]
marsh = list(map("".join, marsh))
def minutes(place, neighbor):
    return 3 if marsh[neighbor[0]][neighbor[1]] == "~" else 1
def steps_left(place):
    return abs(place[0] - 100) + abs(place[1] - 199)
room = maze.load("../data/maze-large.txt")"""
FLOODS = {
    "Breadth-first": "field",
    "Dijkstra": "marsh, cost=minutes",
    "A*": "marsh, goal=(100, 199), cost=minutes, estimate=steps_left",
}
SIZES = """screen = flood.screen
sent = len(screen.animation + screen._esm + screen._css) + 2 * len(flood.image())
print(len(flood), sent, flood.save("flood.html", overwrite=True).stat().st_size)"""
# Reading a pixel back makes the browser finish its drawing, and an offset its layout.
SEEKS = """async screen => {
    const slider = screen.querySelector("input"), times = [];
    for (let n = 1; n <= 100; n++) {
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        slider.value = (n * 7919) % slider.max;
        slider.dispatchEvent(new Event("input"));
        for (const canvas of screen.querySelectorAll("canvas")) {
            canvas.getContext("2d").getImageData(0, 0, 1, 1);
        }
        screen.offsetHeight;
        times.push(performance.now() - began);
    }
    return times;
}"""
PLAY = """async screen => {
    const slider = screen.querySelector("input"), began = performance.now();
    slider.value = 0;
    slider.dispatchEvent(new Event("input"));
    screen.querySelector(".aoc-play").click();
    let frames = 0;
    for (; slider.value !== slider.max; frames++) await new Promise(requestAnimationFrame);
    return [frames, (performance.now() - began) / 1000];
}"""


def drags(page):
    screen = page.locator(".aoc-screen")
    scroll_to(screen.locator(".aoc-board"))
    point_at(screen, 19, 35)
    page.mouse.down()
    for row in [*range(20, 24), *range(22, 15, -1), *range(17, 23)]:
        page.wait_for_timeout(200)
        page.evaluate(ARM.replace("keydown", "pointermove"), ".aoc-counters, .aoc-sentence")
        point_at(screen, row, 35)
        yield page.evaluate("window.latency")
    page.mouse.up()


def measure_flood(lab, page, arguments):
    lab.run_cells(
        page, SET_UP, f"flood = show.search([(100, 50)], steps, {arguments})\nflood", SIZES
    )
    steps, sent, saved = map(int, page.locator(".jp-OutputArea-output").last.inner_text().split())
    yield f"Sent, for {steps:,} steps", f"{sent / 1e6:.2f} MB", "1 MB", sent <= 1e6
    yield "Saved as a page", f"{saved / 1e6:.2f} MB", "1 MB", saved <= 1e6
    wait = time_to_appear(lab, page, 1)
    yield "Run Cell to picture", f"{wait:.2f} s", "0.3 s", wait <= 0.3
    screen = page.locator(".aoc-screen")
    scroll_to(screen)
    frames, seconds = screen.evaluate(PLAY)
    rate = frames / seconds
    yield "Play", f"{seconds:.1f} s, {rate:.0f} frames a second", "60", round(rate) >= 60
    screen.get_by_role("slider").fill(str(steps // 2))
    key = key_to_picture(page, ".aoc-screen", ".aoc-stages")
    yield "Key to picture", f"{key:.0f} ms", "17 ms", key <= 17
    seeks = screen.evaluate(SEEKS)
    result = f"{median(seeks):.1f} ms; the slowest {max(seeks):.1f} ms"
    yield "A seek", result, "17 ms", max(seeks) <= 17
    lab.end_kernels(page)


def measure(lab, page):
    for search, arguments in FLOODS.items():
        for name, *figures in measure_flood(lab, page, arguments):
            yield f"{search}: {name}", *figures
    for view in "show.maze(room)", 'show.maze(room).keep("room.txt")':
        lab.run_cells(page, SET_UP, view)
        expect(page.locator(".aoc-sentence")).to_be_visible()
        drag = median(drags(page))
        yield f"A drag, to the new flood, `{view}`", f"{drag:.0f} ms", "50 ms", drag <= 50
        lab.end_kernels(page)


def rows():
    return in_lab(measure)
