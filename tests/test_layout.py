"""The package is laid out as docs/architecture.md says."""

import ast
import re
from graphlib import TopologicalSorter

from tests.support import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "aoclib").rglob("*.py")
}
LAYERS = ["record", "show", "practice", "worksheets", "cli", "__main__"]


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
