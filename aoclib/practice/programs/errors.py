"""The line that matters, out of all that a program says as it crashes."""

import re
import signal

from aoclib.running.authorship import is_library

LONGEST = 240
PYTHON_FRAME = re.compile(r'^ +File "(.+)", line \d+.*\n {4,}(.+)', re.MULTILINE)
# How the languages announce an error. The first of these that is found is taken.
ANNOUNCEMENTS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r'\A(?s:.*)^  File ".*\n(?: .*\n)*(\S.*)',  # Python, after its last frame.
        r'^Exception in thread "[^"]*" (.*)(?:\n\s+at java\..*)*(\n\s+at .*)?',  # Java, Kotlin.
        r"(panicked at .*\n.*)",  # Rust.
        r"^\s*what\(\):\s*(.*)",  # C++.
        r"^((?:[\w.]*(?:Error|Exception)\b|panic:|Unhandled exception).*)",
        r"^(.*\berror\b(?:\[\w+\])?:.*)",  # A compiler.
        r"^(?!make(?:\[\d+\])?:)(.*\S.*)\n(?:make.*\n|\s*\n)*\Z",  # Its last words.
    )
]


def error_in(errors: str, status: int) -> str:
    """The error with which a program crashed, or "". A status alone may be its answer."""
    if status == 0:
        return ""
    for announcement in ANNOUNCEMENTS:
        if found := announcement.search(errors[-20_000:].replace("\r", "") + "\n"):
            return " ".join("".join(found.groups("")).split())[:LONGEST]
    if -status in signal.valid_signals():
        return str(signal.strsignal(-status))
    return ""


def python_line_in(errors: str) -> str:
    """The learner's last line in a traceback."""
    frames = PYTHON_FRAME.findall(errors[-20_000:])
    theirs = [line for file, line in frames if not is_library(file) and "/lib/python" not in file]
    return theirs[-1].strip() if theirs else ""
