"""The ``tunnels.known`` table of a position file: face-down tiles that the players have looked at."""

from collections.abc import Mapping

from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.codes import MAX_GLIMPSES, Deck, Do
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.scenario.compiled import Scenario


def write_known_tiles(scenario: Scenario, snapshot: Snapshot) -> dict[str, str]:
    return {scenario.tunnels.tile_names[tile]: scenario.card_name(card) for tile, card in snapshot.known_tiles.items()}


def read_known_tiles(scenario: Scenario, snapshot: Snapshot, faces: Mapping[str, str], faults: Faults) -> Scenario:
    """Fills in the snapshot, whose agenda has been read. Returns the table with any tile that the catalog lacks."""
    turned = snapshot.revealed - {tile_of(op.arg) for op in snapshot.agenda if op.do == Do.TILE}
    for name, text in faces.items():
        with faults.at("tunnels.known"):
            scenario, card = scenario.with_card(Deck.TILES, scenario.tile_face(text))
            if (tile := scenario.tunnels.tile(name)) in turned:  # as when a correction has revealed it
                snapshot.seen[card] = snapshot.seen.get(card, 0) + 1
            else:
                snapshot.known_tiles[tile] = card
    if len(snapshot.known_tiles) + len(snapshot.known_alerts) > MAX_GLIMPSES:
        faults.add("tunnels.known", f"with alerts.known, it lists more than the limit of {MAX_GLIMPSES} cards")
    return scenario
