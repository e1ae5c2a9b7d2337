"""Run a benchmark in a real JupyterLab."""

import tempfile
from pathlib import Path

from tests.browser.lab import PROJECTOR, chromium, chromium_path, jupyterlab


def in_lab(measure):
    if not chromium_path():
        yield "Not measured", "no Chromium on PATH or in AOCLIB_BROWSER", "", None
        return
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab(Path(home)) as lab,
        chromium() as browser,
    ):
        yield from measure(lab, browser.new_page(viewport=PROJECTOR))
