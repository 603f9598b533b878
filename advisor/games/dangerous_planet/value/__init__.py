"""The learned value."""

from pathlib import Path

from advisor.ext.dangerous_planet.engine import FEATURE_COUNT
from advisor.network.files import WeightsFiles

WEIGHTS = WeightsFiles("dangerous-planet", Path(__file__).with_name("value.weights"), FEATURE_COUNT, generation=5)
