"""The network that engines are built with."""

from pathlib import Path

from advisor.base.storage import data_folder
from advisor.ext.dangerous_planet.engine import FEATURE_COUNT
from advisor.network.files import Weights, chosen_weights

SHIPPED = Path(__file__).with_name("value.weights")
GENERATION = 4  # raise it with better shipped weights, so that those tuned from the old ones are passed over


def tuned_file(generation: int = GENERATION) -> Path:
    return data_folder() / "weights" / f"dangerous-planet.{generation}.weights"


def load_weights(tuned: bool) -> Weights:
    return chosen_weights(SHIPPED, tuned_file() if tuned else None, FEATURE_COUNT)


def passed_over() -> Path | None:
    """Weights that the owner tuned with an earlier version, if there are no newer ones."""
    found = [file for file in map(tuned_file, range(1, GENERATION + 1)) if file.exists()]
    return found[-1] if found and found[-1] != tuned_file() else None
