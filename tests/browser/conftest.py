import pytest

from tests.browser.lab import PROJECTOR, chromium, chromium_path, jupyterlab
from tests.support import give_up


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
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


@pytest.fixture
def opened(page, tmp_path):
    file, trouble = tmp_path / "page.html", []

    def block(route):
        if route.request.url == file.as_uri():
            return route.continue_()
        trouble.append(route.request.url)
        return route.abort()

    def open_page(player):
        page.goto(player.save(file).as_uri())
        return page.locator(".aoc-screen")

    page.route("**/*", block)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    yield open_page
    assert trouble == []
