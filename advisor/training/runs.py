"""What a training run is to do, from the options of ``advisor train``."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.cards.file import REFERENCE, read_catalog
from advisor.ext.network.weights import OUTPUTS, check_shape
from advisor.games import get_game, training_of
from advisor.network.files import Shape, Weights, read_weights
from advisor.network.recipe import Recipe
from advisor.protocol import CatalogChoice

SHIPPED = "shipped"


@dataclass(frozen=True)
class Run:
    game: str
    catalog: Mapping[str, Any]  # an overlay
    shape: Shape
    recipe: Recipe
    start: Weights | None  # the recipe goes on from its games; None to start from nothing
    seed: int
    out: Path

    @property
    def checkpoint(self) -> Path:
        return self.out.with_name(f"{self.out.name}.checkpoint")

    @property
    def identity(self) -> dict[str, Any]:
        """What a checkpoint must share with the run that resumes it."""
        start = self.start and zlib.crc32(self.start.arrays)
        same = {"game": self.game, "seed": self.seed, "catalog": self.catalog}
        return same | {"starting point": start, "size of network": self.shape}


def plan_run(
    game: str, catalog: CatalogChoice, *, tune: bool, start: str | None, width: int | None, seed: int, out: Path | None
) -> Run:
    rules, training, catalog = get_game(game), training_of(game), catalog or (None if tune else REFERENCE)
    features = rules.new(seed=0, catalog=catalog).engine.feature_count
    overlay, recipe = read_catalog(rules.name, catalog, dict), training.tuning if tune else training.from_scratch
    if not (out or overlay):
        raise InputError("your catalog has no entries to tune to; enter some with `advisor cards`")
    weights = None
    if start or tune:
        weights = read_weights(training.weights.shipped if start in (None, SHIPPED) else Path(start), features)
        weights = replace(weights, games=0) if tune else weights
    out = out or training.weights.tuned
    if out.exists():
        try:
            read_weights(out, features)
        except InputError:
            raise InputError(Fault(str(out), "exists and is not a weights file; name another")) from None
    return Run(rules.name, overlay, _shape(features, recipe, width, weights), recipe, weights, seed, out)


def _shape(features: int, recipe: Recipe, width: int | None, start: Weights | None) -> Shape:
    """A network can grow from the one that it starts from, and cannot shrink."""
    first, second = (start.shape.first, start.shape.second) if start else (0, 0)
    if width is not None and start and width < first:
        raise InputError(Fault("width", f"the weights to start from already have {first} units"))
    first, second = max(first, recipe.widths[0]) if width is None else width, max(second, recipe.widths[1])
    shape = Shape(features, first, second, OUTPUTS, recipe.policy)
    try:
        check_shape(shape)
    except (ValueError, OverflowError) as error:
        raise InputError(Fault("width", str(error))) from None
    return shape
