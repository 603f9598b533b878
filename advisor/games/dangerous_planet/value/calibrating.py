"""The games on which the odds are fitted."""

from random import Random
from typing import Any

from advisor.gamekit.capabilities import Seat
from advisor.gamekit.game import Game
from advisor.gamekit.playing import play_position
from advisor.games.dangerous_planet.boxes.untold import play_untold
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import HARD_SET
from advisor.games.dangerous_planet.value.invented import invent_box
from advisor.search.budget import Clock

KINDS = {"hard set": 3, "short": 3, "usual": 1.5, "told": 2.5, "untold": 3}
DIFFICULTIES = {"normal": 5, "veteran": 1, "insane": 2}


def calibration_game(game: Game[Position], seed: int, choice: Any, seat: Seat, clock: Clock) -> tuple[str, Any]:
    random, catalog = Random(f"calibration {seed}"), load_catalog(choice)
    kind = random.choices([*KINDS], [*KINDS.values()])[0]
    options: Any = {"difficulty": random.choices([*DIFFICULTIES], [*DIFFICULTIES.values()])[0]}
    if kind == "hard set":
        options = random.choice([*HARD_SET.values()])
    elif kind == "short":  # they are quick to play, and have a term of their own
        options = {"variants": [random.choice((Variant.QUICK_GAME, Variant.ADVANCED_QUICK_GAME))]}
    elif kind == "usual":  # Normal is nearly always won, and says little about the odds
        options = {"difficulty": random.choice(("normal", "insane", "insane", "insane"))}
    box = load_catalog(invent_box(catalog, random)) if kind in ("told", "untold") else catalog
    if kind == "untold":
        start = game.new(seed=seed, catalog=catalog, setup=True, **options)
        return start.with_doubt().kind_of_box, play_untold(start, box, seed, seat, clock)[0]
    start = game.new(seed=seed, catalog=box, **options)
    return start.kind_of_box, play_position(start, seed, seat(start), clock)
