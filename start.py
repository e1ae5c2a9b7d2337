"""Set up a virtual environment beside this file, then run one of these in it:

python start.py [FOLDER] [JupyterLab options]   open the lessons
python start.py site FOLDER [options]           build a site that runs them in any browser
python start.py test [pytest options]           run all tests
python start.py bench                           run all benchmarks
python start.py refresh                         store fresh outputs in the notebooks
"""

from __future__ import annotations  # So that an old Python gets as far as the version message.

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
UNFINISHED = "installing"
INSTALLED_FROM = ["requirements.txt", "pyproject.toml", "aoclib/show/web/lab/static/reopen.js"]
MODULES = {"test": "pytest", "bench": "tests.benchmarks", "refresh": "tests.refresh"}

LESSONS, TESTS = ["-e", "."], ["-e", ".[test]"]
# These bring JupyterLab extensions that the lessons do not want, so they live apart.
SITE_TOOLS = [
    "jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8", "jupyter-server", "anywidget",
    "hatchling",
]  # fmt: skip


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    """Changes when an environment needs installing again."""
    wanted = b"".join((ROOT / name).read_bytes() for name in INSTALLED_FROM)
    return hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()


def with_pip(python: Path) -> list[str]:
    subprocess.run(
        [python, "-m", "ensurepip", "--default-pip"], check=True, stdout=subprocess.DEVNULL
    )
    return [str(python), "-m", "pip", "--disable-pip-version-check"]


def install_with_uv(python: Path, wanted: list[str]) -> None:
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    pip = pip if find_spec("pip") else with_pip(python)
    settings = subprocess.run([*pip, "config", "list"], capture_output=True, text=True).stdout
    # uv does not read pip's settings.
    options = [f"--default-index={url}" for url in re.findall(r"\.index-url='(.+)'", settings)[:1]]
    if ".[test]" in wanted:
        options.append("--compile-bytecode")  # The tests start Python many times.
    home = python.parent.parent / "uv"
    if not shutil.which("uv") and not home.exists():
        subprocess.run([*pip, "install", "-q", "--target", home, "uv"], check=True)
    uv = shutil.which("uv") or home / "bin/uv"
    command: list[str | Path] = [
        uv,
        "pip",
        "install",
        "-q",
        "--python",
        python,
        *options,
        "pip",
        *wanted,
    ]
    subprocess.run(command, cwd=ROOT, check=True)


def install(python: Path, packages: list[str]) -> None:
    """With uv, which is several times quicker, or else with pip."""
    pins = python.parent.parent / "pins.txt"
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins.write_text("\n".join(line for line in lines if "==" in line))
    # uv cuts the name of a constraints file at a space, so this one is relative.
    wanted = ["-c", os.path.relpath(pins, ROOT), *packages]
    try:
        install_with_uv(python, wanted)
    except (subprocess.CalledProcessError, OSError):
        print("uv did not work here, so pip will do it. That takes a few minutes.", flush=True)
        subprocess.run([*with_pip(python), "install", *wanted], cwd=ROOT, check=True)


def set_up(folder: Path, packages: list[str]) -> Path:
    """The Python of an environment that holds `packages`. Its stamp lists what it has had."""
    python, stamp = python_in(folder), folder / "aoclib-stamp"
    done = stamp.read_text().splitlines() if stamp.exists() else []
    entry = " ".join([fingerprint(), *packages])
    if entry in done and python.exists():
        return python
    # After an interruption, a half-written package can be taken for a whole one.
    if done == [UNFINISHED] or (done and not python.exists()):
        shutil.rmtree(folder)
        done = []
    print(f"Installing into {folder}. This happens once.", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    stamp.write_text(UNFINISHED)
    if not python.exists():
        venv.create(folder, symlinks=os.name != "nt")
    install(python, packages)
    stamp.write_text("\n".join([*(line for line in done if line.startswith(fingerprint())), entry]))
    return python


def hand_over(python: Path, arguments: list[str]) -> int:
    command = [str(python), *arguments]
    # So that !pip and terminals in JupyterLab use this environment too.
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to handle.
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"aoclib needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    folder, packages, command = ENVIRONMENT, LESSONS, ["-m", "aoclib", "lab", *arguments]
    if first == "site":
        folder, packages = ENVIRONMENT / "site-tools", SITE_TOOLS
        command = [str(ROOT / "site/build.py"), *arguments[1:]]
    elif first in MODULES:
        packages, command = TESTS, ["-m", MODULES[first], *arguments[1:]]
        os.chdir(ROOT)
    try:
        python = set_up(folder, packages)
    except (subprocess.CalledProcessError, OSError, KeyboardInterrupt) as error:
        sys.exit(
            f"The set-up did not finish. {error}\n"
            "Run this command again to start it afresh. It needs the network and, "
            "on Debian or Ubuntu, the python3-venv package."
        )
    return hand_over(python, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
