"""A game whose Alerts and tiles come from a box that the players have not entered."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from advisor.gamekit.playing import Playout, play_game
from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.codes import Act, Deck, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.variants import colour_at
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.doubted import cards_shown
from advisor.search.agent import Agent, Choice
from advisor.search.budget import Clock

FACE_DOWN = ("yellow", "orange", "red", "koyashi-baru", "tiles")


def in_sight(box: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of an overlay that lie open on the table, or are asked for before they matter."""
    return {key: value for key, value in box.items() if key not in FACE_DOWN}


def play_untold(
    start: Position, box: Catalog, seed: int, seat: Callable[[Position], Agent], clock: Clock
) -> tuple[Position, Playout]:
    """``start`` was dealt from the players' own catalog, with its set-up open. The set-up goes by the fixed rule."""
    known = start.scenario
    table = UntoldTable(start, Scenario.lay_out(box, known.tunnels, known.roles, known.variants, known.target), seat)
    state = start.engine.pack(replace(start.snapshot, face_up_alerts=(None, None)))
    while table.position.engine.phase(state) not in (Phase.ACTION, Phase.OVER):
        card = table.deal(state, seed)
        state = table.step(state, table.legal(state)[0] if card is None else card)[0]
    played = play_game(table, state, seed, table, clock)
    return table.position.with_state(played.state), played


class UntoldTable:
    """Stands for both the engine and the agent in ``play_game``.

    ``position`` is what the players know. The Alerts and tiles come from ``box``, and reach it only as they are shown.
    """

    def __init__(self, position: Position, box: Scenario, seat: Callable[[Position], Agent]) -> None:
        self.position, self._box, self._seat = position, box, seat
        self._agent: Agent | None = None

    def actor(self, state: bytes) -> int:
        return self.position.engine.actor(state)

    def legal(self, state: bytes) -> list[int]:
        return self.position.engine.legal(state)

    def step(self, state: bytes, move: int) -> tuple[bytes, bool]:
        return self.position.engine.step(state, move)

    def deal(self, state: bytes, seed: int) -> int | None:
        packed = self.position.engine.deal(state, seed)
        if packed is None or (move := Move.unpack(packed)).act not in (Act.TILE, Act.ALERT, Act.SHOW_ALERT):
            return packed
        position = self.position.with_state(state)
        now, scenario = position.snapshot, position.scenario
        place = now.face_up_alerts.index(None) if move.act == Act.SHOW_ALERT else 0
        deck = Deck.TILES if move.act == Act.TILE else colour_at(now.alerts_left, place)
        cards = Counter({card.face: card.copies for card in self._box.cards if card.deck == deck})
        gone = Counter(
            {scenario.cards[card].face: n for card, n in cards_shown(now).items() if scenario.cards[card].deck == deck}
        )
        random = Random(f"{seed} {deck.name} {now.alert_pass} {gone.total()}")
        scenario, card = scenario.with_card(deck, random.choice([*(cards - gone or cards).elements()]))
        if scenario is not position.scenario:
            self.position, self._agent = Position(scenario, state), None
        return move._replace(what=card).pack()

    def choose(self, state: bytes, clock: Clock) -> Choice:
        position = self.position.with_state(state).with_doubt()
        if self._agent is None or position.scenario is not self.position.scenario:
            self.position, self._agent = position, self._seat(position)
        return self._agent.choose(state, clock)
