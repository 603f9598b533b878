"""The ``[alerts]`` table of a position file.

An effect alone does not say which colour its card is, so that follows from its place in the deck. Where it would
follow wrongly, the colour is written first: ``orange: bugs 3 nest D``.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.codes import FACE_UP_ALERTS, Deck, System
from advisor.games.dangerous_planet.file.schema import UNKNOWN_CARD, AlertKeys, ColourKeys
from advisor.games.dangerous_planet.model.snapshot import DRAWN, Snapshot
from advisor.games.dangerous_planet.model.variants import COLOURS, OPENING_ALERTS, bottom_of_deck, colour_at
from advisor.games.dangerous_planet.phrases.faces import Face
from advisor.games.dangerous_planet.scenario.compiled import Scenario

_COLOUR_NAMES = {colour: colour.name.lower() for colour in COLOURS}
_COLOURED = re.compile(r"\s*(yellow|orange|red)\s*:(.*)", re.IGNORECASE | re.DOTALL)


def write_alerts(scenario: Scenario, snapshot: Snapshot) -> dict[str, Any]:
    def text(card: int, understood: Deck, place: int | None = None) -> str:
        copy = (card, listed[card]) if place is None else snapshot.copy(card, place)
        colour, name = scenario.cards[card].deck, scenario.line(copy)
        return name if colour == understood and not _COLOURED.fullmatch(name) else f"{_COLOUR_NAMES[colour]}: {name}"

    left = tuple(snapshot.alerts_left)
    face_up = list(snapshot.face_up_alerts[: sum(left)])
    while System.SCANNERS in snapshot.offline and face_up[-1:] == [None]:
        face_up.pop()
    usual = left == bottom_of_deck(scenario.alert_counts, sum(left))
    keys: dict[str, Any] = {
        "left": sum(left) if usual else dict(zip(_COLOUR_NAMES.values(), left, strict=True)),
        "face_up": [
            UNKNOWN_CARD if card is None else text(card, colour_at(left, place), place)
            for place, card in enumerate(face_up)
        ],
    }
    if snapshot.drawn is not None:
        keys["drawn"] = text(snapshot.drawn, _last_colour(scenario, snapshot), DRAWN)
    if snapshot.known_alerts:
        known = snapshot.known_alerts.items()
        keys["known"] = {str(place + 1): text(card, colour_at(left, place), place) for place, card in known}
    if snapshot.alert_pass > 1:
        keys["pass"] = snapshot.alert_pass
    listed: Counter[int] = Counter()
    alerts = (card for card in Counter(snapshot.seen).elements() if scenario.cards[card].deck != Deck.TILES)
    for card in sorted(alerts, key=lambda card: (scenario.cards[card].deck, scenario.card_name(card))):
        keys.setdefault("seen", []).append(
            text(card, _seen_colour(scenario, snapshot, scenario.cards[card].face, listed))
        )
        listed[card] += 1
    return keys


def read_alerts(scenario: Scenario, snapshot: Snapshot, keys: AlertKeys, setup: bool, faults: Faults) -> Scenario:
    """Fills in the snapshot. Returns the table with any Alert that the catalog lacks."""

    def card_of(text: str, colour: Deck | None, place: int | None = None) -> int:
        nonlocal scenario
        is_name = any(fold(str(card.name)) == fold(text) for card in scenario.named_cards("alert"))
        coloured = None if is_name else _COLOURED.fullmatch(text)
        face = scenario.alert_face(text := coloured[2].strip() if coloured else text)
        if coloured:
            colour = Deck[coloured[1].upper()]
        elif colour is None:
            colour = _seen_colour(scenario, snapshot, face, snapshot.seen)
        scenario, card = scenario.with_card(colour, face)
        if place is None:
            scenario = scenario.with_name((card, snapshot.seen.get(card, 0)), text)
        else:
            on_table.append((card, place, text))
        return card

    on_table: list[tuple[int, int, str]] = []
    left = snapshot.alerts_left = _read_left(scenario, keys, setup, faults)
    snapshot.alert_pass = keys.pass_
    if keys.pass_ > scenario.alert_passes:
        faults.add(
            "alerts.pass", f"the most is {scenario.alert_passes}; only unending-bugs goes through the deck again"
        )
    if len(keys.face_up) > FACE_UP_ALERTS:
        faults.add("alerts.face_up", f"at most {FACE_UP_ALERTS} Alerts are face up, not {len(keys.face_up)}")
    face_up: list[int | None] = [None] * max(FACE_UP_ALERTS, len(keys.face_up))
    for place, text in enumerate(keys.face_up):
        with faults.at("alerts.face_up"):
            if text.strip() != UNKNOWN_CARD:
                face_up[place] = card_of(text, colour_at(left, place), place)
                if sum(left) <= place < FACE_UP_ALERTS and not faults.under("alerts.left"):
                    raise InputError(f"more Alerts are face up than the {sum(left)} that alerts.left counts")
    snapshot.face_up_alerts = tuple(face_up[:FACE_UP_ALERTS])
    for number, text in keys.known.items():
        with faults.at("alerts.known"):
            if number not in map(str, range(FACE_UP_ALERTS + 1, sum(left) + 1)):
                raise InputError(f'"{number}" is not the place of an Alert under the face-up ones; the first is 3')
            snapshot.known_alerts[int(number) - 1] = card_of(text, colour_at(left, int(number) - 1), int(number) - 1)
    if keys.drawn is not None:
        with faults.at("alerts.drawn"):
            snapshot.drawn = card_of(keys.drawn, _last_colour(scenario, snapshot), DRAWN)
    for text in keys.seen:
        with faults.at("alerts.seen"):
            if text.strip() != UNKNOWN_CARD:
                card = card_of(text, None)
                snapshot.seen[card] = snapshot.seen.get(card, 0) + 1
    for card, place, text in on_table:
        scenario = scenario.with_name(snapshot.copy(card, place), text)
    return scenario


def _read_left(scenario: Scenario, keys: AlertKeys, setup: bool, faults: Faults) -> tuple[int, ...]:
    deck = scenario.alert_counts
    if isinstance(keys.left, Mapping):
        colours = faults.check(ColourKeys, keys.left, "alerts.left")
        left = colours.yellow, colours.orange, colours.red
        for colour, name in _COLOUR_NAMES.items():
            if left[colour] > deck[colour]:
                faults.add(f"alerts.left.{name}", f"{left[colour]} is too high; the most is {deck[colour]}")
        return left
    if keys.left is None:
        return bottom_of_deck(deck, sum(deck) - (0 if setup else OPENING_ALERTS))
    count = faults.count(keys.left, "alerts.left")
    if count > sum(deck):
        faults.add("alerts.left", f"{count} is too high; this game's whole deck is {sum(deck)}")
    return bottom_of_deck(deck, count)


def _last_colour(scenario: Scenario, snapshot: Snapshot) -> Deck:
    """The colour of the Alert that was drawn last."""
    return colour_at(bottom_of_deck(scenario.alert_counts, sum(snapshot.alerts_left) + 1), 0)


def _seen_colour(scenario: Scenario, snapshot: Snapshot, face: Face, listed: Mapping[int, int]) -> Deck:
    """The first colour so far that has a copy of this card to spare; failing that, the latest."""
    latest = _last_colour(scenario, snapshot)
    for index, card in enumerate(scenario.cards):
        if card.face == face and card.deck <= latest and scenario.alert_counts[card.deck]:
            elsewhere = (*snapshot.face_up_alerts, *snapshot.known_alerts.values(), snapshot.drawn).count(index)
            if listed.get(index, 0) + elsewhere < card.copies:
                return card.deck
    return latest
