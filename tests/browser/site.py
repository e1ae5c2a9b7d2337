"""The JupyterLite site, built and served under a sub-path, for the tests and the benchmarks."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.browser.lab import Lab
from tests.support import ROOT


def build(folder, *options):
    command = [sys.executable, ROOT / "start.py", "site", folder, *options]
    return subprocess.run(command, capture_output=True, text=True)


class Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        self.server.sent += output.write(source.read())

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.sent = 0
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
