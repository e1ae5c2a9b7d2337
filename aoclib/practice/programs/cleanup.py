"""Clears up after a check, however that ends. This is a program of its own.

    python cleanup.py SCRATCH_FOLDER

It waits for its standard input to close, which happens even if the checker is killed. Then it
ends every process that the check started, and removes the scratch folder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

# Each process of a check has this variable, which names a folder inside the scratch folder.
MARK = "AOCLIB_SCRATCH"


def started_in(scratch: str) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(MARK, "").startswith(scratch + os.sep):
                found += [process, *process.children(recursive=True)]
    return found


def clear_up(scratch: str) -> None:
    for _ in range(10):  # One may start another just before it is ended.
        processes = started_in(scratch)
        if not processes:
            break
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(processes, 0.1)  # Windows keeps the files of one that is still ending.
    shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that is removed afterwards, by a second process if this one is killed."""
    scratch = Path(tempfile.mkdtemp(prefix="aoclib-")).resolve()
    # Away from the terminal, it outlives Ctrl+C and a window that is closed.
    cleaner = subprocess.Popen(
        [sys.executable, "-P", __file__, str(scratch)],
        stdin=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    try:
        yield scratch
    finally:
        clear_up(str(scratch))
        cleaner.kill()
        cleaner.communicate()


if __name__ == "__main__":
    sys.stdin.read()
    clear_up(sys.argv[1])
