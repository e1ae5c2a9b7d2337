import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

import start
from tests.support import NOTEBOOKS, ROOT


def test_a_wheel_brings_the_lessons_but_not_a_learners_input(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"))
    (source / "data/my-input.txt").write_text("XMAS")
    [wheel] = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site)
    assert not list(site.rglob("my-input.txt"))
    for words in ["copy"], ["export", "4", "aoclib-lessons/data/day04-small.txt", "-o", "x.html"]:
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run(
            [sys.executable, "-m", "aoclib", *words], cwd=tmp_path, env=environment, check=True
        )
    assert len(list(tmp_path.glob("aoclib-lessons/notebooks/*"))) == len(NOTEBOOKS)


@pytest.fixture
def commands(monkeypatch):
    """What start.py runs, with a list of what each install should do in turn."""
    ran, fates = [], []

    def run(command, **_):
        ran.append(" ".join(map(str, command)))
        if " -c " in ran[-1] and fates and (fate := fates.pop(0)):
            raise fate
        return subprocess.CompletedProcess(
            command, 0, "global.index-url='https://school.test/simple'"
        )

    monkeypatch.setattr(start.subprocess, "run", run)
    return ran, fates


def test_set_up_starts_afresh_after_an_interruption_and_then_rests(tmp_path, commands):
    ran, fates = commands
    fates.append(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        start.set_up(tmp_path, start.LESSONS)
    (tmp_path / "half-written").touch()
    for packages in [start.LESSONS, start.TESTS] * 2:
        assert start.set_up(tmp_path, packages).exists()
    assert [line.split()[-1] for line in ran if " -c " in line] == [".", ".", ".[test]"]
    assert not (tmp_path / "half-written").exists()


def test_uv_is_given_pips_index_and_pip_takes_over_if_it_fails(tmp_path, commands):
    ran, fates = commands
    fates.append(subprocess.CalledProcessError(2, "uv"))
    start.set_up(tmp_path, start.LESSONS)
    by_uv, by_pip = (line for line in ran if " -c " in line)
    assert "uv pip install" in by_uv and "--default-index=https://school.test/simple" in by_uv
    assert "-m pip" in by_pip and by_pip.endswith("-e .")


def test_all_but_charts_and_stills_work_without_matplotlib():
    code = """import sys
sys.modules["matplotlib"] = None
from aoclib import check, show
assert "<img" in show.bfs("0123456789")._repr_mimebundle_()["text/html"]
assert "<svg" in check("day04-part1", lambda grid: 1)._repr_html_()
print(show.charts.matches_per_direction(["XMAS"]))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert "needs matplotlib" in done.stdout, done.stderr
