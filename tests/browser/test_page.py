"""Exported pages, from file:// with the network blocked."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from aoclib import day04, show
from tests.browser.lab import click_cell
from tests.support import DATA, HEIGHTS, LETTERS


@pytest.fixture
def opened(page, tmp_path):
    file, trouble = tmp_path / "page.html", []

    def block(route):
        if route.request.url == file.as_uri():
            return route.continue_()
        trouble.append(route.request.url)
        return route.abort()

    def open_page(player):
        page.goto(player.save(file).as_uri())
        return page.locator(".aoc-screen")

    page.route("**/*", block)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    yield open_page
    assert trouble == []


def test_it_steps_by_keyboard_and_has_no_dead_controls(opened, page):
    screen = opened(show.bfs(HEIGHTS))
    for key, step in ("ArrowRight", 1), ("PageDown", 2), ("End", 14), ("PageUp", 13), ("Home", 0):
        page.keyboard.press(key)
        expect(screen).to_contain_text(f"step {step} / 14")
    page.keyboard.press("Space")
    expect(screen).to_contain_text("step 2 / 14")
    expect(screen).not_to_contain_text("Click")
    expect(page.get_by_role("checkbox")).to_have_count(0)


def test_the_bfs_quiz(opened, page):
    screen = opened(show.bfs(HEIGHTS, quiz=True))
    page.keyboard.press("End")
    expect(screen).to_contain_text("step 0 / 14")
    click_cell(screen, 3, 2)
    screen.get_by_role("button", name="Check").click()
    expect(screen).to_contain_text("Right. (3, 2) is exactly one higher")
    for key in "Enter", "2", "3", "4", "Enter":
        page.keyboard.press(key)
    expect(screen).to_contain_text("Not quite. (3, 3) is level")
    expect(screen).to_contain_text("1 of 2 right")
    for key in "Enter", "Enter", "Enter":
        page.keyboard.press(key)
    expect(screen).to_contain_text("Which cell comes off the queue next?")
    click_cell(screen, 4, 1)
    expect(screen).to_contain_text("(4, 1) is waiting, but at position 2")
    expect(screen).to_contain_text("1 of 4 right")


def test_the_ray_quiz(opened, page):
    screen = opened(show.scan(LETTERS, quiz=True))
    click_cell(screen, 0, 3)
    click_cell(screen, 2, 0)
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("1 of 1 right")
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("Which rays from (0, 6)")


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
    page.emulate_media(color_scheme=scheme)
    screen = opened(VIEWS[view]())
    for key in "Enter", *["ArrowRight"] * 4:
        screen.press(key)
    violations = Axe().run(page).response["violations"]
    assert [v for v in violations if v["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_moves_or_overflows_between_steps(opened, page, view):
    screen = opened(VIEWS[view]())
    measure = """screen => [...screen.querySelectorAll('.aoc-board,.aoc-sentence,.aoc-ask,input')]
        .map(part => [part.offsetTop, part.offsetWidth, part.offsetHeight,
                      part.matches('div') && part.scrollHeight > part.clientHeight + 2])"""
    first = screen.evaluate(measure)
    assert not any(overflows for *_, overflows in first) and screen.bounding_box()["height"] < 700
    for key in ["Enter", "1", "ArrowRight"] * 12:
        screen.press(key)
        assert screen.evaluate(measure) == first
