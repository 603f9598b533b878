"""The value network that engines are built with."""

import os
from pathlib import Path

from advisor.base.storage import data_folder
from advisor.ext.dangerous_planet.engine import FEATURE_COUNT
from advisor.ext.network.weights import Network
from advisor.network.files import read_network
from advisor.protocol import Calibration

SHIPPED = Path(__file__).with_name("value.weights")
FEATURES_VERSION = 1  # raise it with any change to the inputs, so that weights tuned on the old ones are left alone
# Of the shipped weights; docs/reference/figures.md says how it was measured.
CALIBRATION = Calibration(
    low_slope=0.97,
    high_slope=1.02,
    shift=-0.67,
    value_error=0.86,
    noise=0.34,
    progress_per_log_odds=0.03,
    early_shift=2.63,
    effort_slope=0.71,
)


def tuned_file() -> Path:
    return data_folder() / "weights" / f"dangerous-planet.{FEATURES_VERSION}.weights"


def load_network(tuned: bool) -> Network:
    """The file that ``ADVISOR_WEIGHTS`` names; else the owner's, if wanted and there; else the shipped one."""
    if named := os.environ.get("ADVISOR_WEIGHTS"):
        return read_network(Path(named), FEATURE_COUNT)
    return read_network(tuned_file() if tuned and tuned_file().exists() else SHIPPED, FEATURE_COUNT)
