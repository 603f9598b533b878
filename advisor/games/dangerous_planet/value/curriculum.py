"""The games that the network learns from, and the stages of its training.

Most games are hard, since an easy one is won whatever the network says. Real cards will differ from the stand-ins, so
many are played with invented boxes, and some with other crews, variants and tunnels as well.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, TypeVar

from advisor.gamekit.capabilities import Seat
from advisor.gamekit.game import Game
from advisor.gamekit.playing import play_position
from advisor.games.dangerous_planet.boxes.untold import in_sight, play_untold
from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.codes import MAX_CREW
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import HARD_SET
from advisor.games.dangerous_planet.value.invented import entered, invent_box
from advisor.network.recipe import Recipe, Stage
from advisor.search.budget import Clock

T = TypeVar("T")

_DEEP = Stage(0, 48, 0, 1000, 0.65, full_turns=0.1, full_simulations=300, exploring=0.05, forks=0.3, peers=0.25)
_DEEPER = _DEEP._replace(simulations=100, full_simulations=600, window=1500)
RECIPE = Recipe(
    stages=(
        # Greedy games are cheap and teach the basics, but win too seldom to teach much about winning.
        Stage(22_000, 0, 1e-3),
        Stage(8_000, 8, 1e-3),
        Stage(30_000, 32, 5e-4, window=500),
        Stage(29_000, 32, 2e-4, window=4000, decay=0.65),
        _DEEP._replace(games=78_000, rate=3e-4),
        _DEEPER._replace(games=23_000, rate=1.5e-4),
        _DEEPER._replace(games=33_000, rate=2e-4),
        # A game's states share its luck, and two passes over them are enough to learn that by heart.
        _DEEPER._replace(games=200_000, rate=2e-4, window=3000, peers=0.1, reuse=1),
        Stage(0, 0, 3e-5),
    ),
    widths=(512, 32),
    policy=True,
    games_a_table=5,
    replay=1_600_000,
    calibration_games=4000,
    efforts=(100, 100, 100, 100, 100, 300, 2000, 2000),
)
TUNING = RECIPE._replace(stages=(_DEEP._replace(games=10_000, rate=1e-4), Stage(0, 0, 5e-5)), replay=400_000)

# The middle three have four Roles on the default map. A short game gives a third of a long one's examples.
KINDS = {"hard set": 40, "short": 20, "usual": 2, "invented": 23, "any": 15}
INVENTED_BOXES = {"short": 0.3, "any": 0.7}
DIFFICULTIES = {"insane": 42, "veteran": 16, "normal": 34, "novice": 6, "9": 2}  # low targets give first wins
CREWS = {1: 1, 2: 3, 3: 3, 4: 4, 5: 2, 6: 1.5, MAX_CREW: 2}
VARIANTS = {
    Variant.KOYASHI_BARU: 0.12,
    Variant.UNENDING_BUGS: 0.06,
    Variant.GET_TO_THE_SHUTTLE: 0.1,
    Variant.ANY_ROLE: 0.2,
}
PACES = {None: 0.86, Variant.QUICK_GAME: 0.07, Variant.ADVANCED_QUICK_GAME: 0.07}

CALIBRATION_KINDS = {"hard set": 3, "short": 3, "usual": 1.5, "told": 2.5, "untold": 3}
CALIBRATION_DIFFICULTIES = {"normal": 3, "veteran": 1, "insane": 4}


def draw_options(seed: int, catalog: Catalog) -> dict[str, Any]:
    """Arguments for ``Game.new``."""
    random = Random(f"curriculum {seed}")
    options: dict[str, Any] = {"difficulty": _draw(DIFFICULTIES, random), "catalog": catalog, "setup": True}
    kind = _draw(KINDS, random)
    if kind == "hard set":
        return options | {"difficulty": None, **random.choice(list(HARD_SET.values()))}
    if kind == "usual":
        return options
    if kind == "invented":
        return options | {"catalog": load_catalog(invent_box(catalog, random))}
    box = invent_box(catalog, random) if random.random() < INVENTED_BOXES[kind] else entered(catalog)
    if kind == "short":
        return options | {"difficulty": None, "variants": [Variant.QUICK_GAME], "catalog": load_catalog(box)}
    catalog = load_catalog(box | {"layout.drawn": _tree(random)})
    crew, pace = _draw(CREWS, random), _draw(PACES, random)
    variants = {variant for variant, chance in VARIANTS.items() if random.random() < chance}
    if crew > len({role.colour for role in catalog.roles.values()}):
        variants.add(Variant.ANY_ROLE)
    return options | {
        "catalog": catalog,
        "crew": crew,
        "variants": sorted(variants | {pace} if pace else variants),
        "layout": random.choice(sorted(catalog.layouts)),
        "hull": random.randint(1, 3) if random.random() < 0.1 else None,
    }


def calibration_game(game: Game[Position], seed: int, choice: Any, seat: Seat, clock: Clock) -> tuple[str, Any]:
    """Plays one of the games on which the odds are fitted."""
    random, catalog = Random(f"calibration {seed}"), load_catalog(choice)
    kind = _draw(CALIBRATION_KINDS, random)
    options: Any = {"difficulty": _draw(CALIBRATION_DIFFICULTIES, random)}
    if kind == "hard set":
        options = random.choice([*HARD_SET.values()])
    elif kind == "short":  # they are quick to play, and have a term of their own
        options = {"variants": [random.choice((Variant.QUICK_GAME, Variant.ADVANCED_QUICK_GAME))]}
    elif kind == "usual":  # Normal is nearly always won, and says little about the odds
        options = {"difficulty": random.choice(("normal", "insane", "insane", "insane"))}
    overlay = invent_box(catalog, random)
    box = load_catalog(overlay) if kind in ("told", "untold") else catalog
    if kind == "untold":
        start = game.new(seed=seed, catalog=load_catalog(entered(catalog) | in_sight(overlay)), setup=True, **options)
        return start.with_doubt().kind_of_box, play_untold(start, box, seed, seat, clock)[0]
    start = game.new(seed=seed, catalog=box, **options)
    return start.kind_of_box, play_position(start, seed, seat(start), clock)


def _draw(weights: Mapping[T, float], random: Random) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def _tree(random: Random) -> str:
    """Any map of 27 tiles and six Nests."""
    lengths = [2] * len(NEST_LETTERS)
    for nest in random.choices(range(len(lengths)), (3, 2, 2, 2, 2, 2), k=27 - sum(lengths)):
        lengths[nest] += 1
    tunnels, forks = [], list[str]()
    for letter, length in zip(NEST_LETTERS, lengths, strict=True):
        if forks and (length < 4 or random.random() < 0.4):
            tunnels.append(f"{letter} {length} from {forks.pop(random.randrange(len(forks)))}")
        else:
            tunnels.append(f"{letter} {length}")
            forks += [f"{letter}{tile}" for tile in range(min(2, length - 1), length)]
    return ", ".join(tunnels)
