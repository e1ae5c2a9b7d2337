"""Set up a virtual environment beside this file, then run one of these in it:

python start.py [FOLDER] [JupyterLab options]   open the lessons
python start.py test [pytest options]           run all tests
python start.py bench                           run all benchmarks
python start.py refresh                         store fresh outputs in the notebooks
"""

from __future__ import annotations  # So that an old Python gets as far as the version message.

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "aoclib-stamp"
UNFINISHED = "installing"
INSTALLED_FROM = ["requirements.txt", "pyproject.toml", "aoclib/show/web/lab/static/reopen.js"]
MODULES = {"test": "pytest", "bench": "tests.benchmarks", "refresh": "tests.refresh"}


def fingerprint() -> str:
    """Changes when the environment needs installing again."""
    wanted = b"".join((ROOT / name).read_bytes() for name in INSTALLED_FROM)
    return hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()


def set_up() -> None:
    stamp = STAMP.read_text() if STAMP.exists() else ""
    if stamp == fingerprint() and PYTHON.exists():
        return
    # After an interruption, pip can take a half-written package for a whole one.
    if stamp == UNFINISHED or (stamp and not PYTHON.exists()):
        shutil.rmtree(ENVIRONMENT)
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    ENVIRONMENT.mkdir(exist_ok=True)
    STAMP.write_text(UNFINISHED)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=os.name != "nt")
    subprocess.run(
        [PYTHON, "-m", "ensurepip", "--default-pip"], check=True, stdout=subprocess.DEVNULL
    )
    install = ["-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"]
    subprocess.run([str(PYTHON), *install], cwd=ROOT, check=True)
    STAMP.write_text(fingerprint())


def hand_over(arguments: list[str]) -> int:
    command = [str(PYTHON), "-m", *arguments]
    # So that !pip and terminals in JupyterLab use this environment too.
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to handle.
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"aoclib needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        set_up()
    except (subprocess.CalledProcessError, OSError, KeyboardInterrupt) as error:
        sys.exit(
            f"The set-up did not finish. {error}\n"
            "Run this command again to start it afresh. It needs the network and, "
            "on Debian or Ubuntu, the python3-venv package."
        )
    if arguments and arguments[0] in MODULES:
        os.chdir(ROOT)
        return hand_over([MODULES[arguments[0]], *arguments[1:]])
    return hand_over(["aoclib", "lab", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
