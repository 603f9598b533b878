"""A pasted box at the terminal: the table of its readings, the owner's choices, and saving it."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from advisor.base.errors import Fault, InputError
from advisor.base.names import first_word
from advisor.base.printing import harmless
from advisor.base.storage import read_start
from advisor.base.toml_text import decode
from advisor.cards.file import catalog_option, game_option
from advisor.cards.proof import MAX_PASTE, Choice, Proof, Row
from advisor.games.owners_catalog import OwnersCatalog
from advisor.terminal.catalog import report
from advisor.text.console import console, print_json
from advisor.text.layout import columns

Say = Callable[[RenderableType], None]
Ask = Callable[[str, str], str]  # a prompt, and the line to start from
_KEYS = "A number opens that card. y saves, n saves nothing, t shows the table"


def pasted(file: str) -> str:
    if file == "-" and sys.stdin.isatty():
        print(f"Paste the text, then press Enter and Ctrl-{'Z' if sys.platform == 'win32' else 'D'}.", file=sys.stderr)
    data = sys.stdin.buffer.read(MAX_PASTE + 1) if file == "-" else read_start(Path(file), MAX_PASTE + 1)
    name = "standard input" if file == "-" else file
    if len(data) > MAX_PASTE:
        raise InputError(Fault(name, f"it is larger than the limit of {MAX_PASTE >> 10} KB"))
    return decode(data, name)


def run(owner: OwnersCatalog, proof: Proof, json: bool, agreed: bool | None) -> None:
    """The owner is asked if ``agreed`` is None."""
    asking = agreed is None and sys.stdin.isatty()
    screen = console(stderr=json)
    if asking or not json:
        screen.print(table(proof, proof.in_order, screen.width), *summary(proof), sep="\n")
    if asking:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        session: PromptSession[str] = PromptSession(output=create_output(sys.stderr))
        proof, agreed = converse(
            proof, screen.print, lambda prompt, line: session.prompt(prompt, default=harmless(line)), screen.width
        )
    before, after = owner.edit(proof.saved_in) if agreed else (proof.before, proof.after)
    if json:
        print_json(report.change_data(before, after) | _data(proof) | {"file": str(owner.path), "saved": bool(agreed)})
    if agreed is None:
        print("Nothing was saved, since there is no terminal to ask. --yes saves what was read.", file=sys.stderr)
    elif not agreed:
        print("Nothing was saved.", file=sys.stderr)
    elif before.own == after.own:
        screen.print("Nothing changed: your catalog already has every card that was read.")
    else:
        undo = f"advisor cards undo{game_option(owner.game)}{catalog_option(owner.choice)}"
        screen.print(f"Saved. {report.progress(after)}. `{undo}` takes it all back.")


def _data(proof: Proof) -> dict[str, Any]:
    read, unread = [row for row in proof.rows if row.is_read], [row for row in proof.rows if row.reason]
    return {
        "added": [report.added_data(proof.after, each, row.reading) for row in read for each in proof.values(row)],
        "unread": [{"topic": row.card.section, "text": row.card.source, "reason": row.reason} for row in unread],
    }


def table(proof: Proof, rows: Sequence[Row], width: int) -> RenderableType:
    cells: list[Sequence[str | Text]] = [[Text(each, "bold") for each in ("", "As printed", "Read as")]]
    for row in rows:
        copies = f" x{row.card.copies}" * ((row.card.copies or 1) > 1)
        card = Text.assemble(
            (f"{row.card.section or '?'}{copies} ", "dim"), (row.card.title, "bold"), f"\n{row.card.text}\n"
        )
        cells.append([f"{row.index + 1:3}", card, Text("\n").join(_reading(proof, row))])
    half = max(min(width, 120) // 2 - 4, 12)
    return columns(cells, 4, half, half)


def _reading(proof: Proof, row: Row) -> Iterator[Text]:
    if row.choice.out:
        yield Text("Left out.", "dim")
    elif row.reason:
        yield Text(f"{'Flavour, or a rule?' if row.stories else 'Not read:'} {row.reason}", "red")
    else:
        yield Text(f"{row.name}: " * bool(row.name and not row.card.title) + proof.words(row), "cyan")
        yield from (Text(f"Set aside as flavour: {each}", "yellow") for each in row.reading.set_aside)
        yield from (Text(each, "yellow") for each in row.assumed)


def summary(proof: Proof) -> Iterator[Text]:
    yield from (Text(note, "yellow") for note in proof.notes())
    states = Counter("left out" if row.choice.out else "read" if row.is_read else "not read" for row in proof.rows)
    yield Text(", ".join(f"{count} {state}" for state, count in states.most_common()) + ".", "bold")


def converse(proof: Proof, say: Say, ask: Ask, width: int = 80) -> tuple[Proof, bool]:
    """The proof with the owner's choices, and whether to save it."""
    seen, leaving = set[int](), False
    while True:
        waiting = [row for row in proof.in_order if row.reason and not row.choice.out and row.index not in seen]
        replacing = f", r {'keeps' if proof.anew else 'drops'} your earlier cards of these decks" * proof.has_earlier
        say(Text(f"{'Enter opens the next unread card. ' * bool(waiting)}{_KEYS}{replacing}.", "dim"))
        try:
            word, _ = first_word(ask("Save? ", ""))
            leaving = False
            if word in ("y", "yes", "n", "no", "q", "quit"):
                return proof, word.startswith("y")
            if word in ("r", "t"):
                proof = Proof(proof.before, proof.text, proof.choices, proof.anew != (word == "r"))
                say(table(proof, proof.in_order, width) if word == "t" else "")
            elif (word.isdecimal() and len(word) < 7 and 0 < int(word) <= len(proof.rows)) or (waiting and not word):
                for index in [int(word) - 1] if word else [row.index for row in waiting]:
                    while (choice := _choice(proof, proof.rows[index], say, ask, width)) is not None:
                        proof = proof.choosing(index, choice)
                        if choice.out or proof.rows[index].is_read:
                            say(table(proof, [proof.rows[index]], width))
                            break
                    seen.add(index)
        except InputError as error:
            say(Text(str(error), "red"))
        except (KeyboardInterrupt, EOFError):
            if leaving:
                return proof, False
            leaving = True
            say(Text("Nothing is saved yet. Ctrl-C again leaves, and drops your choices.", "red"))
        say(Text("\n").join(summary(proof)))


def _choice(proof: Proof, row: Row, say: Say, ask: Ask, width: int) -> Choice | None:
    """None if the card stays as it is."""
    section, choice = row.card.section, row.choice._replace(out=False)
    keys = {
        "m": "mend",
        "h": "by hand",
        "f": "only flavour",
        "d": "deck",
        "p": "as pasted",
        "o": "take it in" if row.choice.out else "leave out",
    }
    offered = {"m": section, "h": proof.by_hand(row), "f": row.stories, "p": choice.text}
    keys = {key: label for key, label in keys.items() if offered.get(key, True)}
    say(table(proof, [row], width))
    while (
        key := ask(", ".join(f"{key} {label}" for key, label in keys.items()) + ", Enter goes on> ", "").strip().lower()
    ) not in keys:
        if not key:
            return None
        say(Text(f"Card {row.index + 1} is still open.", "red"))
    if key == "m":
        return choice._replace(text=ask("", row.card.source), flavour=())
    if key == "p":
        return choice._replace(text=None, flavour=())
    if key == "h":
        name = "" if row.name else ask("Its name> ", "")
        return choice._replace(text=f"{name}{proof.by_hand(row)}", flavour=())
    if key == "d":
        return choice._replace(section=ask(f"{', '.join(proof.before.schema.parts)}> ", "").strip() or None)
    return (
        choice._replace(flavour=choice.flavour + row.stories) if key == "f" else choice._replace(out=not row.choice.out)
    )
