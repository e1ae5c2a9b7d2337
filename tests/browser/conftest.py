import pytest

from tests.browser.lab import PROJECTOR, chromium, chromium_path, jupyterlab, watched_page
from tests.support import give_up


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        give_up("no Chromium on PATH; install it, or set AOCLIB_BROWSER to a Chrome executable")
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    page = watched_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="package")
def lab_page(browser):
    return watched_page(browser)


@pytest.fixture
def page(request):
    """The tests that use the shared server also share one page of it."""
    return request.getfixturevalue("lab_page" if "lab" in request.fixturenames else "new_page")


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(server, page):
    yield server
    if page.url.startswith(server.address):
        server.close_notebooks(page)
        server.end_kernels(page)
        page.evaluate("localStorage.clear(); jupyterapp.shell.expandLeft()")
    page.set_viewport_size(PROJECTOR)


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
        page.wait_for_selector(".aoc-sentence, h2:not(:empty)", state="attached")
        return page.locator(".aoc-screen")

    page.route("**/*", block)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    yield open_page
    assert trouble == []
