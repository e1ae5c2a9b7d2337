"""A short visit in the browsers that Playwright cannot drive as Debian builds them.

`python start.py test` leaves this folder out unless it is named. `.ci/run` has what it needs.
"""

import os
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell
from selenium import webdriver
from selenium.common.exceptions import (
    MoveTargetOutOfBoundsException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.lab import SCROLL_TO, jupyterlab
from tests.support import editing

# It misses every word that starts in the last row.
WRONG_SOLVER = """def solve(grid):
    count = 0
    for row in range(len(grid) - 1):
        for col in range(len(grid[0])):
            for d_row, d_col in day04.DIRECTIONS:
                count += day04.check_direction(grid, row, col, d_row, d_col)
    return count
"""
# It never looks at the middle of a cross.
WRONG_PROGRAM = """grid = open("input.txt").read().split()
count = 0
for row in range(1, len(grid) - 1):
    for col in range(1, len(grid[0]) - 1):
        one = {grid[row - 1][col - 1], grid[row + 1][col + 1]}
        two = {grid[row - 1][col + 1], grid[row + 1][col - 1]}
        count += one == two == {"M", "S"}
print("Part 2:", count)
"""


def firefox():
    os.environ.setdefault("SE_OFFLINE", "true")  # Otherwise Selenium downloads what it lacks.
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    """It has no headless mode, so it needs a screen, or xvfb-run."""
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService())


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request):
    with request.param() as running:
        running.set_window_size(1280, 1000)
        running.set_script_timeout(180)
        yield running


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def wait_for(browser, condition, message):
    passing_troubles = [MoveTargetOutOfBoundsException, StaleElementReferenceException]
    wait = WebDriverWait(browser, 90, poll_frequency=0.1, ignored_exceptions=passing_troubles)
    return wait.until(lambda _: condition(), message)


def find(within, selector, text=""):
    """Wait for the first element that holds `text`, in a browser or in another element."""

    def first():
        elements = within.find_elements(By.CSS_SELECTOR, selector)
        return next((one for one in elements if text in one.get_property("textContent")), None)

    return wait_for(within, first, f"no {selector} says {text!r}")


def click(element, x=0, y=0):
    """A real click, `x` and `y` pixels from its middle."""
    browser = element.parent

    def try_to_click():
        browser.execute_async_script(f"({SCROLL_TO})(arguments[0]).then(arguments[1])", element)
        ActionChains(browser, duration=0).move_to_element_with_offset(
            element, x, y
        ).click().perform()
        return True

    # For a while after Run All, JupyterLab scrolls back to the last cell.
    wait_for(browser, try_to_click, "it would not stay in the window")


def click_cell(player, row, col):
    board = find(player, ".aoc-board")
    placement, size = board.get_property("placement"), board.rect
    x = placement["x"] + col * placement["cell"] - size["width"] / 2
    y = placement["y"] + row * placement["cell"] - size["height"] / 2
    click(board, x, y)


def picture_of(player):
    canvas = find(player, ".aoc-board canvas")
    return player.parent.execute_script("return arguments[0].toDataURL()", canvas)


def step_through(player):
    """By key and by button. Both the words and the picture must follow."""
    click(find(player, ".aoc-position"))
    player.send_keys(Keys.HOME)
    find(player, ".aoc-position", "step 0 /")
    at_the_start = picture_of(player)
    click(find(player, "[aria-label='Step forward']"))
    find(player, ".aoc-position", "step 1 /")
    player.send_keys(Keys.END)
    wait_for(player, lambda: picture_of(player) != at_the_start, "the picture stayed as it was")


def run_with_a_check(browser, lab, name, source):
    """Run a copy of the notebook, with `source` as a last cell."""
    copy = lab.folder / "notebooks" / f"{browser.name}-{name}"
    shutil.copy(copy.with_name(name), copy)
    with editing(copy) as notebook:
        notebook.cells.append(new_code_cell(f"from aoclib import check\n{source}"))
    browser.get(lab.url_of(copy.name))
    # On a bare X server the window has no focus, and so no current notebook, until it is clicked.
    click(find(browser, ".jp-Notebook h1"))
    status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
    wait_for(browser, lambda: browser.execute_script(f"return {status}") == "idle", "no kernel")
    browser.execute_async_script(
        "jupyterapp.commands.execute('notebook:run-all-cells').then(() => arguments[0]())"
    )
    assert browser.find_elements(By.CSS_SELECTOR, "[data-mime-type$='stderr']") == []


def test_day04(browser, lab):
    run_with_a_check(browser, lab, "day04.ipynb", WRONG_SOLVER + "check('day04-part1', solve)")
    find(browser, ".aoc-widget", "day04-part1: wrong answer")
    click(find(browser, ".aoc-widget button", "Replay my code"))
    find(browser, ".aoc-screen", "Replay of solve")

    words = find(browser, ".aoc-screen", "XMAS appears 5 times")
    step_through(words)
    click_cell(words, 0, 3)
    find(words, ".aoc-sentence", "XMAS appears 2 times through (0, 3)")


def test_day10(browser, lab):
    run_with_a_check(browser, lab, "day10.ipynb", "check('day10-part1', day10.part1)")
    find(browser, ".jp-OutputArea-output", "day10-part1: passed")

    hills = find(browser, ".aoc-screen", "Click another trailhead")
    step_through(hills)
    find(hills, ".aoc-sentence", "its score is 2")
    click_cell(hills, 4, 3)
    find(hills, ".aoc-stages", "Breadth-first from (4, 3)")


def test_the_page_that_a_check_exports(browser, tmp_path):
    (tmp_path / ".git").mkdir()  # So that the check copies no other test's folder.
    (tmp_path / "mine.py").write_text(WRONG_PROGRAM)
    command = [sys.executable, "-m", "aoclib", "check", "4", "mine.py", "--part=2", "-o", "a.html"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 1
    browser.get((tmp_path / "a.html").as_uri())
    find(browser, "body b", "wrong answer")
    replay = find(browser, ".aoc-screen", "Replay of mine.py")
    step_through(replay)
    click_cell(replay, 1, 1)
    find(replay, ".aoc-tip", "No step was seen to touch (1, 1).")
