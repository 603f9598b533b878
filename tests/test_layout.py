"""What import-linter cannot say: no files import each other in a circle, and the former paths still lead somewhere."""

import ast
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import advisor
from advisor.former_paths import SUCCESSORS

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


def test_the_source_uses_no_former_path():
    former = {f"advisor.{name}" for name in SUCCESSORS}
    assert [name for name, path in MODULES.items() if former & set(imports(path))] == []


@pytest.mark.parametrize(
    "path",
    [
        "arena.agents:Choice",
        "arena.budget:Budget",
        "arena.playing:Played",
        "arena.tables:Table",
        "cards.box:correction",
        "cards.sheet:Form",
        "cli.options:SeedOption",
        "errors:InputError",
        "files:load_position",
        "keys:TopKeys",
        "kit.companion:StepCompanion",
        "kit.explanation:stand_in_commands",
        "kit.game:BaseGame",
        "kit.position:StepPosition",
        "layout:listing",
        "names:look_up",
        "odds:rivals",
        "protocol:Calibration",
        "search.advice:Plan",
        "table.protocol:get_companion",
    ],
)
def test_a_path_of_the_first_release_still_imports(path):
    module, name = path.split(":")
    assert name in vars(import_module(f"advisor.{module}"))


def test_every_former_module_imports_and_an_unknown_one_does_not():
    for name in SUCCESSORS:
        import_module(f"advisor.{name}")
    with pytest.raises(ModuleNotFoundError):
        import_module("advisor.kit.nothing")
