"""A source of the course that a test may edit."""

import shutil
from functools import partial

from nbformat.v4 import new_markdown_cell

from aoclib.course import copies, handout
from aoclib.course import source as course_source
from aoclib.course.handout import hand_out
from aoclib.course.source import DATA
from tests import refresh
from tests.support import NOTEBOOKS, ROOT, editing

START, WORDS, PRACTICE, TRAILS, HUNTS, *_ = (f"notebooks/{path.name}" for path in NOTEBOOKS)


COURSE = [*(f"notebooks/{path.name}" for path in NOTEBOOKS), *DATA]


def editable_source(tmp_path, monkeypatch):
    """A source that may be edited, and that the commands hand out."""
    folder = tmp_path / "source"
    for name in COURSE:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    with editing(folder / START) as notebook:  # A fork's start page may link to more.
        links = " ".join(f"[A lesson]({path.name})" for path in NOTEBOOKS)
        notebook.cells = [new_markdown_cell(links)]
    run_from(folder, monkeypatch)
    return folder


def run_from(checkout, monkeypatch):
    monkeypatch.setattr(handout, "hand_out", partial(hand_out, source=checkout))
    for module in copies, course_source:
        monkeypatch.setattr(module, "SOURCE", checkout)
    monkeypatch.setattr(refresh, "ROOT", checkout)
