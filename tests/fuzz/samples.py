"""What the fuzzers start from: the sample positions, random games, the reference catalogs and the docs' examples."""

import random
import re
from functools import cache
from pathlib import Path

import advisor
from advisor.games import GAMES, get_game
from advisor.games.owners_catalog import OwnersCatalog

ROOT = Path(__file__).parents[2]
DEALS = 8  # of each game, beside its samples


@cache
def reference(game):
    return OwnersCatalog(game, "reference").reference


def box_of(position):
    """Some of Dangerous Planet's samples are dealt from invented boxes."""
    return position.scenario.catalog.box if position.game == "dangerous-planet" else reference(position.game)


def docs(game):
    """A game's own page, or else every page that is no other game's."""
    pages = sorted((ROOT / "docs").rglob("*.md"))
    chosen = [page for page in pages if page.stem == game] or [page for page in pages if page.stem not in GAMES]
    return "\n".join(page.read_text(encoding="utf-8") for page in chosen)


def toml_examples(game):
    return re.findall(r"```toml\n(.*?)```", docs(game), re.DOTALL)


@cache
def phrases(game):
    """Whatever the docs quote, and whatever the catalog holds or offers."""
    box = reference(game)
    quoted = re.findall(r"`([^`\n]{1,80})`", docs(game))
    offered = [phrase for key in {value.key for value in box.listing} for phrase in box.completions(key)]
    return sorted({*quoted, *offered, *(value.line for value in box.listing)})


@cache
def words(game):
    return sorted({word for phrase in phrases(game) for word in re.findall(r"[\w+'-]+", phrase)})


def position_files(game):
    return [path.read_text(encoding="utf-8") for path in sorted((ROOT / "positions" / game).glob("*.toml"))]


def random_move(position, chooser):
    """Any legal move, or any card that can turn up; None at the end."""
    engine, state = position.engine, position.state
    moves = engine.legal(state) or [move for move, _ in engine.outcomes(state)]
    if moves and engine.actor(state) >= 0 and chooser.random() < 0.5:
        moves = engine.candidates(state)  # among all legal moves, the interesting ones are rare
    return chooser.choice(moves) if moves else None


def played_on(position, chooser, moves):
    for _ in range(moves):
        if (move := random_move(position, chooser)) is None:
            break
        position = position.with_state(position.engine.apply(position.state, move))
    return position.apply()  # makes a forced choice, as reading does


@cache
def positions(game):
    """The samples and some deals, each as it is and after some random play."""
    rules, chooser = get_game(game), random.Random(0)
    starts = [advisor.loads(text, catalog="reference") for text in position_files(game)]
    starts += [advisor.new(game, seed=seed, setup=seed % 2 == 0, catalog="reference") for seed in range(DEALS)]
    if rules.capabilities.roles:  # these have every variant and map
        starts += [rules.capabilities.training.table(seed, "reference") for seed in range(2 * DEALS)]
    lengths = (0, 12) if len(starts) > 30 else (0, 1, 3, 10, 25, 60)
    return [played_on(start, chooser, chooser.randint(n // 2, n)) for start in starts for n in lengths]
