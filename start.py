"""Set up a virtual environment beside this file, then run one of these in it:

python start.py [FOLDER] [JupyterLab options]   open your copy of the lessons
python start.py .                               open the course's source, to edit it
python start.py check|solve|export|worksheet|copy ...   aoclib's commands; each takes --help
python start.py site FOLDER [options]           build a site that runs them in any browser
python start.py test [--quick] [pytest options] run the tests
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
import tempfile
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
REQUIREMENTS = ["requirements.txt", "tests/requirements.txt"]
INSTALLED_FROM = [*REQUIREMENTS, "pyproject.toml", "aoclib/show/web/lab/package.json"]
# The folders of an environment that an install changes.
INSTALLED_INTO = {"bin", "etc", "lib", "scripts", "share"}
COMMANDS = ["lab", "copy", "solve", "check", "export", "worksheet"]
MODULES = {"test": "pytest", "bench": "tests.benchmarks", "refresh": "tests.refresh"}

LOG, STAMP = "install.log", "aoclib-stamp"
PIP = ["-m", "pip", "--disable-pip-version-check"]

LESSONS, TESTS = ["-e", "."], ["-e", ".[test]"]
# These bring JupyterLab extensions that the lessons do not want, so they live apart.
SITE_TOOLS = [
    "jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8", "jupyter-server", "anywidget",
    "hatchling", "matplotlib",
]  # fmt: skip


def say(text: str) -> None:
    """On standard error, so that a command's own output can be piped."""
    print(text, file=sys.stderr, flush=True)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    """Changes when an environment needs installing again."""
    wanted = b"".join((ROOT / name).read_bytes() for name in INSTALLED_FROM)
    return hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()


def has_moved(python: Path) -> bool:
    """An environment's scripts hold its full path, so after a move they need writing again."""
    script = python.with_name("pip.exe" if os.name == "nt" else "pip")
    return script.exists() and os.fsencode(python.parent) not in script.read_bytes()


def run_installer(python: Path, command: list[str]) -> None:
    """Installers say a lot, and with no network much of it misleads. So it goes to a log."""
    folder, settings = python.parent.parent, dict(os.environ)
    if (folder / STAMP).exists():  # There is something to fall back on, so give up soon.
        settings |= {"PIP_RETRIES": "0", "UV_HTTP_RETRIES": "1"}
    with (folder / LOG).open("a") as log:
        subprocess.run(command, cwd=ROOT, env=settings, check=True, stdout=log, stderr=log)


def with_pip(python: Path) -> list[str]:
    run_installer(python, [str(python), "-m", "ensurepip", "--default-pip"])
    return [str(python), *PIP]


def install_with_uv(python: Path, wanted: list[str]) -> None:
    pip = [sys.executable, *PIP] if find_spec("pip") else with_pip(python)
    settings = subprocess.run([*pip, "config", "list"], capture_output=True, text=True).stdout
    # uv does not read pip's settings.
    options = [f"--default-index={url}" for url in re.findall(r"\.index-url='(.+)'", settings)[:1]]
    if ".[test]" in wanted:
        options.append("--compile-bytecode")  # The tests start Python many times.
    home = python.parent.parent / "uv"
    if not shutil.which("uv") and not shutil.which("uv", path=home / "bin"):
        run_installer(python, [*pip, "install", "--upgrade", "--target", str(home), "uv"])
    uv = shutil.which("uv") or str(home / "bin/uv")
    run_installer(python, [uv, "pip", "install", "--python", str(python), *options, "pip", *wanted])


def install(python: Path, packages: list[str]) -> None:
    """With uv, which is several times quicker, or else with pip."""
    pins = python.parent.parent / "pins.txt"
    lines = [line for name in REQUIREMENTS for line in (ROOT / name).read_text().splitlines()]
    pins.write_text("\n".join(line for line in lines if "==" in line))
    # uv cuts the name of a constraints file at a space, so this one is relative.
    wanted = ["-c", os.path.relpath(pins, ROOT), *packages]
    if has_moved(python):
        say("The folder has moved, so everything is installed again.")
        wanted = ["--force-reinstall", "pip", *wanted]
    try:
        install_with_uv(python, wanted)
    except (subprocess.CalledProcessError, OSError):
        say("uv could not install, so pip will try. That may take a few minutes.")
        run_installer(python, [*with_pip(python), "install", *wanted])


def try_to_lock(file: IO[str]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def one_at_a_time(folder: Path) -> Iterator[None]:
    """The system lets go of the lock however this process ends."""
    with (folder / "aoclib-lock").open("a") as file:
        if not try_to_lock(file):
            say("Waiting for another start.py to finish installing.")
            while not try_to_lock(file):
                time.sleep(0.2)
        yield


def link_or_copy(source: str, target: str) -> None:
    """Installers replace files and never edit them, so a link keeps the old one at no cost."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def discard(path: Path) -> None:
    """Renamed first, so that a half-deleted folder is never taken for a whole one."""
    holder = Path(tempfile.mkdtemp(prefix="discarded-", dir=path.parent))
    path.rename(holder / path.name)
    for rubbish in path.parent.glob("discarded-*"):
        shutil.rmtree(rubbish, ignore_errors=True)


def back_up(folder: Path) -> None:
    draft = folder / "draft"
    if draft.exists():
        discard(draft)
    draft.mkdir()
    for part in folder.iterdir():
        if part.name.lower() in INSTALLED_INTO:
            shutil.copytree(part, draft / part.name, symlinks=True, copy_function=link_or_copy)
    draft.rename(folder / "backup")


def undo_install(folder: Path) -> None:
    """A backup that is still there means that an install did not finish."""
    backup = folder / "backup"
    if not backup.exists():
        return
    for saved in list(backup.iterdir()):
        if (folder / saved.name).exists():
            discard(folder / saved.name)
        saved.rename(folder / saved.name)
    backup.rmdir()


def create(folder: Path) -> None:
    """Also when the Python that it was made from has gone. Its packages are left alone."""
    for dead_link in folder.glob("bin/python*"):
        dead_link.unlink()
    venv.create(folder, symlinks=os.name != "nt")


def set_up(folder: Path, packages: list[str]) -> Path:
    """The Python of an environment that holds `packages`. If that fails, nothing has changed."""
    python, stamp = python_in(folder), folder / STAMP
    folder.mkdir(parents=True, exist_ok=True)
    with one_at_a_time(folder):
        undo_install(folder)
        if not python.exists():
            stamp.unlink(missing_ok=True)
            create(folder)
        # The stamp has a line for each thing that has been installed.
        lines = stamp.read_text().splitlines() if stamp.exists() else []
        current = fingerprint()
        done = [line for line in lines if line.startswith(current)]
        entry = " ".join([current, *packages])
        has_test_tools = " ".join([current, *TESTS]) in done  # They bring the lessons' packages.
        if entry in done or (packages == LESSONS and has_test_tools):
            return python
        say(f"Installing into {folder}")
        (folder / LOG).write_text("")
        back_up(folder)
        try:
            install(python, packages)
            discard(folder / "backup")
        finally:
            undo_install(folder)
        stamp.write_text("\n".join([*done, entry]))
    return python


def can_run_lessons(python: Path) -> bool:
    imports = "import anywidget, bs4, jupyterlab, matplotlib, psutil"
    if not python.exists():
        return False
    return subprocess.run([python, "-P", "-c", imports], capture_output=True).returncode == 0


def set_up_or_make_do(folder: Path, packages: list[str]) -> Path:
    """With no network, what was installed before is better than nothing."""
    try:
        return set_up(folder, packages)
    except (subprocess.CalledProcessError, OSError):
        if packages != LESSONS or not can_run_lessons(python_in(folder)):
            raise
    say("The install did not work. Is there no network? Going on with what was installed before.")
    put_first("PYTHONPATH", ROOT)  # The environment may know the checkout by an old path.
    return python_in(folder)


def put_first(variable: str, folder: Path) -> None:
    others = [os.environ[variable]] if os.environ.get(variable) else []
    os.environ[variable] = os.pathsep.join([str(folder), *others])


def hand_over(python: Path, arguments: list[str]) -> int:
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to handle.
    return subprocess.call(command)


def plan(arguments: list[str]) -> tuple[Path, list[str], list[str]]:
    """Which environment these arguments need, with which packages, and what its Python runs."""
    first, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if first == "site":
        return ENVIRONMENT / "site-tools", SITE_TOOLS, [str(ROOT / "site/build.py"), *rest]
    if first in MODULES:
        return ENVIRONMENT, TESTS, ["-m", MODULES[first], *rest]
    if first not in COMMANDS:
        if rest and not first.startswith("-") and not rest[0].startswith("-"):
            raise ValueError(f"There is no command {first!r}. See: python start.py --help")
        arguments = ["lab", *arguments]
    # With -P, a learner's own queue.py or random.py is not imported in place of Python's.
    return ENVIRONMENT, LESSONS, ["-P", "-m", "aoclib", *arguments]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"aoclib needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help", "help"):
        print(__doc__)
        return 0
    try:
        folder, packages, command = plan(arguments)
        python = set_up_or_make_do(folder, packages)
    except ValueError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        say("The install was stopped, and changed nothing. Run this again to finish it.")
        return 130
    except (subprocess.CalledProcessError, OSError) as error:
        if isinstance(error, OSError):
            say(str(error))
        say(
            "The install did not work, and changed nothing. It needs the network and, on Debian "
            f"or Ubuntu, the python3-venv package. The details are in {folder / LOG}"
        )
        return 2
    if first in MODULES:
        os.chdir(ROOT)
    # So that !pip and terminals in JupyterLab use this environment too. The command that a
    # learner gives to check must find the programs that it always does.
    if first != "check":
        put_first("PATH", python.parent)
    return hand_over(python, command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
