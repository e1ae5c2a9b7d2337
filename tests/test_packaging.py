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


def test_set_up_starts_afresh_after_an_interruption_and_then_rests(tmp_path, monkeypatch):
    environment = tmp_path / ".venv"
    monkeypatch.setattr(start, "PYTHON", environment / start.PYTHON.relative_to(start.ENVIRONMENT))
    monkeypatch.setattr(start, "STAMP", environment / start.STAMP.name)
    monkeypatch.setattr(start, "ENVIRONMENT", environment)
    installs = []

    def pip(command, **_):
        if "install" in command:
            installs.append(command)
            if len(installs) == 1:
                (environment / "half-written").touch()
                raise KeyboardInterrupt

    monkeypatch.setattr(start.subprocess, "run", pip)
    with pytest.raises(SystemExit, match="again"):
        start.main([])
    start.set_up()
    start.set_up()
    assert len(installs) == 2 and start.PYTHON.exists()
    assert not (environment / "half-written").exists()
