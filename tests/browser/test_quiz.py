"""A quiz marks only the answers that were meant, and remembers them."""

import json

import pytest
from playwright.sync_api import expect

from aoclib import show
from tests.browser.lab import SET_UP, WIDTHS, click_cell, colour_at, player_in, press, run_cell
from tests.support import HEIGHTS, LETTERS


def test_answers_by_click_and_by_key(opened, page):
    screen = opened(show.bfs(HEIGHTS, quiz=True))
    press(page, "End")
    expect(screen).to_contain_text("step 0 / 14")
    expect(screen).to_contain_text("Answer this one to go on.")
    click_cell(screen, 3, 2)
    screen.get_by_role("button", name="Check").click()
    expect(screen).to_contain_text("Right.")
    press(page, "Enter", "2", "3", "Enter")
    expect(screen).to_contain_text("Not quite.")
    expect(screen).to_contain_text("1 of 2 right")
    expect(screen.locator("[data-mark=wrong]")).to_contain_text(["east (3, 3) is level"])
    expect(screen.locator("[data-mark=right]")).to_contain_text(
        ["south (4, 2)", "west (3, 1) is one highermissed"]
    )
    for row, col in (4, 2), (3, 1):
        red, green, _ = colour_at(screen, row, col + 0.42)
        assert green > red + 80


def test_slips_are_not_marked(opened, page):
    screen = opened(show.scan(LETTERS, quiz=True))
    press(page, "Enter", "Shift+Enter")
    click_cell(screen, 4, 5)
    expect(screen).to_contain_text("That cell is on no ray.")
    expect(screen).to_contain_text("0 of 0 right")
    click_cell(screen, 0, 3)
    click_cell(screen, 2, 0)
    screen.get_by_role("button", name="Check").dblclick()
    expect(screen).to_contain_text("Right.")
    screen.get_by_role("button", name="Next question").dblclick()
    expect(screen).to_contain_text("Which rays from (0, 6)")
    expect(screen).to_contain_text("1 of 1 right")
    expect(screen.locator("[aria-pressed=true], [data-mark=right]")).to_have_count(0)


def test_the_tally_stays_until_it_is_started_again(opened, page):
    screen = opened(show.scan(LETTERS, quiz=True))
    press(page, "1", "3", "Enter", "Enter", "0", "Enter")
    page.reload()
    expect(screen).to_contain_text("1 of 2 right")
    expect(screen).to_contain_text("Which rays from (2, 7)")
    screen.get_by_role("button", name="Start again").click()
    page.reload()
    expect(screen).to_contain_text("0 of 0 right")
    expect(screen).to_contain_text("step 0 /")


def test_an_answer_that_has_been_shown_is_not_counted_as_right(opened, page):
    screen = opened(show.scan(LETTERS, quiz=True))
    press(page, "PageDown", "PageUp")
    page.reload()
    expect(screen).to_contain_text("Which rays")
    press(page, "1", "3", "Enter")
    expect(screen).to_contain_text("Right. It had been shown.")
    expect(screen).to_contain_text("0 of 1 right, 1 shown")


@pytest.mark.parametrize("width", WIDTHS)
def test_the_tally_says_how_many_were_shown_and_moves_nothing(opened, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    screen = opened(show.scan(LETTERS, quiz=True))
    height = screen.bounding_box()["height"]
    press(page, "1", "3", "Enter", "Enter")
    for _ in range(5):
        press(page, "PageDown")
        assert screen.bounding_box()["height"] == height
        press(page, "PageDown")
    expect(screen).to_contain_text("1 of 6 right, 5 shown")


def test_two_tabs_share_one_tally(browser, tmp_path):
    address = show.scan(LETTERS, quiz=True).save(tmp_path / "quiz.html").as_uri()
    with browser.new_context() as context:
        first, second, asleep = tabs = [context.new_page() for _ in range(3)]
        asleep.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
        for tab in tabs:
            tab.goto(address)
            expect(tab.get_by_text("0 of 0 right")).to_be_visible()
        press(first, "1", "3", "Enter")
        expect(second.get_by_text("1 of 1 right")).to_be_visible()
        press(second, "Enter", "PageDown")
        expect(first.get_by_text("1 of 2 right, 1 shown")).to_be_visible()
        asleep.get_by_role("button", name="Show answer").click()
        expect(asleep.get_by_text("1 of 2 right, 1 shown")).to_be_visible()
        first.reload()
        expect(first.get_by_text("1 of 2 right, 1 shown")).to_be_visible()
        first.get_by_role("button", name="Start again").click()
        expect(second.get_by_text("0 of 0 right")).to_be_visible()
        expect(second.get_by_text("Which rays from (0, 0)")).to_be_visible()


def test_two_quizzes_on_one_grid_in_a_notebook_share_one_tally(lab, page):
    lab.run_cells(page, SET_UP, "show.bfs(heights, quiz=True)", "show.dfs(heights, quiz=True)")
    for title in "Breadth-first", "Depth-first":
        player_in(page, title).press("PageDown")
    expect(page.locator(".aoc-tally span")).to_have_text(["0 of 2 right, 2 shown"] * 2)


@pytest.mark.parametrize("refused", ["setItem", "getItem"])
def test_a_browser_that_keeps_nothing_still_counts(opened, page, refused):
    page.add_init_script(f"Storage.prototype.{refused} = () => {{ throw new Error('refused') }}")
    screen = opened(show.scan(LETTERS, quiz=True))
    press(page, "1", "3", "Enter", "Enter", "0", "Enter")
    expect(screen).to_contain_text("1 of 2 right")


def test_a_tally_that_earlier_versions_stored_goes_on(opened, page):
    stored = {
        "c43985c2eedd": {"picks": [0, 2], "state": "right"},
        "ffadc166b107": {"picks": [], "state": "shown"},
        "a9a44592f1d2": {"picks": [], "wasShown": True},
    }
    screen = opened(show.scan(LETTERS, quiz=True))
    page.evaluate("text => localStorage['aoclib-quiz-a19eae8622aa'] = text", json.dumps(stored))
    page.reload()
    expect(screen).to_contain_text("1 of 3 right, 2 shown")
    expect(screen).to_contain_text("Which rays from (2, 7)")


def test_a_still_of_a_quiz_has_the_answer_that_is_on_the_screen(lab, page):
    texts = "[text.get_text() for text in quiz.figure().axes[0].texts]"
    lab.run_cells(page, SET_UP, "quiz = show.scan(letters, quiz=True)\nquiz", f"print({texts})")
    still = page.locator(".jp-OutputArea", has_text="['Searching for XMAS")
    expect(still).to_contain_text("'1. right', '2. left'")
    player_in(page, "Searching for XMAS").press("2")
    press(page, "Enter")
    # Python hears of an answer a moment later, so the cell is run until it has.
    for _ in range(50):
        run_cell(page, 2)
        if "✓" in still.inner_text():
            break
    expect(still).to_contain_text("'1. ✓ right spells XMAS', '2. ✗ left leaves the grid'")


def test_enter_checks_after_a_click_on_memory(lab, page):
    lab.run_cells(page, SET_UP, "show.bfs(heights, quiz=True)")
    page.get_by_label("memory", exact=True).click()
    quiz = player_in(page, "memory off")
    expect(quiz).to_be_visible()
    press(page, "3", "Enter")
    expect(quiz).to_contain_text("1 of 1 right")
