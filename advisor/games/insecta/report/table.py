"""The table in words, and what is coming."""

from collections.abc import Iterator

from advisor.games.insecta.codes import KILLS_TO_WIN, NONE, Deck, Outcome, Terrain
from advisor.games.insecta.file.writing import backpack
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.position import Position
from advisor.games.insecta.steps.notes import hopeless
from advisor.text.sentences import count


def heading(position: Position) -> str:
    now = position.now
    if position.ending:
        return f"The game is {position.result}: {position.ending}. Gear scores {count(position.points, 'point')}."
    return f"Day {now.day} of {position.catalog.number('limit.days')}, {player(position, now.turn)} to play"


def player(position: Position, seat: int) -> str:
    characters = position.catalog.names(position.now.own[seat] & position.catalog.decks[Deck.CHARACTERS])
    return "".join(characters) or f"player {seat + 1}"


def supplies(position: Position) -> str:
    now = position.now
    return f"{now.pack[Terrain.WATER]} water, {now.meat} meat; Backpack: {', '.join(backpack(now)) or 'empty'}"


def goal(position: Position) -> str:
    now = position.now
    boat = f"the boat lacks {', '.join(NAMES[good] for good in now.lacking)}" if now.lacking else "Insecticide made"
    return f"{now.killed} of {KILLS_TO_WIN} killed; {boat}"


def rows(position: Position) -> Iterator[tuple[str, str]]:
    now, catalog = position.now, position.catalog

    def cards(mask: int) -> str:
        return ", ".join(
            catalog.cards[each].name + " (exhausted)" * (now.exhausted >> each & 1) for each in paths(mask)
        )

    yield "Goal", goal(position)
    yield "Supplies", supplies(position)
    blocking = "blocks the boat" + (f"; the guess is {NAMES[now.guess]}" if now.guess != NONE else "")
    yield "Ranidae", ("distracted until night" if now.distracted else blocking) * bool(now.lacking)
    yield "Insects", ", ".join(map(name, paths(now.insects)))
    first, *later = ("?" if card == NONE else catalog.cards[card].name for card in now.challenges[now.slot :])
    yield "Challenges", ", ".join([f"{first} ({count(now.tokens, 'token')})", *later])
    yield "In play", ", ".join(filter(None, [cards(now.held), "a Fire" * now.fire, "a Shelter" * now.sheltered]))
    yield "Crew", "; ".join(filter(None, map(cards, now.own)))
    yield "Next", position.waiting_for * (position.pending not in ("action", "none"))


def threats(position: Position) -> Iterator[tuple[str, str]]:
    now, catalog = position.now, position.catalog
    if position.ending:
        yield from [("loss", hopeless(position))] if now.outcome == Outcome.IMPOSSIBLE else []
        return
    for card in (catalog.cards[each] for each in now.challenges if each != NONE):
        yield "challenge", f"{card.name} ({card.source}): {card.words}."
    for card in (catalog.cards[each] for each in paths(now.held & catalog.decks[Deck.THREATS])):
        yield "threat", f"{card.name} ({card.source}): {card.words}."
    if now.day == catalog.number("limit.days"):
        yield "night", "This is the last day: the game is lost when its Challenges are over."
    else:
        meal, food = position.referee.amounts(position.state)[0], now.pack[Terrain.FOOD]
        yield (
            "night",
            f"Tonight the crew eats {meal} food, and has {food or 'none'}{': it would starve' * (food < meal)}.",
        )
    yield from (("warning", f"Note: {note}") for note in position.notes)
