"""The browser's Python: Pyodide, with a lock file that lists only packages which lie beside it."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from email import message_from_bytes
from pathlib import Path
from typing import Any

from draw_charts import draw_charts
from hatchling.builders.wheel import WheelBuilder
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

__all__ = ["PYODIDE_VERSION", "add_packages", "fetch_pyodide", "run"]

CORE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
# What the kernel and aoclib need. Pyodide's lock file gives the versions of the first kind.
IN_PYODIDE = ["ipython", "jedi", "micropip", "beautifulsoup4"]
OTHERS = [
    "anywidget==0.11.0",
    "comm==0.2.3",
    "ipywidgets==8.1.9",
    "numpy==2.6.0",
    "psygnal==0.17.0",
]
BROWSER = {"sys_platform": "emscripten", "python_version": PYODIDE_PYTHON_VERSION, "extra": ""}

IN_NODE = """
import { readFileSync } from "node:fs";
// Without the column of each instruction, which is of no use without the source.
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await (await import("./pyodide.mjs")).loadPyodide({ env });
pyodide.mountNodeFS("/site", ".");
pyodide.mountNodeFS("/project", process.argv[2]);
try {
  pyodide.runPython(readFileSync(process.argv[1], "utf8"));
} catch (error) {
  console.error(error.message);  // Left to itself, Node would bury it in Pyodide's source.
  process.exitCode = 1;
}
"""

Lock = dict[str, Any]


def run(command: list[str], folder: Path) -> None:
    """Quietly, unless it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        print(done.stdout[-3000:], done.stderr[-3000:], sep="\n", file=sys.stderr)
    done.check_returncode()


def closure(lock: Lock, names: list[str]) -> set[str]:
    found: set[str] = set()
    for name in map(canonicalize_name, names):
        found |= {name} | closure(lock, lock["packages"][name]["depends"])
    return found


def fetch_pyodide(folder: Path, distribution: str | None) -> None:
    """From npm, which has the core alone, or from the full distribution, which has matplotlib."""
    with tempfile.TemporaryDirectory() as scratch:
        if distribution is None:
            run([str(shutil.which("npm")), "pack", f"pyodide@{PYODIDE_VERSION}"], Path(scratch))
            [archive] = Path(scratch).glob("*.tgz")
        elif distribution.startswith(("https://", "http://")):
            archive = Path(urllib.request.urlretrieve(distribution, Path(scratch, "download"))[0])
        else:
            archive = Path(distribution).expanduser()
        if not tarfile.is_tarfile(archive):
            raise ValueError(f"{distribution} is not a .tar.bz2 archive")
        folder.mkdir(parents=True)
        unpack(archive, CORE, folder)
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        if not lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise ValueError(f"the kernel needs Pyodide {PYODIDE_VERSION}")
        if distribution:
            charts = closure(lock, ["matplotlib"]) - closure(lock, [*IN_PYODIDE, "numpy"])
            unpack(archive, [lock["packages"][name]["file_name"] for name in charts], folder)


def unpack(archive: Path, names: list[str], folder: Path) -> None:
    with tarfile.open(archive) as tar:
        for member in tar:
            if (name := Path(member.name).name) in names and (stream := tar.extractfile(member)):
                (folder / name).write_bytes(stream.read())
    if missing := [name for name in names if not (folder / name).exists()]:
        raise ValueError(f"this is not Pyodide's full distribution: it has no {missing[0]}")


def own_wheel(project: Path, data: Path, folder: Path) -> None:
    """Without the lessons, which the site has as files, and perhaps without their solutions."""
    with tempfile.TemporaryDirectory() as scratch:
        build: dict[str, Any] = {"only-include": ["aoclib"]}
        if not any(folder.glob("matplotlib-*.whl")):
            draw_charts(data, Path(scratch, "charts"))
            build["exclude"] = ["aoclib/show/charts.py"]
            build["force-include"] = {
                "site/browser_charts.py": "aoclib/show/charts.py",
                str(Path(scratch, "charts")): "aoclib/show/drawn_charts",
            }
        config = {"tool": {"hatch": {"build": build}}}
        config["project"] = WheelBuilder(str(project)).metadata.config["project"]
        builder = WheelBuilder(str(project), config=config)
        list(builder.build(directory=str(folder), versions=["standard"]))


def entry_for(file: Path) -> dict[str, Any]:
    with zipfile.ZipFile(file) as wheel:
        names = wheel.namelist()
        metadata = message_from_bytes(
            wheel.read(next(n for n in names if n.endswith("-info/METADATA")))
        )
    required = map(Requirement, metadata.get_all("Requires-Dist", []))
    tops = {name.partition("/")[0].removesuffix(".py") for name in names}
    return {
        "name": canonicalize_name(metadata["Name"]),
        "version": metadata["Version"],
        "file_name": file.name,
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [
            canonicalize_name(r.name)
            for r in required
            if not r.marker or r.marker.evaluate(BROWSER)
        ],
    }


def add_packages(folder: Path, project: Path, data: Path) -> None:
    """With aoclib in the lock file, `import aoclib` loads it and all that it needs."""
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    pins = [
        f"{name}=={lock['packages'][name]['version']}" for name in sorted(closure(lock, IN_PYODIDE))
    ]
    target = [
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        "--only-binary=:all:",
    ]
    target += [f"--python-version={PYODIDE_PYTHON_VERSION}", "--no-deps"]
    run([sys.executable, "-m", "pip", "download", *target, *pins, *OTHERS], folder)
    # Before our own wheel is there: the lessons show its source.
    script = Path(__file__).with_name("precompile.py")
    node = [str(shutil.which("node")), "--input-type=module", "-e", IN_NODE]
    run([*node, str(script), str(project)], folder)
    own_wheel(project, data, folder)
    entries = {entry["name"]: entry for entry in map(entry_for, sorted(folder.glob("*.whl")))}
    for entry in entries.values():
        entry["depends"] = [name for name in entry["depends"] if name in entries]
        # At an address of its own, or a browser would take an older wheel from its cache.
        wheel = folder / entry["file_name"]
        entry["file_name"] = f"{entry['sha256'][:12]}/{wheel.name}"
        (folder / entry["file_name"]).parent.mkdir()
        wheel.rename(folder / entry["file_name"])
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": entries}))
