"""What the script draws, against the recording and against the still."""

import json
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from aoclib import day04, day10, maze, show
from tests.browser.lab import colour_at, point_at, press, written_on
from tests.show.pictures import from_image, marks_at
from tests.show.test_costs import ROADS, hammer, marsh_walk, miles
from tests.show.test_frames import garden
from tests.show.test_search import open_field
from tests.support import DATA, HEIGHTS, LETTERS

BROAD = day10.load(DATA / "day10-broad.txt")
FIELD, IN_THE_FIELD = open_field(120)
ORANGE = [0xE8, 0x59, 0x0C]


def flood():
    return show.search([(0, 0)], IN_THE_FIELD, FIELD)


@pytest.mark.parametrize(
    "view",
    [
        partial(show.bfs, BROAD),
        partial(show.dfs, BROAD, memory=False),
        partial(show.maze, maze.load(DATA / "maze.txt"), maze.mark_on_leaving),
        partial(show.search, ["{a}"], lambda word: [word + "<", word + "&"], goal="{a}&<&"),
        partial(show.scan, LETTERS),
        flood,
        partial(show.search, ["A"], ROADS, goal="E", cost=miles),
        partial(marsh_walk, estimate=lambda place: 0.7 * (118 - sum(place))),
        hammer,
    ],
    ids=["bfs", "dfs", "maze", "tree", "scan", "flood", "towns", "marsh", "hammer"],
)
def test_the_words_of_any_step_are_the_recordings(opened, view):
    player = view()
    screen, [timeline] = opened(player), player.timelines
    for step in np.linspace(0, len(player) - 1, 12).astype(int).tolist():
        screen.get_by_role("slider").fill(str(step))
        assert screen.locator(".aoc-sentence").text_content() == player.steps[step].sentence
        counters = [values[step] for values in timeline.counter_texts.values()]
        assert screen.locator(".aoc-counters b").all_text_contents() == counters
        chips = [chip.text for shelf in timeline.shelves for chip in shelf[step].chips]
        assert screen.locator(".aoc-shelf i:not([aria-hidden])").all_text_contents() == chips


def test_a_small_map_has_the_colours_and_letters_of_its_still(opened):
    player = show.bfs(BROAD).at(12)
    screen, still = opened(player), from_image(player, 12)
    assert written_on(screen).items() >= (still.letters | still.texts["copies"]).items()
    marked = {mark.cell for mark in marks_at(player.timelines[0], 12) if mark.kind != "visited"}
    for cell in still.letters.keys() - marked - set(player.steps[12].trail):
        assert colour_at(screen, cell[0] + 0.4, cell[1] + 0.35) == still.pixels[cell].tolist()


def test_frames_have_the_colours_of_their_stills(opened):
    player = garden()
    screen = opened(player)
    for step in 2, 0, 1:
        screen.get_by_role("slider").fill(str(step))
        pixels = from_image(player, step).pixels
        for row, col in np.ndindex(3, 4):
            assert colour_at(screen, row + 0.35, col + 0.35) == pixels[row, col].tolist()


def test_a_large_map_shows_the_flood_and_its_frontier(opened):
    player = flood().at(6000)
    screen, still = opened(player), from_image(player, 6000)
    assert all(
        colour_at(screen, *cell) == ORANGE for cell in list(player.steps[6000].waiting)[20:60]
    )
    for cell in (119, 110), (100, 100), (119, 60), *list(player.result)[3000:5000:333]:
        if min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in player.steps[6000].trail) > 4:
            assert colour_at(screen, *cell) == still.pixels[cell].tolist()


def test_the_magnifier_follows_the_pointer_and_then_the_search(opened, page):
    player = flood().at(6000)
    screen = opened(player)

    def magnified():
        return {c: int(n) for c, n in written_on(screen, ".aoc-magnifier").items()}

    assert player.steps[6000].current in magnified()
    point_at(screen, 20, 30)
    assert {row for row, _ in magnified()} == set(range(17, 24))
    assert magnified().items() <= player.result.items()
    press(page, "ArrowRight")
    assert player.steps[6001].current in magnified()


def test_letters_appear_where_there_is_room(opened, page):
    screen = opened(show.words([row[:26] for row in day04.load(DATA / "day04-full.txt")[:22]]))
    assert len(written_on(screen)) == 22 * 26
    page.set_viewport_size({"width": 390, "height": 720})
    page.wait_for_function("document.querySelector('canvas').written.length < 50")


def test_a_change_of_theme_is_drawn_at_once(opened, page):
    screen = opened(show.grid(["..", ".."]))
    assert min(colour_at(screen, 0, 0)) > 200
    page.emulate_media(color_scheme="dark")
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert max(colour_at(screen, 0, 0)) < 60


def test_a_key_and_a_button_go_by_whole_rings(opened, page):
    screen = opened(show.bfs(BROAD))
    screen.get_by_label("Speed").focus()  # As it is after a speed has been chosen.
    press(page, "r")
    expect(screen.locator(".aoc-main")).to_contain_text("2,3 3,4 4,3 3,2")
    screen.get_by_role("button", name="Next ring").click()
    expect(screen).to_contain_text("step 5 /")
    press(page, "Shift+R")
    expect(screen).to_contain_text("step 1 /")


@pytest.mark.parametrize("view", [partial(show.bfs, BROAD), flood], ids=["small", "large"])
def test_play_takes_ten_seconds_by_the_pages_clock(opened, page, view):
    page.clock.install()
    player = view()
    screen = opened(player)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    press(page, "Space")
    page.clock.run_for(2000)
    assert 0.15 < int(screen.get_by_role("slider").input_value()) / len(player) < 0.25


def test_a_chip_and_its_place_light_each_other(opened):
    screen = opened(show.bfs(BROAD).at(5))
    point_at(screen, 4, 2)
    expect(screen.locator(".aoc-lit")).to_have_text(["4,2", "4,2"])
    unlit = colour_at(screen, 1.5, 3)
    screen.locator(".aoc-main i", has_text="1,3").hover()
    expect(screen.locator(".aoc-lit")).to_have_text(["1,3"])
    assert colour_at(screen, 1.5, 3) != unlit
    chip = screen.locator(".aoc-lit").evaluate("chip => getComputedStyle(chip).backgroundColor")
    assert json.loads(f"[{chip[4:-1]}]") == colour_at(screen, 1, 2.75)


def test_pointing_at_a_node_lights_its_trail(opened, page):
    screen = opened(show.tree(BROAD).at(-1))
    unlit = colour_at(screen, 4.5, 1)
    tree = screen.locator(".aoc-aside .aoc-board")
    node = tree.evaluate("area => area.firstChild.written.find(({text}) => text === '5,0')")
    tree.hover(position={"x": node["x"], "y": node["y"]})
    assert colour_at(screen, 4.5, 1) != unlit
    page.mouse.move(0, 0)
    assert colour_at(screen, 4.5, 1) == unlit


@pytest.mark.parametrize("motion, moves", [("no-preference", True), ("reduce", False)])
def test_chips_move_on_a_single_step_unless_that_is_unwanted(opened, page, motion, moves):
    page.emulate_media(reduced_motion=motion)
    step = """screen => {
        screen.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        return document.getAnimations().map(({effect}) => effect.target.textContent).sort();
    }"""
    assert opened(show.bfs(HEIGHTS)).evaluate(step) == (["2,2", "3,2"] if moves else [])
