"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from advisor.cards.box import CatalogLoader
from advisor.cards.values import Source, Value
from advisor.games.dangerous_planet.catalog.box import SCHEMA
from advisor.games.dangerous_planet.catalog.cards import FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.merged import Catalog

__all__ = ["Catalog", "FaceCard", "RelicCard", "RoleCard", "Source", "ToolCard", "Value", "load_catalog"]


load_catalog = CatalogLoader(SCHEMA, Catalog)
