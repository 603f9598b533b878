"""What a table can teach the catalog: the stand-ins to check before play, and the cards that play has shown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from advisor.cards.schema import MAX_NAME, CardText
from advisor.cards.values import Card, Value
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.model.names import NEST_LETTERS, SYSTEM_NAMES
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND
from advisor.games.dangerous_planet.phrases.reading import UNSTATED
from advisor.games.dangerous_planet.position import Position

_RULES = ("move", "kills", "heal", "research", "computers.cost", "computers.draw", "repair.actions")
_RULES_OF_THE_BOARD = (*_RULES, *(f"repair.{name}" for name in SYSTEM_NAMES.values()), "track.swarm", "track.relics")


def to_check(position: Position) -> list[Value]:
    scenario = position.scenario
    keys = [*_RULES_OF_THE_BOARD, *([f"target.{scenario.difficulty}"] if scenario.difficulty else [])]
    tools = (scenario.tools[tool.kind].value for member in position.snapshot.crew for tool in member.tools)
    values = (*map(scenario.catalog.value, keys), *(role.value for role in scenario.roles), *tools)
    return [value for value in dict.fromkeys(values) if value.source == "stand-in"]


def cards_shown(positions: Sequence[Position]) -> list[Card]:
    """A rebuilt deck starts its count again, so each pass is counted at its end."""
    ends = [one for one, following in pairwise(positions) if one.snapshot.alert_pass < following.snapshot.alert_pass]
    shown: Counter[Card] = Counter()
    for position in (*ends, positions[-1]):
        shown |= Counter(_in_sight(position))
    own_paths = _own_paths(positions)
    return [Card(key, own_paths.get(text, text) if key == "tiles" else text) for key, text in shown.elements()]


def _in_sight(position: Position) -> Iterator[Card]:
    scenario, now = position.scenario, position.snapshot
    for index in (*Counter(now.seen).elements(), now.drawn, *now.face_up_alerts):
        if index is not None:
            card = scenario.cards[index]
            hard = card.deck == Deck.YELLOW and scenario.koyashi_baru
            text = card.face.text if card.deck == Deck.TILES else card.face.text_unless(UNSTATED)
            yield Card("koyashi-baru" if hard else card.deck.name.lower(), CardText(card.face.name, text).line)
    for relic in (scenario.relics[index] for index in sorted(now.relics)):
        if not relic.name.startswith(BY_HAND):
            yield Card("relics", f"{re.sub('[=;]', ',', relic.name)[:MAX_NAME]} = {relic.value.text}")


def _own_paths(positions: Sequence[Position]) -> dict[str, str]:
    """The printed text of each tile that was entered with the letter of the path that it lay on.

    Tiles are shuffled for every game, so such a tile says "this path", and the letter holds for one game alone.
    """
    texts, revealed, seen = {}, set[int](), Counter[str]()
    for position in positions:
        scenario, now = position.scenario, position.snapshot
        tiles = (card for card in Counter(now.seen).elements() if scenario.cards[card].deck == Deck.TILES)
        faces = Counter(map(scenario.card_name, tiles))
        for text in faces - seen:
            letters = set(re.findall(r"\b(?:path|nest) ([A-F])\b", text))
            path = scenario.tunnels.paths.get(NEST_LETTERS.index(letters.pop()), ()) if len(letters) == 1 else ()
            if (now.revealed - revealed).intersection(path):
                texts[text] = re.sub(r"\b(path|nest) [A-F]\b", r"this \1", text)
        revealed, seen = now.revealed, faces
    return texts
