"""What a table can teach the catalog: the stand-ins to check before play, and the cards that play has shown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from advisor.cards.form import MAX_NAME
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.model.names import SYSTEM_NAMES
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.protocol.box import Value
from advisor.protocol.companion import Card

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
    return list(shown.elements())


def _in_sight(position: Position) -> Iterator[Card]:
    scenario, now = position.scenario, position.snapshot
    for index in (*Counter(now.seen).elements(), now.drawn, *now.face_up_alerts):
        if index is not None:
            card = scenario.cards[index]
            hard = card.deck == Deck.YELLOW and Variant.KOYASHI_BARU in scenario.variants
            text = card.face.text if card.deck == Deck.TILES else card.face.text_unless(())
            yield Card("koyashi-baru" if hard else card.deck.name.lower(), text)
    for relic in (scenario.relics[index] for index in sorted(now.relics)):
        if not relic.by_hand:
            yield Card("relics", f"{re.sub('[=;]', ',', relic.name)[:MAX_NAME]} = {relic.value.text}")
