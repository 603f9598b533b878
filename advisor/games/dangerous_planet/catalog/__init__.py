"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from advisor.cards.file import CatalogLoader
from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.catalog.cards import FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.merged import Catalog, build_catalog
from advisor.protocol.box import Source, Value

__all__ = ["Catalog", "FaceCard", "RelicCard", "RoleCard", "Source", "ToolCard", "Value", "load_catalog"]


load_catalog = CatalogLoader(GAME, Catalog, build_catalog)
