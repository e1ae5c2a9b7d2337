"""Build the course as a static JupyterLite site, which asks no other host for anything."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import editions  # noqa: E402
import runtime  # noqa: E402

from aoclib.common.files import home_path  # noqa: E402
from aoclib.course.handout import Handout, hand_out  # noqa: E402
from aoclib.course.source import START_PAGE  # noqa: E402

MARKER = ".aoclib-site"  # Lists the files that the build made.
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
# site/extension has its own in place of these.
REPLACED_PLUGINS = [
    "@jupyterlite/services-extension:default-drive",
    "@jupyterlab/docmanager-extension:dialogs",
]
OVERRIDES = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosaveInterval": 5,  # A browser tab is closed without a thought.
        # Never offer to overwrite another tab's work: extension/tabs.js keeps both.
        "lastModifiedCheckMargin": 10**15,
    },
    # The first Tab takes some seconds here, and after one JupyterLab would give up on it.
    "@jupyterlab/completer-extension:manager": {"providerTimeout": 20_000},
    # Each open notebook has a Python of its own, which is large.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
OPEN_START_PAGE = f'<script>location.replace("lab/index.html?path={START_PAGE}")</script>'


def files_in(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()
    )


def refuse_to_replace(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a new folder")
    made = (folder / MARKER).read_text("utf-8").splitlines() if (folder / MARKER).exists() else []
    if others := sorted(set(files_in(folder)) - {MARKER, *made}):
        raise ValueError(
            f"{folder} holds {others[0]}, which this build did not make; name a new folder"
        )


def copy_lessons(course: Handout, folder: Path) -> None:
    for name in course.files:
        if sign := re.search("[#?%]", name):
            raise ValueError(f"JupyterLite cannot open a name with {sign[0]} in it; rename {name}")
    course.write_to(folder)
    for file in filter(Path.is_file, folder.rglob("*.ipynb")):
        notebook = json.loads(file.read_bytes())
        # Any other kernel, or none, opens a dialog.
        notebook.setdefault("metadata", {})["kernelspec"] = KERNEL
        file.write_text(json.dumps(notebook, indent=1), "utf-8")


def run_jupyterlite(course: Handout, project: Path, output: Path) -> None:
    shared = Path(sys.prefix, "share/jupyter/labextensions")
    extensions = [*(shared / name for name in EXTENSIONS), ROOT / "aoclib/show/web/lab"]
    extensions.append(editions.package_extension(project / "aoclib-site"))
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_contents": [],  # Or it would leave out a teacher's Untitled.ipynb, or lib/.
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(output),
    }
    settings = {
        "aoclibEditions": editions.editions_of(course.files),
        "appName": "Grid search and BFS",
        "disabledExtensions": REPLACED_PLUGINS,
        "exposeAppInBrowser": True,
        "faviconUrl": "./icon-120x120.png",  # The usual one is 300 kB.
        "litePluginSettings": {
            "@jupyterlite/pyodide-kernel-extension:kernel": {
                "disablePyPIFallback": True,
                "loadPyodideOptions": {"packages": ["aoclib", "jedi", "micropip"]},
            }
        },
    }
    for name, content in {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings},
        "overrides.json": OVERRIDES,
    }.items():
        (project / name).write_text(json.dumps(content))
    runtime.run([sys.executable, "-m", "jupyterlite_core", "build"], project)
    index = output / "index.html"
    # In place of the script that goes on to the launcher. The apps read this page's settings.
    page = re.sub(
        '<script type="module">.*?</script>', OPEN_START_PAGE, index.read_text("utf-8"), flags=re.S
    )
    index.write_text(page, "utf-8")
    editions.outwit_caches(output)


def build(folder: Path, solutions: bool, distribution: str | None) -> None:
    refuse_to_replace(folder)
    course = hand_out(solutions)
    if course.missing:  # A build on a server has nobody reading along.
        raise ValueError(
            f"the course links to {course.missing[0]}, which is not here. "
            "If you have it elsewhere, git may be ignoring it: add it with `git add -f`"
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Beside the folder, so that the finished site can take its place in one move.
    with tempfile.TemporaryDirectory(prefix=".aoclib-", dir=folder.parent) as scratch:
        project, output = Path(scratch, "project"), Path(scratch, "site")
        print("[1/4] Copying the lessons", flush=True)
        copy_lessons(course, project / "files")
        print(course.account())
        print("[2/4] Fetching Python for the browser", flush=True)
        runtime.fetch_pyodide(project / "static/pyodide", distribution)
        print("[3/4] Gathering and compiling its packages", flush=True)
        runtime.add_packages(project / "static/pyodide", ROOT, project / "files/data")
        print("[4/4] Building JupyterLite", flush=True)
        run_jupyterlite(course, project, output)
        (output / ".nojekyll").touch()  # GitHub Pages would drop names that start with _.
        (output / MARKER).write_text("\n".join(files_in(output)), "utf-8")
        refuse_to_replace(folder)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        output.rename(folder)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=lambda text: home_path(text).resolve())
    parser.add_argument(
        "--no-solutions", action="store_true", help="leave out the folded solutions"
    )
    parser.add_argument(
        "--pyodide",
        metavar="FILE_OR_ADDRESS",
        help=f"the full pyodide-{runtime.PYODIDE_VERSION}.tar.bz2, to draw any chart",
    )
    options = parser.parse_args()
    try:
        if not shutil.which("npm"):
            raise ValueError("this needs Node and its npm, from nodejs.org")
        build(options.folder, not options.no_solutions, options.pyodide)
    except subprocess.CalledProcessError:
        print("The site was not built: a tool failed, as it says above.", file=sys.stderr)
        return 1
    except (ValueError, OSError) as error:
        print(f"The site was not built: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(f'Built. To try it: python -m http.server --bind 127.0.0.1 -d "{options.folder}"')
    return 0


if __name__ == "__main__":
    sys.exit(main())
