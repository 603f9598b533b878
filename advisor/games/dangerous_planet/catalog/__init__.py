"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from collections.abc import Mapping
from functools import cache

from advisor.cards.box import Overlay, Source, Value
from advisor.cards.file import catalog_option, read_catalog
from advisor.games.dangerous_planet.catalog.cards import FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.layers import GAME, Layer, read_overlay
from advisor.games.dangerous_planet.catalog.merged import Catalog
from advisor.protocol import CatalogChoice

__all__ = ["Catalog", "FaceCard", "RelicCard", "RoleCard", "Source", "ToolCard", "Value", "load_catalog"]


def load_catalog(choice: CatalogChoice | Overlay | Catalog = None) -> Catalog:
    """The chosen catalog; a mapping is an overlay in memory. Raises ``InputError`` with all of its faults."""
    if isinstance(choice, Catalog):
        return choice
    if isinstance(choice, Mapping):
        return Catalog(read_overlay(choice))
    options = catalog_option(choice)
    return read_catalog(GAME, choice, lambda found: Catalog(read_overlay(found), options) if found else _reference())


@cache
def _reference() -> Catalog:
    return Catalog(Layer())
