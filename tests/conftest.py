import pytest

from aoclib import cli
from aoclib.practice import functions
from aoclib.record.learner import runs
from aoclib.running.limits import Limit


@pytest.fixture(autouse=True)
def own_jupyter_folder(monkeypatch, tmp_path_factory):
    """Copying the lessons signs them, which must not touch the real user's Jupyter."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.getbasetemp() / "jupyter"))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs an aoclib command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (cli.main(list(map(str, words))), *capsys.readouterr())


@pytest.fixture
def project(tmp_path):
    """Writes files into a repository, so that a check copies no other test's folder."""
    (tmp_path / ".git").mkdir()

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )

    return write


@pytest.fixture
def impatient(monkeypatch):
    """Stops a runaway sooner."""
    for module in functions, runs:
        monkeypatch.setattr(module, "QUICK", Limit(200_000, 0.5))
        monkeypatch.setattr(module, "PATIENT", Limit(2_000_000, 2))
