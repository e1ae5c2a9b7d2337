"""Over plain http, Python works in a mirror of the pupil's files."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import click_cell, player_in
from tests.browser.site import (
    NO_MORE_PYTHONS,
    START,
    built_once,
    contents,
    expect_a_download_to_run_when_uploaded,
    expect_the_start_page_to_move,
    names_in,
    over_plain_http,
    served,
    type_in,
    wait_for_text,
    wait_until_saved,
)

pytestmark = pytest.mark.xdist_group("site")
IMPORTS = "import asyncio, os\nfrom pathlib import Path\nfrom aoclib import show\n"


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    with (
        served(built_once(tmp_path_factory.getbasetemp())) as site,
        over_plain_http(browser, site) as (school, context),
    ):
        page = context.new_page()
        school.enter(page)
        yield school, page


def run(school, source):
    site, page = school
    site.replace_cells(page, IMPORTS + source)
    site.run_all(page)
    return page.locator(".jp-OutputArea-output:visible")


def wait_until(school, condition):
    """The pupil's changes reach Python a moment after they are saved."""
    run(school, f"while not ({condition}):\n    await asyncio.sleep(0.05)")


def save(page, path, text):
    contents(page, "save", path, {"type": "file", "format": "text", "content": text})


def test_the_start_page_moves_where_there_is_no_service_worker(school):
    site, page = school
    assert not page.evaluate("isSecureContext")
    expect_the_start_page_to_move(site, page)


def test_what_python_writes_is_there_after_a_reload(school):
    site, page = school
    run(
        school,
        "Path('../data/new').mkdir()\n"
        "Path('../data/new/a é.txt').write_text('é')\n"
        "Path('bytes.dat').write_bytes(bytes([255, 0]))\n"
        "show.maze(['S.G']).keep('../data/mine.txt')",
    )
    click_cell(player_in(page, "breadth_first"), 0, 1)
    wait_for_text(page, "data/mine.txt", "S#G\n")
    wait_until_saved(page)
    site.load(page, "00_start.ipynb")
    names = ["../data/mine.txt", "../data/new/a é.txt", "bytes.dat"]
    shown = run(school, f"[Path(name).read_bytes() for name in {names}]")
    expect(shown).to_have_text(repr([b"S#G\n", "é".encode(), b"\xff\0"]))


def test_python_and_an_editor_see_each_others_changes(school):
    site, page = school
    other_tab = page.context.new_page()
    other_tab.add_init_script(NO_MORE_PYTHONS)
    site.visit(other_tab, "data/maze.txt")
    type_in(other_tab, "edited")
    wait_until_saved(other_tab)
    other_tab.close()
    wait_until(school, "Path('../data/maze.txt').read_text().endswith('edited')")
    site.show(page, "data/maze.txt")
    site.show(page, START)
    run(school, "Path('../data/maze.txt').write_text('from Python')")
    expect(page.locator(".jp-FileEditor .cm-content")).to_have_text("from Python")


def test_a_busy_python_destroys_nothing_that_it_has_not_seen(school):
    site, page = school
    run(school, "for name in 'written.txt', 'removed.txt':\n    Path(name).write_text('old')")
    wait_for_text(page, "notebooks/removed.txt", "old")
    busy = (
        "print('busy', flush=True)\n"
        "import js\n"
        "request = js.XMLHttpRequest.new()\n"
        "request.open('GET', '/held', False)\n"
        "request.send()\n"
        "Path('written.txt').write_text('Python')\n"
        "os.remove('removed.txt')"
    )
    site.replace_cells(page, busy)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-OutputArea-output:visible")).to_have_text("busy")
    for name in "written.txt", "removed.txt":
        save(page, f"notebooks/{name}", "typed")
    site.server.released.set()
    for name in "written.txt", "removed.txt":
        wait_for_text(page, f"notebooks/Earlier version of {name}", "typed")
    wait_for_text(page, "notebooks/written.txt", "Python")
    wait_for_text(page, "notebooks/removed.txt", None)
    wait_until(school, "Path('written.txt').read_text() == 'Python'")
    wait_until(school, "not os.path.exists('removed.txt')")


def test_folders_are_kept_in_step_and_a_file_that_cannot_be_kept_is_named(school):
    _, page = school
    made = contents(page, "newUntitled", {"path": "data", "type": "directory"})
    contents(page, "rename", made["path"], "data/out")
    wait_until(school, "os.path.exists('../data/out')")
    run(school, "Path('../data/out/a.txt').write_text('a')\nPath('thing').write_text('a file')")
    wait_for_text(page, "notebooks/thing", "a file")
    run(
        school,
        "os.rename('../data/out', '../data/moved')\n"
        "os.remove('thing')\nos.mkdir('thing')\nPath('thing/b.txt').write_text('b')\n"
        "Path('50%.txt').write_text('half')",
    )
    wait_for_text(page, "data/moved/a.txt", "a")
    wait_for_text(page, "notebooks/thing/b.txt", "b")
    assert "out" not in names_in(page, "data")
    expect(page.get_by_text("notebooks/50%.txt, which could not be kept")).to_be_visible()
    contents(page, "delete", "data/moved")
    wait_until(school, "not os.path.exists('../data/moved')")


def test_python_starts_in_its_notebooks_folder_also_after_a_restart(school):
    site, page = school
    save(page, "data/beside.txt", "beside it")
    contents(page, "rename", contents(page, "copy", START, "data")["path"], "data/mine.ipynb")
    site.show(page, "data/mine.ipynb")
    site.wait_for_python(page)
    reading = "print(Path('beside.txt').read_text())"
    expect(run(school, reading)).to_have_text("beside it")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(run(school, reading)).to_have_text("beside it")
    site.command(page, "application:close")
    site.show(page, START)


def test_a_lesson_that_was_downloaded_runs_when_it_is_uploaded(school):
    expect_a_download_to_run_when_uploaded(*school)
