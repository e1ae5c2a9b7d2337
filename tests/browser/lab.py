"""A real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.support import ROOT

PROJECTOR = {"width": 1280, "height": 720}
WIDTHS = [390, 800, 1280]
A_HUNT = """from aoclib import hunt
hunt("day04-part1", lambda grid: grid[0].count("XMAS"), "SAM.").keep("my-hunt.txt")"""
MEASURE = (ROOT / "tests/browser/measure.js").read_text("utf-8")
SET_UP = """from aoclib import check, day04, day10, hunt, show
letters = day04.load("../data/day04-small.txt")
heights = day10.load("../data/day10-small.txt")"""
SCROLL_TO = """async target => {
    let quietFrames = 0;
    while (quietFrames < 5) {
        target.scrollIntoView({block: "center"});
        const top = target.getBoundingClientRect().top;
        await new Promise(requestAnimationFrame);
        quietFrames = target.getBoundingClientRect().top === top ? quietFrames + 1 : 0;
    }
}"""
SETTINGS = {
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}

expect.set_options(timeout=30_000)


def chromium_path():
    names = os.environ.get("AOCLIB_BROWSER"), "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        browser.close()


def watched_page(browser):
    """One whose canvases can be read."""
    page = browser.new_page(viewport=PROJECTOR)
    page.add_init_script(path=ROOT / "tests/browser/canvas.js")
    return page


@contextmanager
def jupyterlab(home):
    """Run `aoclib lab` on a copy of the lessons under `home`, away from the user's settings."""
    for name, settings in SETTINGS.items():
        file = home / f"settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(settings)
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "share",
    }
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    command = [sys.executable, "-m", "aoclib", "lab", str(home / "course"), "--no-browser"]
    command += ["--allow-root", "--expose-app-in-browser"]
    command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    log = home / "lab.log"
    with log.open("w") as stream:
        server = subprocess.Popen(command, env=environment, stdout=stream, stderr=stream, cwd=ROOT)
    try:
        yield Lab(home / "course", *address_in(log, server))
    finally:
        server.terminate()
        server.wait(30)


def address_in(log, server):
    """The link that a starting server prints, its origin and its token."""
    deadline = time.monotonic() + 300
    while not (url := re.search(r"((http://127.0.0.1:\d+)/\S*token=(\w+))\s", log.read_text())):
        assert server.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.05)
    return url.groups()


class Lab:
    def __init__(self, folder, printed, address, token):
        self.folder, self.printed, self.address, self.token = folder, printed, address, token
        self.scratches = 0

    def url_of(self, name):
        return f"{self.address}/lab/tree/notebooks/{name}?reset&token={self.token}"

    def load(self, page, name):
        """Load the whole page afresh, as a reload does."""
        page.goto(self.url_of(name))
        self.wait_for_python(page)

    def open(self, page, name):
        """JupyterLab takes seconds to load, so a page that has it already is used again."""
        if not page.url.startswith(self.address):
            return self.load(page, name)
        self.close_notebooks(page)
        self.command(page, "docmanager:open", path=f"notebooks/{name}")
        return self.wait_for_python(page)

    @staticmethod
    def close_notebooks(page):
        """Without saving them."""
        page.evaluate(
            """[...window.jupyterapp?.shell.widgets("main") ?? []]
                .filter(tab => tab.context).forEach(tab => tab.dispose())"""
        )

    @staticmethod
    def wait_for_python(page):
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget
                ?.sessionContext?.session?.kernel?.status === 'idle'""",
            timeout=90_000,
        )

    def run(self, page, name):
        self.open(page, name)
        self.run_all(page)

    def run_cells(self, page, *sources):
        self.run(page, self.new_notebook(*sources))

    def new_notebook(self, *sources):
        self.scratches += 1
        name = f"scratch{self.scratches}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, self.folder / "notebooks" / name)
        return name

    @staticmethod
    def command(page, name, **arguments):
        script = """([name, args]) => new Promise((done, fail) => {
            setTimeout(fail, 180_000, new Error(`${name} did not finish`));
            jupyterapp.commands.execute(name, args).then(() => done(), fail);
        })"""
        page.evaluate(script, [name, arguments])

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    @staticmethod
    def sources(page):
        cells = "jupyterapp.shell.currentWidget.model.toJSON().cells"
        return page.evaluate(f"{cells}.map(cell => [cell.cell_type, cell.source])")

    def end_kernels(self, page):
        page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")


def run_cell(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    Lab.command(page, "notebook:run-cell")


def scroll_to(target):
    """Bring it to the middle of the window, and wait until it stays there.

    JupyterLab guesses the heights of cells that are out of sight. After a jump it corrects the
    ones nearby over several frames, and that can push the target out of the window again.
    """
    target.evaluate(SCROLL_TO)


def position_of(board, row, col):
    x, y, cell = board.evaluate("({placement: {x, y, cell}}) => [x, y, cell]")
    return {"x": x + col * cell, "y": y + row * cell}


def click_cell(player, row, col):
    """A real mouse click on a cell of the board."""
    board = player.locator(".aoc-board").first
    scroll_to(board)
    board.click(position=position_of(board, row, col))


def point_at(player, row, col):
    board = player.locator(".aoc-board").first
    board.hover(position=position_of(board, row, col))


def drag(player, first, *others):
    """A real stroke, with a straight run from each cell to the next."""
    board = player.locator(".aoc-board").first
    scroll_to(board)
    point_at(player, *first)
    corner, mouse = board.bounding_box(), player.page.mouse
    mouse.down()
    for cell in others:
        position = position_of(board, *cell)
        mouse.move(corner["x"] + position["x"], corner["y"] + position["y"])
    mouse.up()


def colour_at(player, row, col):
    """The red, green and blue that the board's canvas has there."""
    board = player.locator(".aoc-board").first
    read = """({firstChild: canvas}, {x, y}) => [...canvas.getContext("2d")
        .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data.slice(0, 3)]"""
    return board.evaluate(read, position_of(board, row, col))


def written_on(player, area=".aoc-board"):
    """The last text that was drawn in each cell. The rulers are not bold, and are left out."""
    picture = player.locator(area).first
    (x, y, cell), texts = picture.evaluate(
        "({placement: {x, y, cell}, firstChild: {written}}) => [[x, y, cell], written]"
    )
    return {
        (round((text["y"] - y) / cell), round((text["x"] - x) / cell)): text["text"]
        for text in texts
        if text["isBold"]
    }


def expect_drawn(image, width):
    image.scroll_into_view_if_needed()
    image.page.wait_for_function(
        f"image => image.naturalWidth > {width}", arg=image.element_handle()
    )


def player_in(page, title):
    return page.locator(".aoc-screen", has_text=title).first


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
