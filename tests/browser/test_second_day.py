"""Saving, restarting and coming back."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from aoclib import check, maze
from aoclib.course.copies import RECORD
from tests.browser.lab import (
    A_HUNT,
    SET_UP,
    click_cell,
    colour_at,
    expect_drawn,
    jupyterlab,
    player_in,
    press,
    run_cell,
)
from tests.support import DATA, WIDGET_VIEW, cell_with, editing, wait_until

MAZE = maze.load(DATA / "maze.txt")
PLACES = [(row, col) for row in range(len(MAZE)) for col in range(len(MAZE[0]))]
WALLS = {(row, col) for row, col in PLACES if MAZE[row][col] == "#"}
WORDS, TRAILS = "01_day04_word_search.ipynb", "03_day10_trails.ipynb"
CELLS = "[...jupyterapp.shell.currentWidget.model.cells]"
BROKEN_LINKS = """[...document.querySelectorAll(".jupyter-widgets-disconnected")].filter(view => {
    const icon = getComputedStyle(view, "::before");
    return view.checkVisibility({ visibilityProperty: true }) && icon.display !== "none";
}).length"""


def get_a_task_wrong(lab, page):
    """Run lesson 3 as far as a task with a grid, and give that a wrong answer."""
    lab.open(page, TRAILS)
    cells = lab.sources(page)
    task = next(n for n, (_, source) in enumerate(cells) if source.startswith("def next_ring"))
    page.evaluate(
        f"([n, text]) => {CELLS}[n].sharedModel.source = text",
        [task, cells[task][1].replace("...", "onward.add(place)")],
    )
    for number in range(task + 1):
        if cells[number][0] == "code":
            run_cell(page, number)
    expect(page.get_by_text("day10-ring: wrong answer")).to_be_attached()
    lab.command(page, "docmanager:save")


def expect_saved_pictures(page):
    """Of a lesson 3 that was left as `get_a_task_wrong` leaves it."""
    saved = page.locator(".jp-OutputArea", has_text="This is a saved picture")
    expect(saved).to_have_count(3)
    expect_drawn(saved.first.locator("img"), 500)
    expect(saved.last).to_contain_text("day10-ring: wrong answer")
    expect_drawn(saved.last.locator("img").first, 100)
    expect(saved.last).not_to_contain_text("0123")
    expect(page.get_by_text("model not found")).to_have_count(0)


def is_trusted(page):
    return page.evaluate(f"{CELLS}.every(cell => cell.type !== 'code' || cell.trusted)")


def test_saved_lessons_reopen_with_their_pictures_and_go_on(browser, page, tmp_path):
    with jupyterlab(tmp_path) as lab:
        lab.run(page, WORDS)
        expect(page.locator(".aoc-screen")).to_have_count(9)
        page.get_by_label("Path", exact=True).fill("data/day04-small.txt")
        press(page, "Enter")
        expect(page.get_by_text("Part 1: 5.")).to_be_attached()
        lab.command(page, "docmanager:save")
        get_a_task_wrong(lab, page)

        lab.load(page, TRAILS)  # While its kernel lives, so do the players.
        assert is_trusted(page)
        expect(player_in(page, "7 rows, 8 columns")).to_be_attached()
        page.get_by_role("button", name="Replay my code").click()
        expect(player_in(page, "Replay of next_ring")).to_be_visible()
        lab.open(page, WORDS)
        expect(page.locator(".aoc-screen")).to_have_count(9)
        expect(page.get_by_label("Path", exact=True)).to_have_value("data/day04-small.txt")

    (lab.folder / RECORD).unlink()  # So that lesson 3 is not known to be this edition.
    with jupyterlab(tmp_path) as lab:
        lab.load(page, TRAILS)
        expect(page.locator(".jp-toast-message", has_text=TRAILS)).to_be_visible()
        lab.load(page, TRAILS)
        expect_saved_pictures(page)
        expect(page.locator(".jp-toast-message", has_text=TRAILS)).to_have_count(0)  # Said once.
        lab.run_all(page)
        expect(page.locator(".aoc-screen")).to_have_count(6)
        expect(page.get_by_text("This is a saved picture")).to_have_count(0)
        lab.open(page, WORDS)
        saved = page.locator(".jp-OutputArea", has_text="Run All Cells")
        expect(saved.locator("img")).to_have_count(9)
        expect(saved.first).not_to_contain_text("Where is XMAS?")  # The picture has the title.
        expect(saved.last).to_contain_text("Part 1: 5.")
        lab.run_all(page)
        expect(page.locator(".aoc-screen")).to_have_count(9)
        expect(page.get_by_text("This is a saved picture")).to_have_count(0)


def test_a_lesson_that_is_not_trusted_is_live_with_its_kernel_and_whole_without(lab, page):
    file = lab.folder / "notebooks" / TRAILS
    original = file.read_bytes()
    try:
        with editing(file) as notebook:
            notebook.metadata.authors = [{"name": "a pupil"}]  # So its signature does not fit.
        get_a_task_wrong(lab, page)
        lab.open(page, TRAILS)
        expect(player_in(page, "7 rows, 8 columns")).to_be_attached()
        expect(page.get_by_role("button", name="Replay my code")).to_be_attached()
        assert not is_trusted(page)
        shutil.copy(file, file.with_name("handed-in.ipynb"))
    finally:
        lab.close_notebooks(page)
        file.write_bytes(original)
    lab.open(page, "handed-in.ipynb")
    expect_saved_pictures(page)


def test_a_report_saved_by_an_earlier_edition_shows_its_grid_and_runs_no_script(lab, page):
    name = lab.new_notebook(SET_UP)
    html = check("day04-part1", lambda grid: 1)._repr_html_()
    html += '<img src="nowhere" onerror="window.wasRun = true">'
    widget = {"model_id": "long-gone", "version_major": 2, "version_minor": 0}
    with editing(lab.folder / "notebooks" / name) as notebook:
        data = {WIDGET_VIEW: widget, "text/html": html, "text/plain": "a report"}
        cell_with(notebook, "aoclib").outputs = [nbformat.v4.new_output("display_data", data)]
    lab.open(page, name)
    saved = page.locator(".jp-OutputArea", has_text="This is a saved picture")
    expect(saved).to_contain_text("gave 1")
    expect_drawn(saved.locator("img").first, 100)
    assert not is_trusted(page) and not page.evaluate("window.wasRun")


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_player_whose_kernel_has_gone_says_so_and_still_steps(lab, page, ending):
    others = 'show.own_input(day04, "../data/day04-small.txt")', "check('day04-part1', len)"
    lab.run_cells(page, SET_UP, "show.bfs(heights)", *others)
    player, notice = player_in(page, "Breadth-first"), page.get_by_text("Python has stopped").first
    expect(page.get_by_role("button", name="Replay my code")).to_be_attached()
    expect(player).to_be_visible()
    expect(notice).to_be_hidden()
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}()")
    expect(notice).to_be_visible()
    expect(page.get_by_label("memory", exact=True)).to_be_hidden()
    assert page.evaluate(BROKEN_LINKS) == 0
    click_cell(player, 4, 3)
    expect(player).to_contain_text("Run the cells again")
    player.press("End")
    expect(player).to_contain_text("its score is 2")


def walls_in(player):
    """The cells that are dark near a corner, where no letter is."""
    return {(r, c) for r, c in PLACES if max(colour_at(player, r + 0.35, c + 0.35)) < 120}


def test_a_maze_outlives_a_restart_and_the_cells_below_use_it(lab, page):
    lab.run(page, "05_why_breadth_first.ipynb")
    mazes = player_in(page, "depth_first")
    expect(mazes).to_contain_text("a path of 9 moves")
    click_cell(mazes, 1, 5)
    expect(mazes).to_contain_text("The path is 7 moves long")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.run_all(page)
    expect(mazes).to_contain_text("a path of 7 moves")
    paths = player_in(page, "What our shortest_path returns")
    for player in player_in(page, "What our distance_map returns"), paths:
        assert walls_in(player) == WALLS - {(1, 5)}
    page.get_by_role("button", name="Start again").last.click()
    assert wait_until(lambda: walls_in(paths) == WALLS)
    assert (lab.folder / "data/my-maze.txt").read_text() == (DATA / "maze.txt").read_text()


def test_a_hunt_that_is_won_is_handed_in_won_and_outlives_a_restart(lab, page):
    name = lab.new_notebook(A_HUNT)
    lab.run(page, name)
    page.get_by_label("Grid").fill("SAMX")
    expect(player_in(page, "You broke it!")).to_be_visible()
    expect(page.locator(".aoc-renewed")).to_be_attached()
    lab.command(page, "docmanager:save")
    shutil.copy(lab.folder / "notebooks" / name, lab.folder / "won.ipynb")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.run_all(page)
    expect(page.get_by_label("Grid")).to_have_value("SAMX")
    lab.open(page, "../won.ipynb")
    expect(page.get_by_alt_text("You broke it!")).to_be_visible()
    lab.run_all(page)
    expect(page.get_by_label("Grid")).to_have_value("SAMX")
    assert not (lab.folder / "my-hunt.txt").exists()  # The next pupil's notebook would show it.


@pytest.mark.parametrize(
    "day, answers", [("day04", "Part 1: 5. Part 2: 2."), ("day10", "Part 1: 5. Part 2: 7.")]
)
def test_a_reader_goes_from_the_start_page_to_both_answers_for_their_input(lab, page, day, answers):
    lab.open(page, "00_start.ipynb")
    page.locator(f'.jp-RenderedMarkdown a[href*="{day}.ipynb"]').first.click()
    page.wait_for_function(f"jupyterapp.shell.currentWidget.title.label === '{day}.ipynb'")
    lab.wait_for_python(page)
    lab.run_all(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload", exact=True).click()
    chooser.value.set_files(DATA / f"{day}-small.txt")
    expect(page.get_by_text(answers)).to_be_visible()
