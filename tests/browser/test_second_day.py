"""Saving, restarting and coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import SET_UP, click_cell, jupyterlab, player_in
from tests.support import DATA

WALLS = (DATA / "maze.txt").read_text().count("#")
FAILED_CHECK = 'check("day04-part1", lambda grid: 1)'


def test_saved_lessons_reopen_with_their_pictures_and_go_on(browser, page, tmp_path):
    lessons = {"01_day04_word_search.ipynb": 6, "03_day10_trails.ipynb": 5}
    with jupyterlab(tmp_path) as lab:
        lab.run_cells(page, SET_UP, FAILED_CHECK)
        lab.command(page, "docmanager:save")
        for name, players in lessons.items():
            lab.run(page, name)
            expect(page.locator(".aoc-screen")).to_have_count(players)
            lab.command(page, "docmanager:save")
        lab.open(page, name)  # While its kernel lives, so do the players.
        expect(page.locator(".aoc-screen")).to_have_count(players)
    with jupyterlab(tmp_path) as lab:
        lab.open(page, "scratch1.ipynb")
        expect(page.locator(".jp-OutputArea", has_text="saved picture")).to_contain_text("gave 1")
        for name, players in lessons.items():
            lab.open(page, name)
            saved = page.locator(".jp-OutputArea", has_text="Run All Cells")
            expect(saved.locator("img")).to_have_count(players)
            assert saved.locator("img").first.evaluate("image => image.naturalWidth") > 500
            expect(page.get_by_text("model not found")).to_have_count(0)
            lab.run_all(page)
            expect(page.locator(".aoc-screen")).to_have_count(players)
            expect(page.get_by_text("This is a saved picture")).to_have_count(0)


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_player_whose_kernel_has_gone_says_so_and_still_steps(lab, page, ending):
    lab.run_cells(page, SET_UP, "show.bfs(heights)")
    player, notice = player_in(page, "Breadth-first"), page.get_by_text("Python has stopped")
    expect(player).to_be_visible()
    expect(notice).to_be_hidden()
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}()")
    expect(notice).to_be_visible()
    expect(page.get_by_label("memory", exact=True)).to_be_hidden()
    click_cell(player, 4, 3)
    expect(player).to_contain_text("Run the cells again")
    player.press("End")
    expect(player).to_contain_text("its score is 2")


def test_a_maze_outlives_a_restart_and_the_cells_below_use_it(lab, page):
    lab.run(page, "05_why_breadth_first.ipynb")
    mazes = player_in(page, "depth_first")
    expect(mazes).to_contain_text("a path of 9 moves")
    click_cell(mazes, 1, 5)
    expect(mazes).to_contain_text("The path is 7 moves long")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.run_all(page)
    expect(mazes).to_contain_text("a path of 7 moves")
    expect(player_in(page, "Replay of distance_map").locator(".wall")).to_have_count(WALLS - 1)
    (lab.folder / "data/my-maze.txt").unlink()
