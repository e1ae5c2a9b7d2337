"""A quiz marks only the answers that were meant, and remembers them."""

from playwright.sync_api import expect

from aoclib import show
from tests.browser.lab import SET_UP, click_cell, colour_at, player_in, press, run_cell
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


def test_an_answer_that_has_been_shown_is_not_counted(opened, page):
    screen = opened(show.scan(LETTERS, quiz=True))
    press(page, "PageDown", "PageUp")
    page.reload()
    expect(screen).to_contain_text("Which rays")
    press(page, "1", "3", "Enter")
    expect(screen).to_contain_text("Right. Seen, so not counted.")
    expect(screen).to_contain_text("0 of 0 right")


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
