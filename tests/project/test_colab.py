"""aoclib beside the packages that Google Colab comes with. Colab itself cannot be run here."""

import json
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import start
from tests.support import READ_ALONG, ROOT, WIDGET_VIEW

IS_LIKE_COLAB = sys.platform == "linux" and sys.version_info < (3, 13)
pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("colab"),  # They share one environment, and change it.
    pytest.mark.skipif(not IS_LIKE_COLAB, reason="Colab's pins are for Linux, up to Python 3.12"),
]

COLAB = {
    "anywidget": "0.9.21",
    "beautifulsoup4": "4.13.5",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "jupyter_client": "7.4.9",
    "jupyter_server": "2.14.0",
    "matplotlib": "3.10.0",
    "nbformat": "5.10.4",
    "notebook": "6.5.7",
    "numpy": "2.0.2",
    "pillow": "11.3.0",
    "psutil": "5.9.5",
    "tornado": "6.5.1",
    "traitlets": "5.7.1",
}
MANUAL = (ROOT / "docs/platforms.md").read_text("utf-8")
[RECIPE] = re.findall("```text\n(.*?)\n```", MANUAL, re.DOTALL)
# As much of Colab's own module as anywidget uses.
COLABS_MODULE = """import sys, unittest.mock
sys.modules["google.colab.output"] = unittest.mock.Mock(**{"_widgets._installed_url": "manager.js"})
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def python(monkeypatch):
    """That of an environment with Colab's packages, and without aoclib."""
    monkeypatch.setattr(start, "install", start.install_with_uv)  # That is, without our own pins.
    pins = [f"{name}=={version}" for name, version in COLAB.items()]
    python = start.set_up(start.ENVIRONMENT / "colab", pins)
    run(python, "-m", "pip", "uninstall", "--yes", "aoclib")
    return python


@pytest.fixture
def repository(tmp_path):
    """The checkout as it is now, since a clone of it would lack what is not yet committed."""
    folder = tmp_path / "repository"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"))
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.test"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message=The course")
    return folder


def test_a_plain_install_replaces_nothing_that_the_kernel_uses(python):
    report = run(python, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", ROOT)
    names = {package["metadata"]["name"] for package in json.loads(report)["install"]}
    installed = {name.lower().replace("-", "_") for name in names}
    assert "aoclib" in installed
    # The newest JupyterLab wants a newer server, which is why the recipe says --no-deps.
    assert installed & set(COLAB) <= {"jupyter_server"}


def printed_by(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_after_the_recipe_both_days_run_from_an_empty_folder(python, repository, tmp_path):
    content = tmp_path / "content"
    content.mkdir()
    recipe = RECIPE.replace("/content", f'"{content}"').replace("ADDRESS", f'"{repository}"')
    days = [nbformat.read(path, as_version=4) for path in READ_ALONG]
    stored = [cell for day in days for cell in day.cells if cell.cell_type == "code"]
    cells = [new_code_cell(COLABS_MODULE), new_code_cell(recipe), *stored]
    nbformat.write(new_notebook(cells=cells), content / "days.ipynb")

    environment = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    environment["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    command = [python, "-m", "nbconvert", "--execute", "--to=notebook", "--stdout", "days.ipynb"]
    ran = nbformat.reads(run(*command, cwd=content, env=environment), as_version=4).cells[2:]

    for cell, stored_cell in zip(ran, stored, strict=True):
        # The cell goes on if an output cannot be shown, so nbconvert does not stop for that.
        assert "error" not in [output.output_type for output in cell.outputs], cell.source
        if "perf_counter" not in cell.source:
            assert printed_by(cell) == printed_by(stored_cell)
    [player] = ran[0].outputs
    assert WIDGET_VIEW in player.data and "<img" in player.data["text/html"]
    assert player.metadata[WIDGET_VIEW]["colab"]["custom_widget_manager"] == {"url": "manager.js"}


def test_the_lessons_can_be_copied_and_signed_with_these_versions(python, tmp_path):
    run(python, "-m", "aoclib", "copy", tmp_path, cwd=ROOT)
    said = run(python.with_name("jupyter-trust"), tmp_path / "notebooks/day04.ipynb")
    assert "already signed" in said
