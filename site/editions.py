"""Making sure that a returning browser gets the new edition, whatever it has in its cache.

The page fetches its settings afresh, and they name everything else after its content.
The lessons' own addresses cannot change, so `extension/drive.js` asks the server about those.
"""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from aoclib.course.copies import UNRECORDED, edition_of

EXTENSION = Path(__file__).with_name("extension")
START_APP = "await import("
FETCH_SETTINGS = 'await (await fetch("../jupyter-lite.json", { cache: "reload" })).blob();'


def fingerprint(folder: Path) -> str:
    """Changes whenever a file in `folder` does."""
    digest = hashlib.sha256()
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def editions_of(files: dict[str, bytes]) -> dict[str, Any]:
    """What the extension needs, to tell a pupil's changes from the teacher's."""
    newest = {name: edition_of(name, data) for name, data in files.items()}
    return {"newest": newest, "unrecorded": UNRECORDED}


def package_extension(folder: Path) -> Path:
    scripts = f"static/{fingerprint(EXTENSION)}"
    shutil.copytree(EXTENSION, folder / scripts)
    entry = {"load": f"{scripts}/entry.js", "extension": "./extension"}
    package = {"name": "aoclib-site", "version": "1.0.0", "jupyterlab": {"_build": entry}}
    (folder / "package.json").write_text(json.dumps(package), "utf-8")
    return folder


def outwit_caches(site: Path) -> None:
    page = site / "lab/index.html"
    before, after = page.read_text("utf-8").split(START_APP)
    page.write_text(f"{before}{FETCH_SETTINGS}\n{START_APP}{after}", "utf-8")

    file = site / "jupyter-lite.json"
    config = json.loads(file.read_bytes())
    settings = config["jupyter-config-data"]
    settings["contentsAllJsonFile"] += f"?v={fingerprint(site / 'api/contents')}"
    kernel = settings["litePluginSettings"]["@jupyterlite/pyodide-kernel-extension:kernel"]
    lock = f"./static/pyodide/pyodide-lock.json?v={fingerprint(site / 'static/pyodide')}"
    kernel["loadPyodideOptions"]["lockFileURL"] = lock
    file.write_text(json.dumps(config, indent=1), "utf-8")
