"""What import-linter cannot say: no files import each other in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import advisor

PACKAGE = Path(advisor.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(path):
    """Those inside functions, and those for the type checker, count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield inner if (inner := f"{node.module}.{each.name}") in MODULES else node.module


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imports(path)) & set(MODULES) for name, path in MODULES.items()}
    assert "advisor.base.errors" in graph["advisor.base.names"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the files
