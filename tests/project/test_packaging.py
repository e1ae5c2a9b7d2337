import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.support import NOTEBOOKS, ROOT, cell_with, editing

pytestmark = pytest.mark.slow


def build(kind, source, into):
    """The package, and what the build said."""
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", into]
    done = subprocess.run(command, cwd=source, check=True, capture_output=True, text=True)
    [package] = into.iterdir()
    return package, done.stderr


@pytest.mark.parametrize("by_way_of_an_archive", [False, True])
def test_a_wheel_brings_the_lessons_but_not_a_learners_input(tmp_path, by_way_of_an_archive):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"))
    private = ["data/my-input.txt", "notebooks/day4.in", "notebooks/mine.py", "mine.py"]
    for name in *private, "notebooks/02_day04_practice-ANSWERS.ipynb":
        (source / name).write_text("My " + "secret")
    with editing(source / "notebooks" / NOTEBOOKS[1].name) as notebook:
        task = cell_with(notebook, "def rows_of")
        task.source = task.source.replace("...", "'My " + "secret'")
    if by_way_of_an_archive:
        archive, _ = build("sdist", source, tmp_path / "sdist")
        with tarfile.open(archive) as files:
            files.extractall(tmp_path / "unpacked", filter="data")
        [source] = (tmp_path / "unpacked").iterdir()
    wheel, said = build("wheel", source, tmp_path / "wheel")
    assert (
        NOTEBOOKS[1].name in said and ("Left out notebooks/mine.py" in said) != by_way_of_an_archive
    )
    zipfile.ZipFile(wheel).extractall(site)
    for file in [*site.rglob("*"), *tmp_path.glob("unpacked/**/*")]:
        assert file.is_dir() or b"My " + b"secret" not in file.read_bytes(), file
    for words in ["copy"], ["export", "4", "aoclib-lessons/data/day04-small.txt", "-o", "x.html"]:
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run(
            [sys.executable, "-m", "aoclib", *words], cwd=tmp_path, env=environment, check=True
        )
    assert all((tmp_path / "aoclib-lessons/notebooks" / path.name).exists() for path in NOTEBOOKS)


def test_all_but_charts_and_stills_work_without_matplotlib():
    code = """import sys
sys.modules["matplotlib"] = None
from aoclib import check, show
assert "<img" in show.bfs("0123456789")._repr_mimebundle_()["text/html"]
assert "<img" in check("day04-part1", lambda grid: 1)._repr_html_()"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
