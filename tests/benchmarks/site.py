"""The JupyterLite site from a cold cache, and a first start on one's own machine."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import perf_counter

import psutil
from playwright.sync_api import expect

from tests.browser.lab import (
    PROJECTOR,
    Lab,
    address_in,
    chromium,
    chromium_path,
    jupyterlab,
    player_in,
)
from tests.browser.site import build, served
from tests.practice.solutions import LOOPS, STACK
from tests.support import NOTEBOOKS, ROOT

CHECKS = f"""from time import perf_counter
from aoclib import check
times = []
for exercise, source in {[("day04-part1", LOOPS), ("day10-part1", STACK)]!r} * 2:
    get_ipython().run_cell(source)  # Unlike exec, this keeps the source.
    began = perf_counter()
    assert check(exercise, solve)
    times.append(perf_counter() - began)
print("seconds", sum(times[2:]))"""


def seconds_to_move(lab, page, began):
    lab.wait_for_python(page)
    lab.command(page, "notebook:run-all-cells")
    player_in(page, "Breadth-first").press("ArrowRight")
    expect(page.get_by_text("step 1 /")).to_be_visible()
    return perf_counter() - began


def printed_seconds(page):
    return float(page.locator(".jp-OutputArea-output", has_text="seconds").inner_text().split()[1])


def in_the_browser(browser, scratch):
    assert build(scratch / "server/course").returncode == 0
    page = browser.new_page(viewport=PROJECTOR)
    with served(scratch / "server/course") as site:
        began = perf_counter()
        page.goto(f"{site.address}/")
        wait, size = seconds_to_move(site, page, began), sum(site.server.sent) / 1e6
        yield "From a cold cache to a moving picture", f"{wait:.1f} s", "15 s", wait <= 15
        yield "Fetched by then, uncompressed", f"{size:.1f} MB", "30 MB", size < 30
        site.replace_cells(page, CHECKS)
        site.run_all(page)
        there = printed_seconds(page)
    with jupyterlab(scratch) as lab:
        lab.run_cells(page, CHECKS)
        here = printed_seconds(page)
    result = f"{there:.2f} s against {here:.2f} s, {there / here:.1f}x"
    yield "Two passing checks, against native", result, "4x", there <= 4 * here
    page.close()


def megabytes_of(processes):
    """Proportional set sizes, which count memory that they share only once. Linux has them."""
    sizes = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info().pss / 1e6)
    return sizes


@contextmanager
def memory_samples(browser):
    """Of all the browser's processes, five times a second."""
    described = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    [main] = [psutil.Process(each["id"]) for each in described if each["type"] == "browser"]
    samples, finished = [], Event()

    def sample():
        while not finished.wait(0.2):
            samples.append(megabytes_of([main, *main.children(recursive=True)]))

    sampler = Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        finished.set()
        sampler.join()


def whole_course(browser, folder, device="", options=()):
    """In a browser of its own: open each notebook, run all its cells, and close it."""
    with (
        browser.browser_type.launch(executable_path=chromium_path(), args=options) as fresh,
        served(folder) as site,
        memory_samples(fresh) as samples,
    ):
        page = fresh.new_page(viewport=PROJECTOR)
        for notebook in NOTEBOOKS:
            site.run(page, notebook.name)
            [python] = page.workers
            with python.expect_event("close"):
                site.command(page, "application:close")
    # The largest process is the site's tab, with its Pythons.
    for part, size in ("the whole browser", sum), ("the site's tab", max):
        peak = max(map(size, samples))
        yield (
            f"Peak memory, a lesson at a time{device}: {part}",
            f"{peak:.0f} MB",
            "700 MB",
            peak <= 700,
        )


def first_start(browser, scratch):
    """From a fresh clone, with the installers' caches empty."""
    subprocess.run(["git", "clone", "-q", ROOT, scratch / "clone"], check=True)
    log, page = scratch / "start.log", browser.new_page(viewport=PROJECTOR)
    homes = ["UV_CACHE_DIR", "PIP_CACHE_DIR", "JUPYTER_CONFIG_DIR", "MPLCONFIGDIR"]
    environment = os.environ | {name: str(scratch / name) for name in homes}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [
        sys.executable,
        "start.py",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
    ]
    began = perf_counter()
    with log.open("w") as stream:
        server = subprocess.Popen(
            command, cwd=scratch / "clone", env=environment, stdout=stream, stderr=stream
        )
    try:
        page.goto(address_in(log, server)[0])
        wait = seconds_to_move(Lab, page, began)
    finally:
        server.terminate()
        server.wait(30)
    size = sum(file.lstat().st_size for file in (scratch / "clone/.venv").rglob("*")) / 1e6
    yield (
        "From a fresh clone to a moving picture",
        f"{wait:.0f} s, {size:.0f} MB",
        "30 s",
        wait <= 30,
    )


def rows():
    if not chromium_path() or not shutil.which("npm"):
        yield "Not measured", "this needs Chromium and npm", "", None
        return
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        yield from in_the_browser(browser, Path(scratch))
        if psutil.LINUX:
            yield from whole_course(browser, Path(scratch, "server/course"))
            thrifty = ["--enable-low-end-device-mode"]
            yield from whole_course(
                browser, Path(scratch, "server/course"), ", low-end mode", thrifty
            )
        yield from first_start(browser, Path(scratch))
