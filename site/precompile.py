"""Runs inside Pyodide, at build time: turns the libraries in /site into bytecode.

Otherwise every learner's browser would compile them at each start, which takes half its time.
"""

import marshal
import re
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Tests, C headers, and hints for completing the names of libraries that are not there.
UNUSED = re.compile(r"/tests/|^numpy/.*\.(pyi|a|h)$|django-stubs|typeshed/(third_party|stdlib/2/)")


def precompile(archive: Path, home: str) -> None:
    with zipfile.ZipFile(archive) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(archive, "w") as new:
        for name, data in files.items():
            if UNUSED.search(name):
                continue
            if name.endswith(".py"):
                code = compile(data, f"{home}/{name}", "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # With no date, so that a rebuild gives the same archive and browsers can keep theirs.
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    import sysconfig

    packages = sysconfig.get_path("purelib")
    precompile(Path("/site/python_stdlib.zip"), str(Path(zipfile.__file__).parents[1]))
    for wheel in Path("/site").glob("*.whl"):
        precompile(wheel, packages)
