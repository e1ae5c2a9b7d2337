"""The package is laid out as docs/architecture.md says."""

import ast
import hashlib
import json
import re
import sys
import tomllib
from graphlib import TopologicalSorter

from tests.support import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "aoclib").rglob("*.py")
}
LAYERS = ["course", "running", "record", "show", "practice", "worksheets", "cli", "__main__"]


def imports_of(module):
    """Imports inside functions count too."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in FILES:
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in FILES else node.module


def layer_of(module):
    part = re.match(r"aoclib\.?(\w*)", module)[1]
    return LAYERS.index(part) if part in LAYERS else -1


def test_imports_point_one_way():
    graph = {module: set(imports_of(module)) for module in FILES if module != "aoclib"}
    TopologicalSorter(graph).prepare()  # Raises on a circle.
    assert [(a, b) for a in graph for b in graph[a] if layer_of(b) > layer_of(a)] == []


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    imported = set()
    for path in FILES.values():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
            elif isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
    libraries = imported - {"aoclib", *sys.stdlib_module_names}
    packages = {"bs4": "beautifulsoup4", "PIL": "pillow"}
    assert {packages.get(name, name.lower()) for name in libraries} <= declared


def test_the_extensions_script_is_named_after_its_content():
    """JupyterLab lets a browser keep the file for a year, so a new one needs a new name."""
    folder = ROOT / "aoclib/show/web/lab"
    [script] = (folder / "static").iterdir()
    name = f"reopen.{hashlib.sha256(script.read_bytes()).hexdigest()[:8]}.js"
    assert script.name == name, f"rename it to {name}, here and in package.json"
    package = json.loads((folder / "package.json").read_bytes())
    assert package["jupyterlab"]["_build"]["load"] == f"static/{name}"


def test_the_architecture_page_names_every_folder_and_only_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|.*\|(.*)\|$", page, re.MULTILINE)
    named = {folder for where, _ in rows for folder in re.findall(r"`([\w/]+)/`", where)}
    folders = {path.parent.relative_to(ROOT / "aoclib").as_posix() for path in FILES.values()}
    assert folders - named == {".", "practice/programs/inside"}
    for where, first in rows:
        for name in re.findall(r"`(\w+)`", first):
            assert (ROOT / "aoclib" / where.split("`")[1] / f"{name}.py").exists()
