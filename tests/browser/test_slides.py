"""The demo, given with a clicker's two keys."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import MEASURE, click_cell, press
from tests.support import NOTEBOOKS

# What the class sees, and whatever it could not read from the back of the room.
LOOK = f"""deck => {{
    const measure = {MEASURE}
    const slide = deck.firstChild, text = selector => deck.querySelector(selector)?.innerText;
    const hasPlayer = !deck.querySelector(".aoc-on-slide").hidden;
    const small = [...deck.querySelectorAll(".aoc-sentence, .aoc-main i, .aoc-ask")]
        .filter(part => hasPlayer && parseFloat(getComputedStyle(part).fontSize) < 22);
    const tooTall = slide.offsetHeight > innerHeight ? [`${{slide.offsetHeight}} px high`] : [];
    return {{
        state: [text("h2"), ...hasPlayer ? [text(".aoc-position"), text(".aoc-verdict")] : []],
        faults: [...measure(slide), ...small.map(part => part.innerText), ...tooTall],
    }};
}}"""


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


@pytest.mark.parametrize("name", ["word_class", "trail_class"])
def test_a_saved_class_runs_from_start_to_end_and_back(opened, page, monkeypatch, name):
    monkeypatch.chdir(NOTEBOOKS[-1].parent)
    names = {}
    for cell in nbformat.read(NOTEBOOKS[-1], as_version=4).cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
    opened(names[name])
    deck = page.locator(".aoc-slides")
    forward = walk(page, deck, "PageDown")
    assert headings(forward) == [slide.heading for slide in names[name].slides]
    asked = [state for state in forward if state[0].startswith("Your turn")]
    assert [verdict for *_, verdict in asked[:6]] == ["", "The answer is ticked."] * 3
    assert asked[0][1] == asked[1][1] != asked[2][1] and len(forward) < 130
    assert walk(page, deck, "PageUp") == forward[::-1]


def test_presenting_from_the_notebook(lab, page):
    lab.run(page, "08_classroom_demo.ipynb")
    deck = page.locator(".aoc-slides").nth(1)
    deck.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement")
    cells = lab.sources(page)
    press(page, "b", "d", "d", "1")
    assert headings(walk(page, deck, "PageDown"))[::7] == ["Trails on a map", "Take away"]
    press(page, "PageUp")
    expect(deck).to_contain_text("a path of 9 moves")
    click_cell(deck, 1, 5)
    expect(deck).to_contain_text("a path of 7 moves")
    press(page, "PageDown")
    expect(deck.locator("h2")).to_have_text("Take away")
    assert lab.sources(page) == cells
