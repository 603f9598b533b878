"""Asking the owner about their box: the guesses before play, and the cards that a game has shown."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.edits import with_cards
from advisor.cards.file import game_option
from advisor.cards.values import Card
from advisor.companion import guesses
from advisor.companion.owners_cards import in_words
from advisor.terminal.game import TerminalGame
from advisor.terminal.keyboard import QUIT
from advisor.text.layout import columns
from advisor.text.sentences import count

_LEARN_HELP = "Compare each with the real card. If it says something else, or has a name, type the card as printed."


def check(terminal: TerminalGame, asking: bool = True) -> None:
    """Shows the guesses that this table leans on, to be confirmed, retyped or dropped."""
    screen, history = terminal.screen, terminal.history
    if not (rows := guesses.listed(history, terminal.position)):
        screen.say("Nothing that decides what is legal at this table is a guess.")
        return
    screen.show(screen.rule("Do our guesses match your box?"), _guesses(rows))
    screen.say(f"{guesses.HOW} Also: undo. Enter plays on." if asking else '"check" asks about them.', "dim")
    if not asking:
        return
    terminal.submit("check done")
    opened = history.version
    while (line := terminal.keyboard.read("Check> ")).casefold() not in ("", "skip", "?", "no", "n", "done"):
        if line.casefold() in QUIT:
            raise EOFError
        try:
            if fold(line) == "undo" and history.version is opened:
                raise InputError("there is no answer to undo")
            reply = terminal.submit(line if fold(line) == "undo" else f"check {line}")
        except InputError as error:
            screen.refuse(error)
            if line[0].isdecimal():
                screen.say("Mend the line, or clear it with Ctrl-C.", "dim")
                terminal.keyboard.offer(line, len(line))
            continue
        earlier, rows = rows, guesses.listed(history, terminal.position)
        if line.casefold() in ("y", "yes"):
            terminal.say_notes(reply)
            return
        screen.show(_guesses(rows, earlier) if rows != earlier else "It is so already.")
        terminal.say_notes(reply)
    screen.say('"check" brings this list back. A step that uses an open guess says so.', "dim")


def _guesses(rows: Sequence[guesses.Guess], shown: Sequence[guesses.Guess] = ()) -> RenderableType:
    lines, group = [], ""
    for number, row in (each for each in enumerate(rows, 1) if each not in enumerate(shown, 1)):
        state = f" [{row.state}]" * (row.state != "open")
        words = Text.assemble((f"{row.title}: " * bool(row.title), "bold"), row.words, (state, "green"))
        lines.append((Text(row.group * (row.group != group), "dim"), Text(f"{number:2}", "cyan"), words))
        group = row.group
    return columns(lines, max((len(row.group) for row in rows), default=1), 2, None)


def learn(terminal: TerminalGame, cards: Sequence[Card]) -> None:
    """Offers the cards to the owner's catalog one by one, and saves each at once. This game keeps its own catalog."""
    screen, owner = terminal.screen, terminal.session.owner
    screen.say(f"Your catalog has room for {count(len(cards), 'card')} of this game that it lacks, or has fewer of.")
    asking, added = terminal.keyboard.interactive, 0
    terminal.offered |= Counter(cards)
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
                    if own is card:
                        terminal.offered -= Counter([card])
                    else:
                        _show(terminal, "Added:", own)
                break
    finally:
        if added:
            undo = f"advisor cards undo{game_option(owner.game)}"
            screen.say(f"Added {count(added, 'card')} for the next game; `{undo}` takes them out.")


def _show(terminal: TerminalGame, label: str, card: Card) -> None:
    terminal.screen.show(columns([(label, Text(in_words(terminal.session.owner, card), "cyan"))], len(label), None))
