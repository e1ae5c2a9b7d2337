"""One file in two tabs of the site. Over plain HTTP, where a page has the least to work with."""

from contextlib import contextmanager, suppress

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Error, expect

from tests.browser.site import (
    NO_MORE_PYTHONS,
    START,
    built_once,
    content_of,
    contents,
    over_plain_http,
    served,
    text_of,
    type_in,
    wait_until_saved,
)

TAKE_A_TURN = """async turns => {
    const { inTurn } = await import(turns);
    await new Promise(begun => inTurn(() => new Promise(never => begun())));
}"""

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    return built_once(tmp_path_factory.getbasetemp())


@pytest.fixture(scope="module")
def tabs(browser, folder):
    with served(folder) as site, over_plain_http(browser, site) as (school, context):
        context.add_init_script(NO_MORE_PYTHONS)
        older, newer = (school.visit(context.new_page(), START) for _ in range(2))
        assert not older.evaluate("isSecureContext")
        yield school, older, newer


@contextmanager
def a_tab_that_crashes_while_saving(site, context, folder):
    """Until it does, no other tab can save, and so neither hears what the other types."""
    [turns] = folder.glob("extensions/aoclib-site/static/*/turns.js")
    page = context.new_page()
    page.goto(f"{site.address}/overrides.json")
    page.evaluate(TAKE_A_TURN, f"{site.address}/{turns.relative_to(folder).as_posix()}")
    yield
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")


@pytest.mark.parametrize("path", [START, "data/maze.txt"])
def test_each_tab_takes_in_what_is_typed_in_the_other(tabs, path):
    site, older, newer = tabs
    for page in older, newer:
        site.show(page, path)
    type_in(newer, "# one")
    expect(older.locator(".cm-line:visible", has_text="# one")).to_be_visible()
    type_in(older, " and two and three")
    expect(newer.locator(".cm-line:visible", has_text="# one and two and three")).to_be_visible()
    assert "# one and two and three" in text_of(newer, path)
    newer.keyboard.type(" and a half")  # Its cursor has stayed where it was.
    expect(older.locator(".cm-line:visible", has_text="# one and a half and two")).to_be_visible()


def test_new_moved_and_deleted_cells_reach_the_other_tab(tabs):
    site, older, newer = tabs
    for page in older, newer:
        site.show(page, "notebooks/08_classroom_demo.ipynb")
    for command in "move-cell-down", "insert-cell-above", "move-cursor-down", "delete-cell":
        site.command(newer, f"notebook:{command}")
    type_in(newer, "# done")
    expect(older.locator(".cm-line", has_text="# done")).to_be_attached()
    assert site.sources(older) == site.sources(newer)


def test_a_lesson_with_tags_is_shared_like_any_other(tabs):
    site, older, newer = tabs
    path, cell = "notebooks/tagged.ipynb", new_code_cell("# zero", metadata={"tags": ["week-1"]})
    notebook = new_notebook(
        cells=[cell], metadata={"kernelspec": {"name": "python", "display_name": "Python"}}
    )
    contents(older, "save", path, {"format": "json", "content": notebook})
    for page in older, newer:
        site.show(page, path)
    type_in(newer, " one")
    expect(older.locator(".cm-line:visible", has_text="# zero one")).to_be_visible()
    newer.evaluate(
        "jupyterapp.shell.currentWidget.content.activeCell.model.setMetadata('tags', ['week-2'])"
    )
    type_in(newer, " two")
    expect(older.locator(".cm-line:visible", has_text="# zero one two")).to_be_visible()
    type_in(older, " three")
    expect(newer.locator(".cm-line:visible", has_text="# zero one two three")).to_be_visible()
    assert content_of(newer, path)["cells"][0]["metadata"]["tags"] == ["week-2"]


@pytest.mark.parametrize("path", [START, "data/day04-small.txt"])
def test_what_two_tabs_type_unaware_of_each_other_is_all_kept(tabs, folder, path):
    site, *pages = tabs
    for page in pages:
        site.show(page, path)
    with a_tab_that_crashes_while_saving(site, pages[0].context, folder):
        for number, page in enumerate(pages):
            type_in(page, f"# tab {number}")
    for page in pages:
        wait_until_saved(page)
        page.keyboard.type(" goes on")  # The cursor is where it was, and no dialog takes the keys.
        wait_until_saved(page)
    paths = [page.evaluate("jupyterapp.shell.currentWidget.context.path") for page in pages]
    assert set(paths) == {path, path.replace("/", "/Second version of ")}
    for number, (page, own) in enumerate(zip(pages, paths, strict=True)):
        assert f"# tab {number} goes on" in text_of(pages[0], own)
        if own != path:
            expect(page.get_by_text(f"You are now in {own.split('/')[1]}")).to_be_visible()
