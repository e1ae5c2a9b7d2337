"""A browser that comes back to the site, with its cache on, after the teacher has rebuilt it."""

import json
import shutil
import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

import start
from aoclib.course.copies import edition_of
from tests.browser.lab import PROJECTOR, expect_drawn
from tests.browser.site import (
    NO_MORE_PYTHONS,
    START,
    built_once,
    content_of,
    contents,
    expect_the_start_page_to_move,
    names_in,
    served,
    text_of,
    type_in,
    wait_until_saved,
)
from tests.support import ROOT

PRACTICE, TRAILS = "notebooks/02_day04_practice.ipynb", "notebooks/03_day10_trails.ipynb"
HOMEWORK = "notebooks/week 1/Übung für heute.ipynb"
OFFER = "Open the new one beside mine"
STORE = """async ({ database, files, localStorage: tallies }) => {
    Object.assign(localStorage, tallies);
    const request = indexedDB.open(database);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        for (const [path, file] of Object.entries(files)) store.put(file, path);
    };
    await new Promise(done => request.onsuccess = done);
    request.result.close();
}"""

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    return built_once(tmp_path_factory.getbasetemp())


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=PROJECTOR) as context:
        yield context


@pytest.fixture
def fork(tmp_path):
    fork = tmp_path / "fork"
    for name in "aoclib", "data", "notebooks", "site":
        shutil.copytree(ROOT / name, fork / name)
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, fork)
    return fork


def reuse_compiled_libraries(folder, fork):
    """Compiling them is most of a build, and an edition does not change them."""
    compiled = fork / "compiled"
    compiled.mkdir()
    for file in [
        folder / "static/pyodide/python_stdlib.zip",
        *folder.glob("static/pyodide/*/*.whl"),
    ]:
        if not file.name.startswith("aoclib"):
            shutil.copy(file, compiled)
    copying = "import shutil\nshutil.copytree('/project/compiled', '/site', dirs_exist_ok=True)"
    (fork / "site/precompile.py").write_text(copying)


def build_from(fork, folder):
    python = start.python_in(start.ENVIRONMENT / "site-tools")
    command = [python, fork / "site/build.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


def add_text(file, text):
    notebook = nbformat.read(file, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, file)


def make_a_new_edition(fork):
    add_text(fork / START, "Edition two. [Homework](<week 1/Übung für heute.ipynb>)")
    for name in PRACTICE, TRAILS, "notebooks/04_day10_practice.ipynb":
        add_text(fork / name, "Edition two.")
    for name in "data/maze.txt", "data/day04-small.txt":
        (fork / name).write_text("S..G\n")
    with (fork / "aoclib/maze.py").open("a") as code:
        code.write("\nEDITION = 'the second wheel'\n")
    (fork / HOMEWORK).parent.mkdir()
    shutil.copy(ROOT / "docs/frontier.gif", (fork / HOMEWORK).with_name("a picture.gif"))
    (fork / "data/lib").mkdir()
    (fork / "data/lib/größe 1.txt").write_text("a class grid")
    links = "![hint](a%20picture.gif) [grid](<../../data/lib/größe 1.txt>)"
    code = "from aoclib import maze\nopen('../../data/lib/größe 1.txt').read(), maze.EDITION"
    cells = [nbformat.v4.new_markdown_cell(links), nbformat.v4.new_code_cell(code)]
    cells[0].metadata = {"tags": ["week-1"], "slideshow": {"slide_type": "slide"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells), fork / HOMEWORK)


def test_what_was_only_run_follows_a_rebuild_and_what_was_changed_stays(folder, fork, context):
    live = shutil.copytree(folder, fork.parent / "server/course")
    with served(live) as site:
        with context.new_page() as page:
            work_in_the_first_edition(site, page)

        make_a_new_edition(fork)
        reuse_compiled_libraries(folder, fork)
        rebuilt = build_from(fork, live)
        assert rebuilt.returncode == 0, rebuilt.stderr
        with context.new_page() as page:
            site.visit(page, HOMEWORK)
            site.wait_for_python(page)
            page.evaluate(NO_MORE_PYTHONS)
            assert_the_browser_and_python_agree_on_editions(site, page, live)
            do_the_new_homework(site, page)
            take_the_second_edition(site, page)

        shutil.rmtree(live)
        shutil.copytree(folder, live)  # The teacher takes back the edits, and the homework.
        context.add_init_script(NO_MORE_PYTHONS)
        page = site.visit(context.new_page(), START)
        assert "week 1" in names_in(page, "notebooks")
        assert "# my homework" in text_of(page, HOMEWORK)
        take_the_third_edition(site, page)


def beside(path, label="New edition"):
    return path.replace("/", f"/{label} of ")


def offer_of(page, path):
    return page.get_by_role("alert").filter(has_text=path.split("/")[1]).get_by_text(OFFER)


def work_in_the_first_edition(site, page):
    site.enter(page)
    page.evaluate(NO_MORE_PYTHONS)
    expect_the_start_page_to_move(site, page)
    site.command(page, "docmanager:save")
    text_of(page, "notebooks/04_day10_practice.ipynb")  # Now it is in the cache.
    site.show(page, "data/day04-small.txt")
    site.command(page, "docmanager:save")
    for path in "data/maze.txt", PRACTICE, TRAILS:
        site.show(page, path)
        type_in(page, "# mine")
        wait_until_saved(page)
        site.close_notebooks(page)  # Or it would come back on the next visit, with a Python.


def do_the_new_homework(site, page):
    site.run_all(page)
    expect(page.get_by_text("('a class grid', 'the second wheel')")).to_be_visible()
    expect_drawn(page.get_by_alt_text("hint"), 100)
    type_in(page, "  # my homework")
    wait_until_saved(page)


def take_the_second_edition(site, page):
    for path in START, "notebooks/04_day10_practice.ipynb":
        assert "Edition two" in text_of(page, path)
    assert text_of(page, "data/day04-small.txt") == "S..G\n"
    for path, news in ("data/maze.txt", "S..G"), (TRAILS, "Edition two"), (PRACTICE, "Edition two"):
        site.show(page, path)
        offer_of(page, path).dblclick()
        site.wait_for_document(page, beside(path))
        assert news in text_of(page, beside(path)) and "# mine" not in text_of(page, beside(path))
        assert "# mine" in text_of(page, path) and news not in text_of(page, path)
    site.show(page, PRACTICE)
    page.get_by_role("alert").filter(has_text="You also have").get_by_text("Open it").click()
    site.wait_for_document(page, beside(PRACTICE))
    type_in(page, "# going on")
    wait_until_saved(page)
    expect(page.get_by_text(OFFER)).to_have_count(0)
    for folder in "data", "notebooks":
        assert not any(name.startswith("New edition 2") for name in names_in(page, folder))
    site.close_notebooks(page)
    contents(page, "delete", TRAILS)


def take_the_third_edition(site, page):
    """It is offered in the second, whether the first was kept or deleted."""
    for path in PRACTICE, TRAILS:
        site.show(page, beside(path))
        offer_of(page, path).click()
        site.wait_for_document(page, beside(path, "New edition 2"))
        assert "Edition two" not in text_of(page, beside(path, "New edition 2"))
    assert "# going on" in text_of(page, beside(PRACTICE))


def assert_the_browser_and_python_agree_on_editions(site, page, live):
    [script] = live.glob("extensions/aoclib-site/static/*/edition.js")
    address = f"{site.address}/{script.relative_to(live).as_posix()}"
    in_the_browser = """async ([address, path]) => (await import(address)).editionOf(
        path, await jupyterapp.serviceManager.contents.get(path, { content: true }))"""
    for path in START, HOMEWORK, "data/README.md", "notebooks/week 1/a picture.gif":
        wanted = edition_of(path, (live / "files" / path).read_bytes())
        assert page.evaluate(in_the_browser, [address, path]) == wanted


def test_a_name_that_jupyterlite_cannot_open_stops_the_build(folder, fork):
    (fork / "data/100%.txt").write_text("XMAS")
    add_text(fork / START, "[grid](../data/100%25.txt)")
    refused = build_from(fork, fork.parent / "course")
    assert refused.returncode == 1 and "rename data/100%.txt" in refused.stderr


def test_work_that_the_first_site_stored_opens_whole(folder, context):
    stored = json.loads((ROOT / "tests/browser/stored_by_a065698.json").read_bytes())
    with served(folder) as site:
        page = context.new_page()
        page.goto(f"{site.address}/overrides.json")
        page.evaluate(STORE, stored)
        site.load(page, "03_day10_trails.ipynb")
        expect(page.get_by_text(OFFER)).to_be_visible()
        for path in "notebooks/03_day10_trails.ipynb", "notebooks/06_loops_to_arrays.ipynb":
            cells = stored["files"][path]["content"]["cells"]
            assert text_of(page, path) == "\n".join(cell["source"] for cell in cells)
        maze = "data/my-maze.txt"
        assert content_of(page, maze) == stored["files"][maze]["content"]
        assert "06_search_anything.ipynb" in text_of(page, START)
        assert "07_classroom_demo.ipynb" not in names_in(page, "notebooks")
        site.run_all(page)
        expect(page.get_by_text("1 of 1 right")).to_be_attached()
