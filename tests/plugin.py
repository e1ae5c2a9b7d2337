"""How pytest runs this project: --quick, what shares a worker, and what nbval alone would miss."""

import os
import re
from copy import deepcopy

import pytest
from nbval.plugin import IPyNbCell, coalesce_streams

from tests.support import WIDGET_VIEW, without_feedback

ENDS_IN_AN_IMAGE = re.compile("<img [^>]*>$")  # As a player's HTML does, and no report's.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=loadgroup"]


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="leave out the slow tests, and all but one case of each sampled one",
    )


def pytest_load_initial_conftests(early_config, args):
    """A reader has no pytest-xdist, so its options cannot be in pyproject.toml."""
    if early_config.pluginmanager.has_plugin("xdist"):
        args[:0] = IN_PARALLEL  # First, so that -n0 on the command line wins.


def pytest_configure():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Python very many times.
    # On its first import it may print that it is building a cache, which would fail a notebook.
    import matplotlib.font_manager  # noqa: F401


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and collection_path == config.rootpath / "tests/browser":
        return True
    if collection_path == config.rootpath / "tests/other_browsers":
        return True  # pytest does not ask about a folder that is named on the command line.
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if isinstance(item, IPyNbCell):  # A notebook's cells need one kernel, and so one worker.
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        elif "server" in item.fixturenames:  # One JupyterLab serves them all.
            item.add_marker(pytest.mark.xdist_group("lab"))
    if config.option.quick:
        items[:] = list(quick_ones(items))


def quick_ones(items):
    sampled = set()
    for item in items:
        if item.get_closest_marker("sampled"):
            if item.function in sampled:
                continue
            sampled.add(item.function)
        if not item.get_closest_marker("slow"):
            yield item


def as_stored(outputs):
    """`refresh` stores no widget, and a PNG where a live notebook saves its picture as HTML."""
    outputs = deepcopy(without_feedback(outputs))
    for output in outputs:
        data = output.get("data", {})
        if data.pop(WIDGET_VIEW, None) and ENDS_IN_AN_IMAGE.search(data.get("text/html", "")):
            data["image/png"] = data.pop("text/html")
    return outputs


def kinds(outputs):
    return [(o["output_type"], o.get("name"), sorted(o.get("data", ()))) for o in outputs]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not isinstance(item, IPyNbCell):
        return (yield)
    compare = item.compare_outputs
    item.compare_outputs = lambda new, stored: compare(as_stored(new), as_stored(stored))
    item.output_timeout = 120  # nbval's 5 seconds can be too few on a busy machine.
    result = yield
    outputs = coalesce_streams(item.test_outputs)
    # IPython only prints its complaint about a mistyped magic, so nbval sees no error.
    for output in outputs:
        if output.get("name") == "stderr":
            item.raise_cell_error(f"It printed a complaint: {output['text']}")
    # nbval does not look at pictures, so it would miss one that has come or gone.
    if kinds(as_stored(outputs)) != kinds(as_stored(item.cell.outputs)):
        item.raise_cell_error("Its outputs are not the stored ones. Run: python start.py refresh")
    return result
