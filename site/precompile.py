"""Runs inside Pyodide, at build time: makes the libraries in /site quick to fetch and to start.

What every start imports becomes bytecode, or each learner's browser would spend half its time
compiling it. The rest stays as source, which is half the size.
"""

import marshal
import re
import site
import sys
import zipfile
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path

[PACKAGES] = site.getsitepackages()
STANDARD_LIBRARY = str(Path(zipfile.__file__).parents[1])

# What the kernel and the lessons begin with.
IMPORTED_AT_START = ["IPython", "jedi", "micropip", "bs4", "aoclib.show", "aoclib.practice.marking"]

UNUSED = [
    r"/tests/",
    r"^numpy/(f2py/|.*\.(pyi|a|h)$)",  # For building extensions in Fortran and C.
    # Hints on libraries that are not there. Without its third_party folder, Jedi completes nothing.
    r"django-stubs|typeshed/(stdlib/2/|third_party/(?!2and3/typing_extensions))",
    r"^pygments/lexers/(?!__init__|_mapping|python|special)",  # Colours for other languages.
    r"^anywidget.*/(lab|nb)extensions?/",  # The site has this JavaScript already.
]


def files_imported_at_start(wheels: list[Path]) -> set[str]:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(PACKAGES)
    sys.path.append("/project")
    sys.dont_write_bytecode = True
    invalidate_caches()
    for name in IMPORTED_AT_START:
        import_module(name)
    return {getattr(module, "__file__", "") for module in list(sys.modules.values())}


def precompile(archive: Path, home: str, imported: set[str]) -> None:
    with zipfile.ZipFile(archive) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(archive, "w") as new:
        for name, data in files.items():
            if any(re.search(pattern, name) for pattern in UNUSED):
                continue
            if name.endswith(".dist-info/RECORD"):
                data = b""  # It lists the files as they were.
            if name.endswith(".py") and f"{home}/{name}" in imported:
                code = compile(data, f"{home}/{name}", "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # With no date, so that a rebuild gives the same archive and browsers can keep theirs.
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    wheels = sorted(Path("/site").glob("*.whl"))
    imported = files_imported_at_start(wheels)
    precompile(Path("/site/python_stdlib.zip"), STANDARD_LIBRARY, imported)
    for wheel in wheels:
        precompile(wheel, PACKAGES, imported)
