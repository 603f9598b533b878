"""The catalog inside a saved game, which neither the owner's later edits nor a new release can change."""

from typing import Any

from advisor.cards.box import Box
from advisor.cards.edits import entries
from advisor.cards.file import nested
from advisor.companion.records import KeptCatalog


def keep(box: Box) -> KeptCatalog:
    return KeptCatalog(own=box.overlay(), values=_values(box))


def restore(kept: KeptCatalog, reference: Box) -> Box:
    """Where the shipped values have changed since, the kept ones are laid over them."""
    box = reference.with_overlay(kept.own)
    now = _values(box)
    changed = {key: value for key, value in kept.values.items() if now.get(key) != value}
    return box.with_overlay(nested(entries(box) | changed)) if changed else box


def _values(box: Box) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for value in box.listing:
        if value.key in box.decks:
            values[value.key] = sorted([*values.get(value.key, ()), *[value.line] * value.copies])
        else:
            values[value.key] = value.text
    return values
