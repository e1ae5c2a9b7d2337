"""The JupyterLite site, built and served under a sub-path, for the tests and the benchmarks."""

import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from playwright.sync_api import expect

from tests.browser.lab import A_HUNT, PROJECTOR, Lab, chromium_path, click_cell, player_in
from tests.support import NOTEBOOKS, ROOT, give_up

START = "notebooks/00_start.ipynb"
# Each notebook that is opened starts a Python, which takes seconds. After this script, none does.
NO_MORE_PYTHONS = "void (Worker = class extends EventTarget { postMessage() {} terminate() {} })"


def build(folder, *options):
    command = [sys.executable, ROOT / "start.py", "site", folder, *options]
    return subprocess.run(command, capture_output=True, text=True)


@cache
def built_once(scratch):
    """The tests of the site share one worker, and so this one build."""
    if not shutil.which("npm"):
        give_up("building the site needs Node's npm")
    folder = scratch / "server/course"
    built = build(folder, "--no-solutions")
    assert f"Took {NOTEBOOKS[0].name}" in built.stdout, built.stderr
    assert built.returncode == 0 and "[4/4]" in built.stdout, built.stderr
    return folder


@contextmanager
def over_plain_http(browser, site):
    """The browser takes this name for a school's server, and finds it on loopback."""
    rules = "--host-resolver-rules=MAP school.test 127.0.0.1"
    with browser.browser_type.launch(
        executable_path=chromium_path(), args=[rules, "--no-proxy-server"]
    ) as other:
        school = Site(site.address.replace("127.0.0.1", "school.test"), site.server)
        yield school, other.new_context(viewport=PROJECTOR)


def choose(page, menu, item):
    page.locator(".lm-MenuBar-item", has_text=menu).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def type_in(page, text):
    """At the end of the first code cell, or of a text file, with real keys."""
    page.locator(":is(.jp-CodeCell, .jp-FileEditor) .cm-content:visible").first.click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def upload(page, name, data):
    """Into the folder that the file browser shows."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def contents(page, method, *arguments):
    call = "([method, args]) => jupyterapp.serviceManager.contents[method](...args)"
    return page.evaluate(call, [method, arguments])


def wait_until_saved(page):
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def wait_for_text(page, path, text):
    """Python's files arrive a moment after it has written them. None is no such file."""
    page.evaluate(
        """async ([path, text]) => {
            const { contents } = jupyterapp.serviceManager;
            const asText = { content: true, format: "text" };
            const read = () => contents.get(path, asText).catch(() => null);
            for (let tries = 0; tries < 300; tries++) {
                if (((await read())?.content ?? null) === text) return;
                await new Promise(resolve => setTimeout(resolve, 100));
            }
            throw new Error(`${path} holds ${(await read())?.content}`);
        }""",
        [path, text],
    )


def text_of(page, path):
    """What opening the file would show: a grid's text, or the sources of a notebook's cells."""
    content = content_of(page, path)
    if isinstance(content, str):
        return content
    return "\n".join("".join(cell["source"]) for cell in content["cells"])


def content_of(page, path):
    return contents(page, "get", path, {"content": True})["content"]


def names_in(page, folder):
    return {file["name"] for file in content_of(page, folder)}


def expect_the_start_page_to_move(site, page):
    site.run_all(page)
    player_in(page, "Breadth-first").press("End")
    expect(page.get_by_text("its score is 3")).to_be_visible()
    expect(page.locator(".jp-DirListing-itemText")).to_have_text(["data", "notebooks"])


def expect_a_download_to_run_when_uploaded(site, page):
    """It lands in the top folder, while the open start page has the same name."""
    loading = "from aoclib import day10, show\nday10.load('../data/day10-small.txt')  # Größe"
    maze = "show.maze(['S.G']).keep('../data/from-the-top.txt')"
    site.replace_cells(page, loading, maze, A_HUNT)
    site.run_all(page)
    page.locator(".aoc-editor textarea:visible").fill("SAMX")
    expect(page.locator(".aoc-renewed[data-html*='You broke it']")).to_be_attached()
    site.command(page, "docmanager:save")
    with page.expect_download() as download:
        choose(page, "File", "Download")
    site.command(page, "filebrowser:go-to-path", path="/")
    upload(page, "00_start.ipynb", download.value.path().read_bytes())
    page.locator(".jp-DirListing-itemText", has_text="00_start.ipynb").dblclick()
    site.wait_for_document(page, "00_start.ipynb")
    type_in(page, " goes on")
    wait_until_saved(page)
    assert "# Größe goes on" in text_of(page, "00_start.ipynb")
    site.wait_for_python(page)
    site.run_all(page)
    expect(page.locator(".aoc-editor textarea:visible")).to_have_value("SAMX")
    click_cell(page.locator(".aoc-screen:visible").first, 0, 1)
    wait_for_text(page, "data/from-the-top.txt", "S#G\n")
    site.command(page, "application:close")
    site.show(page, START)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/held":  # Keeps a Python busy for just as long as a test needs.
            self.server.released.wait()
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")  # As hosts do, if not for so long.
        super().end_headers()

    def copyfile(self, source, output):
        with suppress(ConnectionError):  # The tab has been closed.
            self.server.sent.append(output.write(source.read()))  # Threads would lose from a sum.

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.sent, server.released = [], Event()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{server.server_port}/{folder.name}", server)
        finally:
            server.shutdown()


class Site(Lab):
    def __init__(self, address, server):
        self.address, self.server = address, server

    def url_of(self, name):
        return f"{self.address}/lab/index.html?path=notebooks/{name}"

    def enter(self, page):
        """By the link that a learner is given."""
        page.goto(f"{self.address}/")
        self.wait_for_python(page)

    def visit(self, page, path):
        """Load the site, without waiting for Python."""
        page.goto(f"{self.address}/lab/index.html?path={path}")
        self.wait_for_document(page, path)
        return page

    def show(self, page, path):
        self.command(page, "docmanager:open", path=path)
        self.wait_for_document(page, path)

    @staticmethod
    def wait_for_document(page, path):
        page.wait_for_function(
            """path => {
                const shown = window.jupyterapp?.shell.currentWidget;
                return shown?.context?.path === path && shown.isRevealed;
            }""",
            arg=path,
            timeout=90_000,
        )

    def replace_cells(self, page, *sources):
        cells = [{"cell_type": "code", "source": source} for source in sources]
        page.evaluate(
            """cells => {
                const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(old, cells);
                notebook.deleteCellRange(0, old);
            }""",
            cells,
        )
