"""The course in JupyterLite, with every other host blocked."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import (
    PROJECTOR,
    SET_UP,
    chromium_path,
    click_cell,
    expect_drawn,
    player_in,
    press,
)
from tests.browser.site import build, served
from tests.support import NOTEBOOKS, give_up

FETCH = """async path =>
    (await jupyterapp.serviceManager.contents.get(path, { content: true })).content"""

pytestmark = pytest.mark.xdist_group("site")  # One worker, and so one build.


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    if not shutil.which("npm"):
        give_up("building the site needs Node's npm")
    folder = tmp_path_factory.mktemp("server") / "course"
    built = build(folder, "--no-solutions")
    assert f"Took {NOTEBOOKS[0].name}" in built.stdout, built.stderr
    assert built.returncode == 0 and "[4/4]" in built.stdout, built.stderr
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with served(folder) as running:
        yield running


@pytest.fixture(scope="module")
def site_page(browser, site):
    """One page for all, since the site takes many seconds to load."""
    context = browser.new_context(viewport=PROJECTOR)
    elsewhere = []
    ours = re.escape(site.address.rpartition("/")[0].removeprefix("http"))
    context.route(
        re.compile(f"^http(?!{ours})"),
        lambda route: (elsewhere.append(route.request.url), route.abort()),
    )
    yield context.new_page()
    context.close()
    assert elsewhere == []


@pytest.fixture
def page(site, site_page):
    yield site_page
    site.close_notebooks(site_page)
    site.end_kernels(site_page)


def outputs_of(page):
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    return [cell["outputs"] for cell in cells if cell["cell_type"] == "code"]


def start_page_moves(site, page, address):
    page.goto(f"{address}/")
    site.wait_for_python(page)
    site.run_all(page)
    player_in(page, "Breadth-first").press("End")
    expect(page.get_by_text("its score is 3")).to_be_visible()


def test_it_opens_on_the_start_page_and_the_picture_moves(site, page):
    start_page_moves(site, page, site.address)


def test_it_works_over_plain_http_where_there_is_no_service_worker(site, browser):
    """The browser takes this name for a school's server, and finds it on loopback."""
    rules = "--host-resolver-rules=MAP school.test 127.0.0.1"
    with browser.browser_type.launch(
        executable_path=chromium_path(), args=[rules, "--no-proxy-server"]
    ) as other:
        page = other.new_page()
        start_page_moves(site, page, site.address.replace("127.0.0.1", "school.test"))
        assert not page.evaluate("isSecureContext")


def test_every_notebook_runs_and_says_what_it_does_natively(site, page):
    site.open(page, NOTEBOOKS[1].name)
    for path in NOTEBOOKS[1:]:
        # Python takes seconds to start here, so each notebook's cells are run in the first one.
        lesson = page.evaluate(FETCH, f"notebooks/{path.name}")
        sources = ["".join(cell["source"]) for cell in lesson["cells"]]
        assert lesson["metadata"]["kernelspec"]["name"] == "python"
        assert not any("Solution</summary>" in source for source in sources)
        code = [s for s, c in zip(sources, lesson["cells"], strict=True) if "outputs" in c]
        site.replace_cells(page, "%reset -f", *code)
        site.run_all(page)
        stored = [c["outputs"] for c in json.loads(path.read_bytes())["cells"] if "outputs" in c]
        for outputs, native in zip(outputs_of(page)[1:], stored, strict=True):
            assert [o["output_type"] for o in outputs[:1]] == [o["output_type"] for o in native[:1]]
            for output, other in zip(outputs, native, strict=False):
                text, wanted = (
                    "".join(o.get("data", {}).get("text/plain", "")) for o in (output, other)
                )
                assert (
                    "needs matplotlib" in text if wanted.startswith("<Figure") else text == wanted
                )


def test_checks_replays_uploads_and_a_reload(site, page):
    site.open(page, "02_day04_practice.ipynb")
    cells = [
        SET_UP,
        "def solve(grid):\n    return sum(row.count('XMAS') for row in grid)\ncheck('day04-part1', solve)",
        "def spin(grid):\n    while True:\n        try:\n            while True: pass\n        except: pass\ncheck('day04-part1', spin)",
        "import queue\ndef waits(grid):\n    return queue.Queue().get()\ncheck('day04-part1', waits)",
        "from functools import cache\n@cache\ndef dive(n):\n    return dive(n + 1)\nprint(show.replay(lambda grid: dive(0), letters))",
        "check('day04-part1', 'mine.py')",
        "show.bfs(heights, quiz=True)",
        "hunt('day04-part1', solve, 'SAM.')",
        "show.maze('S.G\\n...').keep('../data/my-maze.txt')",
        "show.own_input(day10, '../data/day10-full.txt')",
    ]
    site.replace_cells(page, *cells)
    site.run_all(page)
    for words in (
        "are missed",
        "never finished",
        "An empty queue.Queue waits",
        "It crashes with RecursionError",
        "A browser cannot run a script",
        "Part 1: 681. Part 2: 1655.",
    ):
        expect(page.get_by_text(words).first).to_be_attached()
    page.get_by_role("button", name="Replay my code").first.click()
    expect(player_in(page, "Replay of solve").locator("mark")).to_contain_text("row.count")
    player_in(page, "Breadth-first").press("3")
    press(page, "Enter")
    expect(page.get_by_text("1 of 1 right")).to_be_attached()
    click_cell(player_in(page, "Bug hunt"), 0, 3)
    expect(page.get_by_text("You broke it!")).to_be_attached()
    walls = player_in(page, "breadth_first")
    click_cell(walls, 0, 1)
    for button, count in ("Start again", 1), ("Bring my walls back", 0), ("Start again", 1):
        expect(walls.locator(".aoc-board .wall")).to_have_count(count)
        page.locator(".widget-button", has_text=button).click()
    expect(walls.locator(".aoc-board .wall")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload", exact=True).click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"0123456789"})
    expect(page.get_by_text("a.txt (1x10). Part 1: 1. Part 2: 1.")).to_be_attached()

    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # Saved by itself.
    page.reload()
    site.wait_for_python(page)
    assert [source for _, source in site.sources(page)] == cells
    pictures = page.locator(".jp-OutputArea", has_text="saved picture").locator("img")
    expect(pictures).to_have_count(7)  # Three reports and four players.
    expect_drawn(pictures.last, 500)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_build_replaces_only_what_it_made(folder, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    refused = build(tmp_path)
    assert refused.returncode == 1 and "notes.txt, which this build did not make" in refused.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]
    (folder / "CNAME").write_text("mine")
    assert "CNAME" in build(folder).stderr
