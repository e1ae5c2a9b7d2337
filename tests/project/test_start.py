"""start.py, with a stand-in for the installers."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

import start
from aoclib import cli
from tests.support import ROOT

OFFLINE = subprocess.CalledProcessError(1, "pip")


def contents(folder):
    """Each installed file, and what it holds."""
    files = (file for part in ("lib", "share") for file in (folder / part).rglob("*"))
    return {str(file): file.read_bytes() for file in files if file.is_file()}


def replace_package(folder, text):
    """As installers do it: the old file is removed, and a new one written."""
    for name in "lib/package.py", "share/extension.js":
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).unlink(missing_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def installs(monkeypatch):
    """What has been installed, and a list of errors that end the next installs half-way."""
    done, fates = [], []

    def install(python, packages):
        done.append(packages[-1])
        replace_package(python.parent.parent, f"install {len(done)}")
        if fates:
            (python.parent.parent / "lib/half-written").touch()
            raise fates.pop(0)

    monkeypatch.setattr(start, "install", install)
    return done, fates


def test_set_up_starts_afresh_after_an_interruption_and_then_rests(tmp_path, installs):
    done, fates = installs
    fates.append(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        start.set_up(tmp_path, start.LESSONS)
    for packages in [start.LESSONS, start.TESTS] * 2:
        assert start.set_up(tmp_path, packages).exists()
    assert done == [".", ".", ".[test]"]
    assert not (tmp_path / "lib/half-written").exists()


def test_the_test_tools_bring_the_lessons_with_them(tmp_path, installs):
    for packages in start.TESTS, start.LESSONS:
        start.set_up(tmp_path, packages)
    assert installs[0] == [".[test]"]


@pytest.mark.parametrize("fate", [OFFLINE, KeyboardInterrupt(), OSError("disk full")], ids=repr)
def test_an_install_that_fails_leaves_everything_as_it_was(tmp_path, installs, fate):
    done, fates = installs
    start.set_up(tmp_path, start.LESSONS)
    (tmp_path / "lib/their_own.py").write_text("mine")
    before = contents(tmp_path)
    fates.append(fate)
    with pytest.raises(type(fate)):
        start.set_up(tmp_path, start.TESTS)
    assert contents(tmp_path) == before
    start.set_up(tmp_path, start.LESSONS)
    assert done == [".", ".[test]"]


def test_an_install_that_was_killed_is_undone_at_the_next_start(tmp_path, installs):
    start.set_up(tmp_path, start.LESSONS)
    before = contents(tmp_path)
    killed = """import os, pathlib, sys, start
def install(python, packages):
    (python.parent.parent / "lib/package.py").unlink()
    os._exit(9)
start.install = install
start.set_up(pathlib.Path(sys.argv[1]), start.TESTS)"""
    assert subprocess.run([sys.executable, "-c", killed, tmp_path], cwd=ROOT).returncode == 9
    assert contents(tmp_path) != before
    start.set_up(tmp_path, start.LESSONS)
    assert contents(tmp_path) == before and installs[0] == ["."]


def test_a_second_start_waits_for_the_first_and_installs_nothing(tmp_path, monkeypatch):
    done, second_is_waiting = [], Event()

    def say(text):
        if text.startswith("Waiting"):
            second_is_waiting.set()

    monkeypatch.setattr(start, "say", say)
    monkeypatch.setattr(start, "install", lambda *_: done.append(second_is_waiting.wait(120)))
    with ThreadPoolExecutor() as pool:
        pythons = list(pool.map(start.set_up, [tmp_path] * 2, [start.LESSONS] * 2))
    assert done == [True] and all(python.exists() for python in pythons)


def test_an_environment_whose_python_has_gone_keeps_its_packages(tmp_path, installs):
    start.set_up(tmp_path, start.LESSONS).unlink()
    (tmp_path / "lib/their_own.py").write_text("mine")
    assert start.set_up(tmp_path, start.LESSONS).exists() and installs[0] == [".", "."]
    assert (tmp_path / "lib/their_own.py").exists()


@pytest.mark.slow
def test_offline_the_lessons_open_with_what_is_there_if_that_works(tmp_path, installs, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "")
    installs[1].extend([OFFLINE] * 3)
    with pytest.raises(subprocess.CalledProcessError):
        start.set_up_or_make_do(tmp_path, start.LESSONS)
    assert start.can_run_lessons(Path(sys.executable))
    monkeypatch.setattr(start, "can_run_lessons", lambda python: True)
    assert start.set_up_or_make_do(tmp_path, start.LESSONS).exists()
    assert os.environ["PYTHONPATH"] == str(ROOT)
    with pytest.raises(subprocess.CalledProcessError):
        start.set_up_or_make_do(tmp_path, start.TESTS)


@pytest.mark.parametrize("has_moved", [False, True])
def test_uv_is_given_pips_index_and_pip_takes_over_if_it_fails(tmp_path, monkeypatch, has_moved):
    ran = []

    def run(command, **_):
        ran.append(" ".join(map(str, command)))
        if "uv pip install" in ran[-1]:
            raise subprocess.CalledProcessError(2, "uv")
        settings = "global.index-url='https://school.test/simple'"
        return subprocess.CompletedProcess(command, 0, settings)

    monkeypatch.setattr(start.subprocess, "run", run)
    python = start.python_in(tmp_path)
    python.parent.mkdir()
    script = python.with_name("pip.exe" if os.name == "nt" else "pip")
    script.write_text("#!/elsewhere/bin/python" if has_moved else f"#!{python}")
    start.install(python, start.LESSONS)
    by_uv, by_pip = (line for line in ran if " -c " in line)
    assert "uv pip install" in by_uv and "--default-index=https://school.test/simple" in by_uv
    assert "-m pip" in by_pip and by_pip.endswith("-e .")
    assert ("--force-reinstall" in by_uv) == has_moved


@pytest.mark.parametrize(
    "typed, run",
    [
        ("", "aoclib lab"),
        (".", "aoclib lab ."),
        ("--port 8899", "aoclib lab --port 8899"),
        ("class --port 8899", "aoclib lab class --port 8899"),
        ("check 4 -- ./a.out", "aoclib check 4 -- ./a.out"),
        ("copy class --no-solutions", "aoclib copy class --no-solutions"),
        ("test --quick", "pytest --quick"),
    ],
)
def test_what_each_command_runs(typed, run):
    _, _, command = start.plan(typed.split())
    assert " ".join(command).endswith(f"-m {run}")


def test_all_of_aoclibs_commands_are_known_and_a_mistyped_one_is_no_folder():
    assert "{" + ",".join(start.COMMANDS) + "}" in cli.parser().format_usage()
    with pytest.raises(ValueError, match="no command 'chek'"):
        start.plan(["chek", "4", "mine.py"])
