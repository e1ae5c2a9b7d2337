"""Exported pages, from file:// with the network blocked."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from aoclib import day04, show
from tests.browser.lab import click_cell
from tests.practice.test_faulty_line import SCORES, report_on
from tests.support import DATA, HEIGHTS, LETTERS


def test_it_steps_by_keyboard_and_has_no_dead_controls(opened, page):
    screen = opened(show.bfs(HEIGHTS))
    for key, step in ("ArrowRight", 1), ("PageDown", 2), ("End", 14), ("PageUp", 13), ("Home", 0):
        page.keyboard.press(key)
        expect(screen).to_contain_text(f"step {step} / 14")
    page.keyboard.press("Space")
    expect(screen).to_contain_text("step 2 / 14")
    expect(screen).not_to_contain_text("Click")
    expect(page.get_by_role("checkbox")).to_have_count(0)


def test_holding_the_slider_pauses(opened, page):
    screen = opened(show.scan(LETTERS))
    page.keyboard.press("Space")
    screen.get_by_role("slider").hover(position={"x": 8, "y": 8})
    page.mouse.down()
    expect(screen.get_by_label("Play", exact=True)).to_be_visible(timeout=2000)


def test_a_page_explains_its_rules_and_terms(opened, page):
    opened(show.compare(show.bfs(HEIGHTS), show.bfs(HEIGHTS, memory=False)))
    rules = page.locator(".aoc-rules").inner_text()
    for words in "exactly one higher", "summit (a 9)", "rating is", "With memory on", "The queue":
        assert rules.count(words) >= 1
    assert rules.count("Each digit is a height") == 1


def test_a_comparison_moves_both_sides(opened, page):
    opened(show.compare(show.bfs(HEIGHTS), show.bfs(HEIGHTS, memory=False))).press("End")
    expect(page.locator(".aoc-sentence")).to_contain_text(["score is 2", "rating is 4"])


def test_source_and_titles_stay_text(opened, page):
    def solve(grid):
        return grid[0][0] + "</script><!--<script><img src=x onerror=alert(1)>"

    solve.__name__ = "</title><b id=x>{name}"
    screen = opened(show.replay(solve, LETTERS))
    expect(screen.locator("mark")).to_contain_text("</script><!--<script><img src=x")
    assert page.title() == "Replay of </title><b id=x>{name}"
    expect(page.locator("img, #x")).to_have_count(0)


VIEWS = {
    "quiz": lambda: show.bfs(HEIGHTS, quiz=True),
    "compare": lambda: show.compare(show.bfs(HEIGHTS), show.bfs(HEIGHTS, memory=False)),
    "words": lambda: show.words(day04.load(DATA / "day04-full.txt")),
    "scan": lambda: show.scan(LETTERS),
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("view", VIEWS)
def test_axe_finds_nothing_serious(opened, page, view, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    screen = opened(VIEWS[view]())
    for key in "1", "Enter", *["ArrowRight"] * 4:
        screen.press(key)
    violations = Axe().run(page).response["violations"]
    assert [v for v in violations if v["impact"] in ("serious", "critical")] == []


def test_a_replay_goes_to_a_clicked_cell(opened):
    player = report_on("day10-part1", SCORES, "== 9", "== 8").replay()
    screen = opened(player)
    screen.press("Home")
    cell = player.steps[player.stops[0]].cells[0]
    for number in [k for k, step in enumerate(player.steps) if k and cell in step.cells][:3]:
        click_cell(screen, *cell)
        expect(screen.locator(".aoc-position")).to_contain_text(f"step {number} /")
    click_cell(screen, -1, -1)
    expect(screen).to_contain_text("No step was seen to touch (-1, -1).")
