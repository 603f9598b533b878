"""Asking the owner about their box: the check before play, and the cards that a game has shown."""

from collections.abc import Sequence

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.cards.edits import difference, with_cards
from advisor.cards.file import game_option
from advisor.protocol.box import Value
from advisor.protocol.companion import Card
from advisor.terminal.sitting import Sitting
from advisor.text.layout import columns
from advisor.text.sentences import count

_CHECK_HELP = 'Correct one by its number, as in "1 3". "yes" confirms all, and Enter skips.'


def check(sitting: Sitting) -> None:
    """Shows the stand-ins that decide what is legal, to be confirmed or corrected."""
    screen, values = sitting.screen, list(sitting.companion.to_check(sitting.position))
    if not values:
        return
    screen.show(screen.rule("These values are our guesses. Do they match your box?"))
    screen.show(
        columns(((f"{at:2}", each.label, Text(each.text, "cyan")) for at, each in enumerate(values, 1)), 2, None, None)
    )
    screen.say(_CHECK_HELP)
    while True:
        line = sitting.keyboard.read("Check> ")
        word, rest = first_word(line)
        if word in ("", "skip", "?", "no", "n"):
            screen.say('"check" brings this list back.', "dim")
            return
        if word in ("quit", "q"):
            raise EOFError
        try:
            if word in ("yes", "y"):
                if left := [_card(value, value.text) for value in sitting.companion.to_check(sitting.position)]:
                    sitting.say_notes(sitting.session.enter_cards(left, sitting.session.version))
                return
            if not (word.isdecimal() and len(word) < 4 and 1 <= int(word) <= len(values) and rest):
                raise InputError(_CHECK_HELP)
            value = values[int(word) - 1]
            sitting.say_notes(sitting.session.enter_cards([_card(value, rest)], sitting.session.version))
            screen.say(f"{value.label}: {rest}")
        except InputError as error:
            screen.refuse(error)


def _card(value: Value, text: str) -> Card:
    return Card(value.key, f"{value.name} = {text}" if value.name and "=" not in text else text)


def learn(sitting: Sitting, cards: Sequence[Card]) -> None:
    """Offers the cards to the owner's catalog. This game keeps the one that it began with."""
    before = sitting.session.owner.read_to_edit()
    added = difference(with_cards(before, cards).listing, before.listing)
    decks: dict[str, list[str]] = {}
    for value in added:
        if value.source == "mine":
            decks.setdefault(value.key, []).append(value.line + f" x{value.copies}" * (value.copies > 1))
    sitting.screen.say(f"This game has shown {count(len(cards), 'card')} that your catalog lacks:")
    sitting.screen.show(columns(((f"  {deck}", "; ".join(lines)) for deck, lines in decks.items()), None, None))
    if not sitting.keyboard.interactive or sitting.confirm(
        "Are they as in your box? Add them in place of stand-ins?", True
    ):
        sitting.session.owner.edit(lambda box: with_cards(box, cards))
        undo = f"advisor cards undo{game_option(sitting.session.owner.game)}"
        sitting.screen.say(f"Added. The next game plays with them; `{undo}` takes them out.")
