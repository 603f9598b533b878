"""The settings that leave room to improve, where Normal and Insane have little. Their mean win rate is one figure."""

from collections.abc import Mapping
from typing import Any

HARD_SET: Mapping[str, Mapping[str, Any]] = {  # arguments for `Game.new`
    "Insane, six spokes": {"difficulty": "insane", "layout": "six-spokes"},
    "Insane, crew of 2": {"difficulty": "insane", "crew": 2},
    "Advanced Quick Game": {"variants": ("advanced-quick-game",)},
    "Insane, Get To The Shuttle": {"difficulty": "insane", "variants": ("get-to-the-shuttle",)},
    "Quick Game": {"variants": ("quick-game",)},
}
