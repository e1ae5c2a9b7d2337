"""The course in JupyterLite, with every other host blocked."""

import json
import re

import pytest
from playwright.sync_api import expect

from aoclib import day10, show
from tests.browser.lab import (
    PROJECTOR,
    SET_UP,
    click_cell,
    expect_drawn,
    player_in,
    press,
)
from tests.browser.site import (
    NO_MORE_PYTHONS,
    START,
    build,
    built_once,
    choose,
    contents,
    expect_a_download_to_run_when_uploaded,
    expect_the_start_page_to_move,
    names_in,
    served,
    text_of,
    type_in,
    upload,
    wait_for_text,
    wait_until_saved,
)
from tests.support import DATA, NOTEBOOKS, without_feedback

pytestmark = pytest.mark.xdist_group("site")  # One worker, and so one build.


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    return built_once(tmp_path_factory.getbasetemp())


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
    """With the start page in front. Its Python goes on from test to test."""
    if not site_page.url.startswith(site.address):
        site.enter(site_page)
    site.show(site_page, START)
    site.wait_for_python(site_page)
    return site_page


def outputs_of(page):
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return [without_feedback(cell["outputs"]) for cell in code]


def test_it_opens_on_the_start_page_and_a_reload_mends_a_failed_download(site, site_page):
    page = site_page
    page.context.route("**/aoclib-*.whl", lambda route: route.abort())
    site.enter(page)
    type_in(page, "  # mine")
    press(page, "Shift+Enter")
    expect(page.get_by_text("No module named 'aoclib'").first).to_be_visible()
    wait_until_saved(page)
    page.context.unroute("**/aoclib-*.whl")
    page.reload()
    site.wait_for_python(page)
    expect_the_start_page_to_move(site, page)
    assert "# mine" in text_of(page, START)


def test_a_rename_keeps_the_file_in_the_way_and_keeping_a_maze_leaves_just_one(site, page):
    site.replace_cells(
        page,
        "from aoclib import show\n"
        "for name, text in ('old.txt', 'last week'), ('new.txt', 'today'), ('kept.txt', 'S.G'):\n"
        "    with open(name, 'w') as file:\n"
        "        file.write(text)",
        "show.maze(['S.G']).keep('kept.txt')",
    )
    site.run_all(page)
    click_cell(player_in(page, "breadth_first"), 0, 1)
    wait_for_text(page, "notebooks/kept.txt", "S#G\n")
    contents(page, "rename", "notebooks/new.txt", "notebooks/old.txt")
    wait_for_text(page, "notebooks/old.txt", "today")
    wait_for_text(page, "notebooks/Earlier version of old.txt", "last week")
    assert "Earlier version of kept.txt" not in names_in(page, "notebooks")


def test_every_notebook_runs_and_says_what_it_does_natively(folder, site, page):
    for path in NOTEBOOKS[1:]:
        # Python takes seconds to start here, so each notebook's cells are run in the start page.
        lesson = json.loads((folder / "files/notebooks" / path.name).read_bytes())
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
                if wanted == "<Figure: Time against size>":
                    times = re.findall(r"<td>([\d,]+\.\d+)</td>", output["data"]["text/html"])
                    assert len(times) == 6 * 4 and "0.00" not in times
                else:
                    assert text == wanted
                if wanted == "<Figure: Queue length over time>":
                    assert output["data"]["image/png"].startswith("iVBOR")


def test_the_trimmed_libraries_still_give_help_tracebacks_and_completions(site, page):
    site.replace_cells(
        page,
        "import statistics\nimport numpy as np",
        "statistics.median??",
        "np.random.default_rng(1).permutation(3).sum() + np.linalg.norm([3, 4])",
        "statistics.median([])",
    )
    site.command(page, "notebook:run-all-cells")
    _, described, computed, failed = page.locator(".jp-Cell-outputArea").all()
    expect(described).to_contain_text("no median for empty data")
    expect(computed).to_contain_text("8.0")
    expect(failed).to_contain_text("StatisticsError: no median for empty data")
    type_in(page, "\nstatistics.harm")
    page.keyboard.press("Tab")
    expect(page.get_by_text("harmonic_mean").first).to_be_visible()


def test_checks_replays_uploads_and_a_reload(site, page):
    cells = [
        "%reset -f",
        SET_UP,
        "def solve(grid):\n    return sum(row.count('XMAS') for row in grid)\ncheck('day04-part1', solve)",
        "def spin(grid):\n    while True:\n        try:\n            while True: pass\n        except: pass\ncheck('day04-part1', spin)",
        "import queue\ndef waits(grid):\n    return queue.Queue().get()\ncheck('day04-part1', waits)",
        "from functools import cache\n@cache\ndef dive(n):\n    return dive(n + 1)\nprint(show.replay(lambda grid: dive(0), letters))",
        "def inside(grid, row, col):\n    return 0 < row < len(grid) and 0 <= col < len(grid[0])\ncheck('day04-bounds', inside)",
        "check('day04-part1', 'mine.py')",
        "show.charts.queue_length(show.bfs(heights, memory=True), show.bfs(heights, memory=False))",
        "show.charts.time_against_size([25], {'<b>mine</b>': [0.0]})",
        "show.bfs(heights, quiz=True)",
        "hunt('day04-part1', solve, 'SAM.')",
        "show.maze('S.G\\n...').keep('../data/my-maze.txt')",
        "show.own_input(day10, '../data/day10-full.txt')",
    ]
    site.replace_cells(page, *cells)
    site.run_all(page)
    for words in (
        "was missed",
        "This loop was still going round: while True: pass",
        "In inside, a small change to this line",
        "An empty queue.Queue waits",
        "It crashes with RecursionError",
        "A browser cannot run a script",
        "This chart cannot be drawn here",
        "<b>mine</b>",
        "too quick to time",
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
    for button, moves in ("Start again", 4), ("Bring mine back", 2), ("Start again", 4):
        expect(walls).to_contain_text(f"The path is {moves} moves long")
        page.locator(".widget-button", has_text=button).click()
    expect(walls).to_contain_text("The path is 2 moves long")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload", exact=True).click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"0123456789"})
    expect(page.get_by_text("a.txt (1x10). Part 1: 1. Part 2: 1.")).to_be_attached()

    wait_until_saved(page)  # By itself.
    page.reload()
    site.wait_for_python(page)
    assert [source for _, source in site.sources(page)] == cells
    pictures = page.locator(".jp-OutputArea", has_text="saved picture").locator("img")
    expect(pictures).to_have_count(8)  # Four reports and four players.
    expect_drawn(pictures.last, 500)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_lesson_reads_rightly_before_it_is_run_and_is_saved_and_freed_when_closed(site, page):
    lesson = "notebooks/03_day10_trails.ipynb"
    with page.expect_worker() as python:
        site.show(page, lesson)
    listing = page.locator(".jp-OutputArea-output code", has_text="def find_paths")
    assert listing.first.text_content().strip() == show.source(day10.find_paths).strip()
    site.command(page, "toc:show-panel")
    expect(page.locator(".jp-tocItem").get_by_text("The whole guidebook")).to_be_visible()
    site.command(page, "filebrowser:activate")

    with python.value.expect_event("close"):
        type_in(page, "  # last words")
        page.locator(".lm-TabBar-tab", has_text="03_day10").locator(
            ".lm-TabBar-tabCloseIcon"
        ).click()
    assert "# last words" in text_of(page, lesson)


def test_a_lesson_that_was_downloaded_runs_when_it_is_uploaded(site, page):
    expect_a_download_to_run_when_uploaded(site, page)


@pytest.mark.parametrize("size", [1, 1_500_000], ids=["whole", "in chunks"])
def test_an_upload_keeps_the_work_that_it_replaces(page, size):
    name, new = f"work{size}.txt", "x" * size
    contents(page, "save", name, {"type": "file", "format": "text", "content": "last week"})
    upload(page, name, new.encode())
    page.get_by_role("button", name="Overwrite").click()
    wait_for_text(page, name, new)
    assert text_of(page, f"Earlier version of {name}") == "last week"
    assert f"Earlier version 2 of {name}" not in names_in(page, "")


def test_the_start_pages_ways_out_of_an_endless_loop_and_a_spoilt_lesson(site, page):
    site.replace_cells(page, "print('round', 1)\nwhile True: pass", "6 * 7")
    page.locator(".jp-CodeCell .cm-content").first.press("Shift+Enter")
    expect(page.get_by_text("round 1")).to_be_visible()
    choose(page, "Kernel", "Restart Kernel…")
    with page.expect_worker():
        page.locator(".jp-Dialog .jp-mod-accept").click()
    site.wait_for_python(page)
    page.locator(".jp-CodeCell .cm-content").last.press("Shift+Enter")
    expect(page.locator(".jp-OutputArea-executeResult")).to_contain_text("42")

    page.evaluate(
        """jupyterapp.serviceManager.contents.save("notebooks/spoilt.ipynb",
            { format: "json", content: { cells: [{ cell_type: "code", source: "last week's" }] } })"""
    )
    choose(page, "File", "Rename Notebook…")
    page.locator(".jp-Dialog input").fill("spoilt.ipynb")
    press(page, "Enter")
    site.wait_for_document(page, "notebooks/spoilt.ipynb")
    assert "while True" in text_of(page, "notebooks/spoilt.ipynb")
    assert text_of(page, START).startswith("# Grid search and breadth-first search")
    assert text_of(page, "notebooks/Earlier version of spoilt.ipynb") == "last week's"


def test_on_a_tablet_the_lesson_has_the_screen_and_taps_work(site, browser):
    tablet = {"viewport": {"width": 800, "height": 1100}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**tablet) as context:
        context.add_init_script(NO_MORE_PYTHONS)
        page = site.visit(context.new_page(), START)
        files = page.locator(".jp-DirListing-itemText")
        expect(files).to_have_text(["data", "notebooks"])
        expect(files.first).to_be_hidden()
        page.locator(".lm-TabBar-tab[data-id=filebrowser]").tap()
        files.get_by_text("data", exact=True).tap()
        files.get_by_text("maze.txt").tap()
        site.wait_for_document(page, "data/maze.txt")
        expect(files.first).to_be_hidden()
        page.locator(".lm-MenuBar-item", has_text="File").tap()
        with page.expect_download() as download:
            page.locator(".lm-Menu-itemLabel").get_by_text("Download", exact=True).tap()
        assert download.value.path().read_text() == (DATA / "maze.txt").read_text()
        page.locator(".lm-MenuBar-item", has_text="File").tap()
        for item in "New", "Text File":
            page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).tap()
        site.wait_for_document(page, "data/untitled.txt")


def test_the_build_replaces_only_what_it_made(folder, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    refused = build(tmp_path)
    assert refused.returncode == 1 and "notes.txt, which this build did not make" in refused.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]
    (folder / "CNAME").write_text("mine")
    assert "CNAME" in build(folder).stderr
    (folder / "CNAME").unlink()
