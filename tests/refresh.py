"""Run the notebooks and store their outputs: `python start.py refresh [NOTEBOOK ...]`."""

import base64
import io
import json
import sys
import tempfile
from pathlib import Path
from posixpath import dirname, relpath

import nbformat
from nbclient import NotebookClient
from PIL import Image

from aoclib.course.handout import gather
from aoclib.course.solutions import FUNCTION_NAME, GAP, names_checked_in
from aoclib.course.source import KEPT_GRIDS, code_cells, digest, named_by, noted, source_of
from tests.support import ROOT, WIDGET_VIEW, without_feedback

# The stored notebooks are also read on the web, where a PNG is the one picture sure to show.
STORE_PNGS = (
    "from aoclib.show import Player; "
    "Player.saved_form = lambda self: {'image/png': self.figure(self.poster)._repr_png_()}"
)
OPEN_TASK = (": not attempted", "Change the grid until they disagree")


def with_a_palette(encoded):
    """The same picture in 256 colours, at about a third of the size."""
    buffer = io.BytesIO()
    picture = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA")
    if picture.getchannel("A").getextrema()[0] < 255:
        return encoded  # A chart, which has no background.
    reduced = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    reduced.save(buffer, "png", optimize=True)
    return base64.b64encode(buffer.getvalue()).decode()


def executed(name, handout):
    """The notebook after Run All, with stills in place of widgets, which cannot be stored."""
    notebook = nbformat.read(ROOT / name, as_version=4)
    # Among the course's files alone, so that no maze or input of the author's gets into a picture.
    with tempfile.TemporaryDirectory() as scratch:
        handout.write_to(Path(scratch))
        home = Path(scratch, name).parent
        home.mkdir(parents=True, exist_ok=True)
        NotebookClient(
            notebook,
            allow_errors=True,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=[f"--IPKernelApp.exec_lines={STORE_PNGS}", "--log-level=ERROR"],
            resources={"metadata": {"path": home}},
        ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        cell.metadata.pop(KEPT_GRIDS, None)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET_VIEW, None)
            if "image/png" in data:
                data["image/png"] = with_a_palette(data["image/png"])
    return json.loads(nbformat.writes(notebook))


def refuse_failures(name, notebook, handout):
    """An input box shows its failure to find a file, where other cells raise."""
    for number, cell in code_cells(notebook).items():
        errors = [f"{out['ename']}: {out['evalue']}" for out in cell["outputs"] if "ename" in out]
        if not errors and "there is no such file" not in json.dumps(cell["outputs"]):
            continue
        for file in named_by(name, cell, ROOT):
            if file not in handout.files and (ROOT / file).is_file():
                raise ValueError(
                    f"cell {number} fails, and names {file}, which is not handed out. If it is for "
                    "everyone, add a link to a text cell: "
                    f"[{Path(file).name}]({relpath(file, dirname(name))})"
                )
        cause = f"raised {errors[0]}" if errors else "reads a file that is not one of the course's"
        raise ValueError(f"cell {number} {cause}")


def note_what_is_stored(name, notebook, handout):
    """So that a handout can tell these outputs and open tasks from an author's later ones."""
    cells = code_cells(notebook)
    open_checks = [cell for cell in cells.values() if OPEN_TASK[0] in json.dumps(cell["outputs"])]
    unfinished = names_checked_in({"cells": open_checks})
    for number, cell in cells.items():
        source, shown, task = source_of(cell), json.dumps(cell["outputs"]), noted(cell, "task")
        if "check(" in source or "hunt(" in source:
            is_open = any(sign in shown for sign in OPEN_TASK)
        else:  # Its check may be in a cell of its own.
            is_checked = set(FUNCTION_NAME.findall(source)) & unfinished
            is_open = bool(is_checked and GAP.search(source))
        has_lost_a_gap = len(GAP.findall(source)) < len(GAP.findall(task))
        if task and (has_lost_a_gap or not is_open):
            raise ValueError(
                f"the task in cell {number} has been answered, in whole or in part. If you "
                f"mean it as a new task, type it into a new cell. It was:\n\n{task}"
            )
        cell["outputs"] = without_feedback(cell["outputs"])
        for output in cell["outputs"]:
            if "text" in output:  # As it will be in the file.
                output["text"] = output["text"].splitlines(keepends=True)
        notes = cell["metadata"]["aoclib"] = {"outputs": digest(cell["outputs"])}
        if is_open:
            notes["task"] = source
        if absent := [file for file in named_by(name, cell, ROOT) if file not in handout.files]:
            notes["runs without"] = absent


def refresh(path, handout):
    if not path.resolve().is_relative_to(ROOT.resolve() / "notebooks"):
        raise ValueError("it is not in the course's notebooks folder")
    name = path.resolve().relative_to(ROOT.resolve()).as_posix()
    notebook = executed(name, handout)
    refuse_failures(name, notebook, handout)
    note_what_is_stored(name, notebook, handout)
    nbformat.write(nbformat.reads(json.dumps(notebook), as_version=4), path)


if __name__ == "__main__":
    course = gather(solutions=True, source=ROOT)
    for remark in course.remarks:
        if ".ipynb, as no link" in remark:
            print(remark)
    handed_out = [ROOT / name for name in course.files if name.endswith(".ipynb")]
    for path in map(Path, sys.argv[1:] or handed_out):
        try:
            refresh(path, course)
        except (ValueError, OSError) as error:
            sys.exit(f"{path.name} was not refreshed: {error}")
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
