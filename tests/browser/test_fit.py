"""Nothing is cut off, tiny or jumping, at any width. Measured in the browser."""

import pytest

from aoclib import day04, day10, maze, show
from aoclib.practice.exercises.search_tasks import knight_moves, pourings
from tests.browser.lab import MEASURE, WIDTHS
from tests.practice.test_faulty_line import SCORES, report_on
from tests.show.test_costs import LAND, ROADS, hammer, marsh_walk, miles, walk
from tests.show.test_frames import garden
from tests.show.test_search import BOARD, open_field
from tests.support import DATA, HEIGHTS, LETTERS

WALLS = maze.load(DATA / "maze.txt")
BIG_LETTERS, BIG_HEIGHTS = day04.load(DATA / "day04-full.txt"), day10.load(DATA / "day10-full.txt")
FIELD, IN_THE_FIELD = open_field(50)
VIEWS = {
    "words": lambda: show.words(LETTERS, ask=True),
    "scan": lambda: show.scan(LETTERS),
    "scan quiz": lambda: show.scan(LETTERS, quiz=True),
    "crosses": lambda: show.crosses(LETTERS),
    "masks": lambda: show.masks(LETTERS),
    "bfs": lambda: show.bfs(HEIGHTS),
    "bfs quiz": lambda: show.bfs(HEIGHTS, memory=False, quiz=True),
    "waves": lambda: show.waves(HEIGHTS),
    "compare": lambda: show.compare(show.bfs(HEIGHTS), show.bfs(HEIGHTS, memory=False)),
    "tree": lambda: show.tree(day10.load(DATA / "day10-broad.txt"), memory=False),
    "mazes": lambda: show.compare(show.maze(WALLS), show.maze(WALLS, maze.mark_on_leaving)),
    "replay": lambda: show.replay(day10.find_paths, HEIGHTS, (4, 3), True),
    "stops": lambda: report_on("day10-part1", SCORES, "== 9", "== 8").replay(),
    "bowl": lambda: show.bfs(day10.load(DATA / "day10-diamond.txt"), memory=False),
    "knight": lambda: show.search([(7, 0)], knight_moves, BOARD, goal=(6, 1)),
    "jugs quiz": lambda: show.search([(0, 0)], pourings, goal=(0, 4), quiz=True),
    "wide tree": lambda: show.search(["a"], lambda word: [word + "a", word + "b"], goal="abbab"),
    "towns": lambda: show.search(["A"], ROADS, goal="E", cost=miles),
    "mud quiz": lambda: walk(LAND, (0, 0), (0, 5), quiz=True),
    "hammer": hammer,
    "frames": garden,
    "big costs": lambda: show.compare(marsh_walk(), marsh_walk(estimate=lambda p: 118 - sum(p))),
    "directions": show.directions,
    "patterns": show.cross_patterns,
    "big search": lambda: show.search([(0, 0)], IN_THE_FIELD, FIELD, goal=(49, 49)),
    "big words": lambda: show.words(BIG_LETTERS),
    "big crosses": lambda: show.crosses(BIG_LETTERS),
    "big bfs": lambda: show.bfs(BIG_HEIGHTS),
    "big waves": lambda: show.waves(BIG_HEIGHTS),
}
# Every step, or 60 spread over a long animation; in a quiz, every question and every answer.
WALK = f"""screen => {{
    const measure = {MEASURE}
    const press = key => screen.dispatchEvent(new KeyboardEvent("keydown", {{key, bubbles: true}}));
    const slider = screen.querySelector("input"), last = Number(slider.max);
    const isQuiz = screen.querySelector(".aoc-quiz"), faults = new Set(), places = new Set();
    screen.querySelector("[data-act=restart]")?.click();
    for (let n = 0; n <= (isQuiz ? 42 : Math.min(last, 60)); n++) {{
        if (!isQuiz) slider.value = last > 60 ? Math.round(n * last / 60) : n;
        if (!isQuiz) slider.dispatchEvent(new Event("input"));
        measure(screen).forEach(fault => faults.add(fault));
        places.add([...screen.querySelectorAll("[data-slot], input, .aoc-quiz")]
            .map(part => [part.offsetLeft, part.offsetTop]).join());
        if (isQuiz) press("PageDown");
    }}
    return [[...faults], places.size];
}}"""


@pytest.mark.parametrize("view", VIEWS)
def test_every_step_is_legible_whole_and_steady(opened, page, view):
    page.emulate_media(reduced_motion="reduce")
    screen = opened(VIEWS[view]())
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 720})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert (width, screen.evaluate(WALK)) == (width, [[], 1])
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_narrow_player_puts_its_panel_under_the_board(opened, page):
    screen = opened(show.bfs(HEIGHTS))
    for width, is_stacked in (390, True), (1280, False):
        page.set_viewport_size({"width": width, "height": 720})
        board, panel = (screen.locator(f".aoc-{p}").bounding_box() for p in ("board", "panel"))
        assert (panel["y"] >= board["y"] + board["height"]) == is_stacked


def test_a_tree_stays_next_to_its_slider_when_the_map_cannot(opened, page):
    screen = opened(VIEWS["tree"]())
    page.set_viewport_size({"width": 480, "height": 720})
    slider = screen.get_by_role("slider").bounding_box()
    tree = screen.locator(".aoc-aside .aoc-board").bounding_box()
    assert tree["y"] + tree["height"] - slider["y"] < 500
