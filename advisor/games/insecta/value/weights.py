"""The network that engines are built with, and how it is trained."""

from pathlib import Path

from advisor.base.storage import data_folder
from advisor.ext.insecta.engine import FEATURE_COUNT
from advisor.network.files import Weights, chosen_weights
from advisor.network.recipe import Recipe, Stage

SHIPPED = Path(__file__).with_name("value.weights")
GENERATION = 1  # raise it with other inputs or better shipped weights, so that those tuned before are passed over

# Greedy play already looks at all that the next Path may show, and costs a fraction of a search. A game gives only some
# forty examples, all from one box, so the network overfits if it learns fast from few games.
TUNING = Recipe(
    (Stage(1200, 0, 4e-4, window=100, decay=0.85), Stage(2000, 0, 3e-4, window=300), Stage(0, 0, 8e-5)),
    widths=(128, 32),
    replay=80_000,
    reuse=6,
    calibration_games=340,
    efforts=(30,),
)
FROM_SCRATCH = TUNING._replace(stages=(Stage(50_000, 0, 1e-3), *TUNING.stages), replay=400_000, reuse=3)


def tuned_file() -> Path:
    return data_folder() / "weights" / f"insecta.{GENERATION}.weights"


def load_weights(tuned: bool) -> Weights:
    return chosen_weights(SHIPPED, tuned_file() if tuned else None, FEATURE_COUNT)
