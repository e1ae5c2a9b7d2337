from itertools import count
from types import SimpleNamespace

import pytest

from aoclib import cli
from aoclib.practice import examination
from aoclib.practice.diagnosis import shrinking


@pytest.fixture(autouse=True)
def steady_checker(monkeypatch):
    """Its clock moves only when it is read, so a busy machine gathers the same evidence."""
    clock = SimpleNamespace(monotonic=count(step=0.002).__next__)
    for module in examination, shrinking:
        monkeypatch.setattr(module, "time", clock)


@pytest.fixture(autouse=True)
def own_jupyter_folder(monkeypatch, tmp_path_factory):
    """Copying the lessons signs them, which must not touch the real user's Jupyter."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.getbasetemp() / "jupyter"))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs an aoclib command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (cli.main(list(map(str, words))), *capsys.readouterr())
