"""Teaching the owner's catalog from the table: the check before play, single corrections, and the cards of a game."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.cards.edits import difference, with_cards
from advisor.cards.file import game_option
from advisor.companion import entries
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol.box import Value
from advisor.protocol.companion import Card
from advisor.terminal.screen import Screen
from advisor.terminal.session import Session
from advisor.text.layout import columns
from advisor.text.sentences import count

_CHECK_HELP = 'Correct one by its number, as in "1 3". "yes" confirms all, and Enter skips.'


def enter_cards(session: Session, cards: Sequence[Card], quietly: bool = False) -> None:
    """For this game from here on, and for the owner's later ones."""
    moment = entries.after_cards(session.history, session.history.now, cards)
    if quietly:
        session.history.enter([moment])
    else:
        session.enter([moment])
    session.advice = None
    add_to_catalog(session.owner, session.screen, cards)


def add_to_catalog(owner: OwnersCatalog, screen: Screen, cards: Sequence[Card]) -> None:
    if owner.path is None:
        screen.say("That holds for this game only, since it is played with the reference catalog.", "dim")
        return
    try:
        owner.edit(lambda box: with_cards(box, cards))
    except InputError as error:
        screen.say(f"That holds for this game, but your catalog was not changed: {error}", "yellow")
    else:
        screen.say("Kept in your catalog.", "dim")


def check(session: Session) -> None:
    """Shows the stand-ins that decide what is legal, to be confirmed or corrected."""
    screen, values = session.screen, list(session.companion.to_check(session.position))
    if not values:
        return
    screen.show(screen.rule("These values are our guesses. Do they match your box?"))
    screen.show(
        columns(((f"{at:2}", each.label, Text(each.text, "cyan")) for at, each in enumerate(values, 1)), 2, None, None)
    )
    screen.say(_CHECK_HELP)
    while True:
        line = session.keyboard.read("Check> ")
        word, rest = first_word(line)
        if word in ("", "skip", "?", "no", "n"):
            screen.say('"check" brings this list back.', "dim")
            return
        if word in ("quit", "q"):
            raise EOFError
        try:
            if word in ("yes", "y"):
                if left := [_card(value, value.text) for value in session.companion.to_check(session.position)]:
                    enter_cards(session, left, quietly=True)
                return
            if not (word.isdecimal() and len(word) < 4 and 1 <= int(word) <= len(values) and rest):
                raise InputError(_CHECK_HELP)
            value = values[int(word) - 1]
            enter_cards(session, [_card(value, rest)], quietly=True)
            screen.say(f"{value.label}: {rest}")
        except InputError as error:
            screen.refuse(error)


def _card(value: Value, text: str) -> Card:
    return Card(value.key, f"{value.name} = {text}" if value.name and "=" not in text else text)


def news(session: Session) -> list[Card]:
    """The cards that this game has shown, less those that the owner's catalog has or has no room for."""
    history = session.history
    if history.log.header.seed is not None or session.owner.path is None:
        return []  # a practice game's cards are not the owner's
    moments = history.timeline
    turn_ends = {moment.entry.turn: moment for moment in moments}.values()
    shown = session.companion.cards_shown([history.position_at(moment) for moment in turn_ends])
    if history.log.header.mode == "position":  # a file may be a sample, so only what was typed counts
        given = session.companion.cards_shown([history.position_at(moments[0])])
        shown = list((Counter(shown) - Counter(given)).elements())
    box = session.owner.read_to_edit()
    known = Counter[Card]()
    for value in box.listing:
        if value.source != "stand-in":
            known[Card(value.key, value.text)] += value.copies
    room = Counter(box.decks) - Counter(card.key for card in known.elements())
    new = []
    for card in shown:
        with suppress(InputError):
            same = Card(card.key, box.canonical(card.key, card.text.rpartition("=")[2]))
            known[same] -= 1
            if known[same] < 0 < room[card.key]:
                room[card.key] -= 1
                new.append(card)
    return new


def learn(session: Session, cards: Sequence[Card]) -> None:
    """Offers the cards to the owner's catalog. This game keeps the one that it began with."""
    before = session.owner.read_to_edit()
    added = difference(with_cards(before, cards).listing, before.listing)
    decks: dict[str, list[str]] = {}
    for value in added:
        if value.source == "mine":
            decks.setdefault(value.key, []).append(value.line + f" x{value.copies}" * (value.copies > 1))
    session.screen.say(f"This game has shown {count(len(cards), 'card')} that your catalog lacks:")
    session.screen.show(columns(((f"  {deck}", "; ".join(lines)) for deck, lines in decks.items()), None, None))
    if not session.keyboard.interactive or session.confirm(
        "Are they as in your box? Add them in place of stand-ins?", True
    ):
        session.owner.edit(lambda box: with_cards(box, cards))
        undo = f"advisor cards undo{game_option(session.owner.game)}"
        session.screen.say(f"Added. The next game plays with them; `{undo}` takes them out.")
