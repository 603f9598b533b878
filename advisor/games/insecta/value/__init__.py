"""The learned value."""

from pathlib import Path

from advisor.ext.insecta.engine import FEATURE_COUNT
from advisor.network.files import WeightsFiles

WEIGHTS = WeightsFiles("insecta", Path(__file__).with_name("value.weights"), FEATURE_COUNT, generation=2)
