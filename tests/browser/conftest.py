import os

import pytest

from tests.browser.lab import PROJECTOR, chromium, chromium_path, jupyterlab


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        give_up = pytest.fail if os.environ.get("AOCLIB_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH; install it, or set AOCLIB_BROWSER to a Chrome executable")
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport=PROJECTOR)
    yield page
    page.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(server, page):
    yield server
    server.end_kernels(page)
