"""Asking the owner about their box: the check before play, and the cards that a game has shown."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import first_word, fold
from advisor.cards.edits import with_cards
from advisor.cards.file import game_option
from advisor.cards.values import Card, Value
from advisor.terminal.game import TerminalGame
from advisor.terminal.keyboard import QUIT
from advisor.text.layout import columns
from advisor.text.sentences import count

_CHECK_HELP = 'Correct one by its number, as in "1 3". "yes" confirms all, and Enter skips.'
_LEARN_HELP = "Compare each with the real card. If it says something else, or has a name, type the card as printed."


def check(terminal: TerminalGame) -> None:
    """Shows the stand-ins that decide what is legal, to be confirmed or corrected."""
    screen, values = terminal.screen, list(terminal.companion.to_check(terminal.position))
    if not values:
        return
    screen.show(screen.rule("These values are our guesses. Do they match your box?"))
    screen.show(
        columns(((f"{at:2}", each.label, Text(each.text, "cyan")) for at, each in enumerate(values, 1)), 2, None, None)
    )
    screen.say(_CHECK_HELP)
    while True:
        line = terminal.keyboard.read("Check> ")
        word, rest = first_word(line)
        if word in ("", "skip", "?", "no", "n"):
            screen.say('"check" brings this list back.', "dim")
            return
        if word in QUIT and not rest:
            raise EOFError
        try:
            if word in ("yes", "y"):
                if left := [_card(value, value.text) for value in terminal.companion.to_check(terminal.position)]:
                    terminal.say_notes(terminal.session.enter_cards(left, terminal.session.version))
                return
            if not (word.isdecimal() and len(word) < 4 and 1 <= int(word) <= len(values) and rest):
                raise InputError(_CHECK_HELP)
            value = values[int(word) - 1]
            terminal.say_notes(terminal.session.enter_cards([_card(value, rest)], terminal.session.version))
            screen.say(f"{value.label}: {rest}")
        except InputError as error:
            screen.refuse(error)


def _card(value: Value, text: str) -> Card:
    return Card(value.key, f"{value.name} = {text}" if value.name and "=" not in text else text)


def learn(terminal: TerminalGame, cards: Sequence[Card]) -> None:
    """Offers the cards to the owner's catalog one by one, and saves each at once. This game keeps its own catalog."""
    screen, owner = terminal.screen, terminal.session.owner
    screen.say(f"This game has shown {count(len(cards), 'card')} that your catalog lacks.")
    asking, added = terminal.keyboard.interactive, 0
    if asking:
        screen.say(_LEARN_HELP, "dim")
    try:
        for number, card in enumerate(cards, 1):
            _show(terminal, f"{number}. {card.key}:", card)
            while True:
                answer = terminal.keyboard.read("Add it? [Y/n/all/done] ") if asking else "y"
                asking = asking and fold(answer) != "all"
                if fold(answer) in ("done", "quit", "q"):
                    return
                if fold(answer) in ("n", "no", "skip"):
                    break
                own = card if fold(answer) in ("", "y", "yes", "all") else card._replace(text=answer)
                try:
                    owner.edit(partial(with_cards, cards=[own]))
                except InputError as error:
                    screen.refuse(error)
                    if asking:
                        continue
                else:
                    added += 1
                    if own is not card:
                        _show(terminal, "Added:", own)
                break
    finally:
        if added:
            undo = f"advisor cards undo{game_option(owner.game)}"
            screen.say(f"Added {count(added, 'card')} for the next game; `{undo}` takes them out.")


def _show(terminal: TerminalGame, label: str, card: Card) -> None:
    box = terminal.session.owner.reference
    terminal.screen.show(columns([(label, Text(card.text, "cyan"))], len(label), None))
    if words := box.reading(*card).words:
        terminal.screen.show(columns([("", Text(words, "dim"))], len(label), None))
