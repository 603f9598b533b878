"""The import paths of version 0.1, which programs and games written against it still use.

Each is a module with the public names of its successors. It is looked for only after the real files, and so costs a
start nothing.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

SUCCESSORS = {
    "arena.budget": "protocol.clock",
    "arena.playing": "gamekit.playing protocol.agents",
    "cards.box": "protocol.box cards.keys",
    "cards.owner": "games.owners_catalog",
    "cli.console": "text.console",
    "errors": "base.errors",
    "files": "base.toml_text games.loading",
    "keys": "gamekit.keys",
    "kit": "",
    **{f"kit.{name}": f"gamekit.{name}" for name in ("companion", "explanation", "game", "position", "steps")},
    "layout": "text.layout text.sentences",
    "names": "base.names",
    "odds": "text.odds text.plans",
    "search.advice": "protocol.advice",
    "seeds": "base.seeds",
    "storage": "base.storage",
    "table": "",
    "table.history": "companion.history",
    "table.kept_catalog": "companion.kept_catalog",
    "table.protocol": "protocol.companion games",
}
RENAMED = {"arena.budget": {"Budget": "Allowance"}}


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, former = name.partition(".")
        if package != __package__ or former not in SUCCESSORS:
            return None
        return ModuleSpec(name, self, is_package=not SUCCESSORS[former])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names, former = vars(module), module.__name__.partition(".")[2]
        for successor in SUCCESSORS[former].split():
            found = vars(import_module(f"{__package__}.{successor}"))
            names |= {name: value for name, value in found.items() if not name.startswith("_")}
        names |= {old: names[new] for old, new in RENAMED.get(former, {}).items()}


def install() -> None:
    sys.meta_path.append(_Finder())
