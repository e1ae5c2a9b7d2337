"""The demo, given with a clicker's two keys."""

import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from aoclib import show
from aoclib.show import Slide
from tests.browser.lab import MEASURE, click_cell, press
from tests.support import DEMO, HEIGHTS, LETTERS, ROOT, as_a_cell

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
# What the class sees, and whatever it could not read from the back of the room.
LOOK = f"""deck => {{
    document.getAnimations().forEach(animation => animation.finish());
    const measure = {MEASURE}
    const fromTheBackRow = {Path(__file__).with_name("slide.js").read_text("utf-8")}
    const slide = deck.firstChild, text = selector => deck.querySelector(selector)?.innerText;
    const hasPlayer = !deck.querySelector(".aoc-on-slide").hidden;
    return {{
        state: [text("h2"), ...hasPlayer ? [text(".aoc-position"), text(".aoc-verdict")] : []],
        faults: [...measure(slide), ...fromTheBackRow(slide)],
    }};
}}"""


@pytest.fixture(scope="module")
def demo():
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(DEMO.parent)
        for cell in nbformat.read(DEMO, as_version=4).cells:
            if cell.cell_type == "code":
                as_a_cell(cell.source, names)
    return names


def walk(page, deck, key):
    """Everything that the slides show until `key` has no more effect."""
    states = []
    while (look := deck.evaluate(LOOK))["state"] not in states[-1:]:
        assert look["faults"] == [], look["state"]
        states.append(look["state"])
        press(page, key)
    return states


def headings(states):
    return list(dict.fromkeys(heading for heading, *_ in states))


def plan_of(day):
    """The minutes that the guide gives to each group of slides."""
    guide = (ROOT / "docs/teaching.md").read_text("utf-8").replace("`", "")
    plan = guide.partition(f"## Day {day}:")[2].partition("**Homework")[0]
    for start, end, shown in re.findall(r"^\| (\d+)-(\d+) \| (.*?) \|", plan, re.MULTILINE):
        yield int(end) - int(start), re.findall('"(.+?)"', shown)


@pytest.mark.parametrize("width, height", SCREENS)
@pytest.mark.parametrize("name, day", [("word_class", 4), ("trail_class", 10)])
def test_every_stop_of_a_class_can_be_read_and_fits_the_plan(
    opened, page, demo, name, day, width, height
):
    page.set_viewport_size({"width": width, "height": height})
    opened(demo[name])
    deck = page.locator(".aoc-slides")
    forward = walk(page, deck, "PageDown")
    assert headings(forward) == [slide.heading.replace("`", "") for slide in demo[name].slides]
    asked = [state for state in forward if state[0].startswith("Your turn")]
    assert [verdict for *_, verdict in asked[:6]] == ["", "The answer is ticked."] * 3
    assert asked[0][1] == asked[1][1] != asked[2][1]
    presses = Counter(heading for heading, *_ in forward)
    for minutes, slides in plan_of(day):
        assert sum(presses.pop(heading) for heading in slides) <= 2 * minutes, slides
    assert not presses
    if width == 1280:
        assert walk(page, deck, "PageUp") == forward[::-1]


def test_a_slide_tells_nothing_ahead_of_time(opened, page, demo):
    slides = {s.heading: s for name in ("word_class", "trail_class") for s in demo[name].slides}
    secrets = {
        "How can a ray end?": "leaves the grid|return False",
        "What does `leftwards(grid, 4, 2)` give?": "wraps round|off the grid",
        "A queue remembers the forks": "repeats|skipped",
        "Which finds the shorter path?": r"\d+ moves",
    }
    opened(show.slides(*(slides[heading] for heading in secrets)))
    slide = page.locator(".aoc-slide")
    for secret in secrets.values():
        assert not re.search(secret, slide.inner_text())
        press(page, "End")
        assert re.search(secret, slide.inner_text())
        press(page, "PageDown")


def test_a_question_about_a_function_shows_it_on_a_small_projector(opened, page, demo):
    page.set_viewport_size({"width": 1024, "height": 768})
    opened(show.slides(next(s for s in demo["word_class"].slides if "leftwards" in s.heading)))
    expect(page.locator(".aoc-source")).to_be_visible()
    expect(page.locator(".aoc-source")).to_contain_text("grid[row][col - k]")


def test_code_is_large_or_absent(opened, page):
    opened(
        show.slides(
            Slide("`<b>` stays text", "Index `row[-1]`", "    if a < b:\n        pass\n"),
            Slide("Fits", show.bfs(HEIGHTS), steps=[1]),
            Slide("Squeezed", show.scan(["XMASXMASXMASXMAS"] * 6), steps=[1]),
            Slide("Left out", show.bfs(HEIGHTS), steps=[1], code=False),
        )
    )
    assert page.locator(".aoc-slide code").all_inner_texts() == ["<b>", "row[-1]"]
    assert page.locator("pre").inner_text() == "if a < b:\n    pass"
    press(page, "PageDown")
    source = page.locator(".aoc-source")
    expect(source).to_be_visible()
    page.set_viewport_size({"width": 900, "height": 500})
    expect(source).to_be_hidden()
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(source).to_be_visible()
    for _ in "Squeezed", "Left out":
        press(page, "PageDown")
        expect(source).to_be_hidden()


def test_a_saved_class_gives_its_rules_and_keys_and_a_held_key_skips_one_slide(opened, page):
    quiz = Slide("Quiz", show.scan(LETTERS, quiz=True))
    opened(show.slides(quiz, Slide("Second", "a"), Slide("Third", "b")))
    expect(page.locator(".aoc-keys")).to_contain_text("PageDown")
    page.get_by_role("button", name="Rules and keys").click()
    expect(page.locator(".aoc-help")).to_contain_text("eight straight directions")
    for _ in range(5):
        page.keyboard.down("PageDown")
    page.keyboard.up("PageDown")
    expect(page.locator("h2")).to_have_text("Second")


def test_presenting_from_the_notebook(lab, page):
    lab.run(page, "08_classroom_demo.ipynb")
    deck = page.locator(".aoc-slides").nth(1)

    def fill_the_screen(button):
        deck.get_by_role("button", name=button).click()
        page.wait_for_function("document.fullscreenElement")

    fill_the_screen("Present")
    cells = lab.sources(page)
    press(page, "b", "d", "d", "1")
    rehearsal = walk(page, deck, "PageDown")
    assert headings(rehearsal)[::9] == ["Trails on a map", "The same loop solves it"]
    press(page, *["PageUp"] * 9)
    expect(deck).to_contain_text("The path is 9 moves long")
    click_cell(deck, 1, 5)
    expect(deck).to_contain_text("The path is 7 moves long")
    page.evaluate("document.exitFullscreen()")
    fill_the_screen("Resume")
    press(page, "PageDown")
    expect(deck.locator("h2")).to_have_text("Take away")
    page.evaluate("document.exitFullscreen()")
    fill_the_screen("Present")
    assert walk(page, deck, "PageDown") == rehearsal  # The maze too has its first length again.
    assert lab.sources(page) == cells
