"""Run the notebooks and store their outputs: `python start.py refresh [NOTEBOOK ...]`."""

import base64
import io
import json
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from aoclib.course.handout import (
    FUNCTION_NAME,
    GAP,
    code_cells,
    digest,
    hand_out,
    names_checked_in,
    noted,
)
from aoclib.course.source import source_of
from tests.support import ROOT, WIDGET_VIEW

# The stored notebooks are also read on the web, where a PNG is the one picture sure to show.
STORE_PNGS = (
    "from aoclib.show import Player; "
    "Player.saved_form = lambda self: {'image/png': self.figure(self.poster)._repr_png_()}"
)
ONLY_LINKED_FILES = "It is run among the files that are handed out. To add one, link to it."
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


def executed(path):
    """The notebook after Run All, with stills in place of widgets, which cannot be stored."""
    notebook = nbformat.read(path, as_version=4)
    # Among the course's files alone, so that no maze or input of the author's gets into a picture.
    with tempfile.TemporaryDirectory() as scratch:
        hand_out().write_to(Path(scratch))
        folder = path.resolve().parent
        is_in_a_subfolder = folder.is_relative_to(ROOT / "notebooks")
        home = Path(scratch, folder.relative_to(ROOT) if is_in_a_subfolder else "notebooks")
        home.mkdir(parents=True, exist_ok=True)
        NotebookClient(
            notebook,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=[f"--IPKernelApp.exec_lines={STORE_PNGS}", "--log-level=ERROR"],
            resources={"metadata": {"path": home}},
        ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET_VIEW, None)
            if "image/png" in data:
                data["image/png"] = with_a_palette(data["image/png"])
    return json.loads(nbformat.writes(notebook))


def note_what_is_stored(notebook):
    """So that a handout can tell these outputs and open tasks from an author's later ones."""
    for number, cell in code_cells(notebook).items():
        source, shown, task = source_of(cell), json.dumps(cell["outputs"]), noted(cell, "task")
        if "there is no such file" in shown:
            raise ValueError(
                f"cell {number} reads a file that is not one of the course's. {ONLY_LINKED_FILES}"
            )
        notes = {"outputs": digest(cell["outputs"])}
        if "check(" in source or "hunt(" in source:
            is_open = any(sign in shown for sign in OPEN_TASK)
        else:  # Its check may be in a cell of its own.
            is_checked = set(FUNCTION_NAME.findall(source)) & names_checked_in(notebook)
            is_open = bool(is_checked and GAP.search(source))
        has_lost_a_gap = len(GAP.findall(source)) < len(GAP.findall(task))
        if task and (has_lost_a_gap or not is_open):
            raise ValueError(
                f"the task in cell {number} has been answered, in whole or in part. If you "
                f"mean it as a new task, type it into a new cell. It was:\n\n{task}"
            )
        if is_open:
            notes["task"] = source
        cell["metadata"]["aoclib"] = notes


if __name__ == "__main__":
    handed_out = [ROOT / name for name in hand_out().files if name.endswith(".ipynb")]
    for path in map(Path, sys.argv[1:] or handed_out):
        try:
            notebook = executed(path)
            note_what_is_stored(notebook)
        except CellExecutionError as error:
            cause = f"a cell raised {error.ename}: {error.evalue}"
            if "no such file" in cause.lower():
                cause += f"\n{ONLY_LINKED_FILES}"
            sys.exit(f"{path.name} was not refreshed: {cause}")
        except (ValueError, OSError) as error:
            sys.exit(f"{path.name} was not refreshed: {error}")
        nbformat.write(nbformat.reads(json.dumps(notebook), as_version=4), path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
