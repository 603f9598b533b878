"""``advisor cards``: list, correct, check and share the owner's catalog."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.cli.application import application, examples
from advisor.cli.console import console, print_file, print_json, print_rich
from advisor.cli.options import CatalogOption, GameOption, JsonOption
from advisor.errors import Fault, InputError
from advisor.games import DEFAULT_GAME

if TYPE_CHECKING:
    from advisor.cards.box import Box
    from advisor.cards.owner import OwnersCatalog

app = application("List, correct, check and share the cards of your copy. With no command, list them all.")

FREE_TEXT = {"ignore_unknown_options": True}  # so that the -1 of "move -1" is text
What = Annotated[list[str], typer.Argument(metavar="WHAT", help="A topic, a key or its start, or a deck and a card.")]


def _open(context: typer.Context, game: str, catalog: str | None, json: bool) -> tuple[OwnersCatalog, bool]:
    """The options may come before the command too."""
    from advisor.cards.owner import OwnersCatalog

    earlier = context.parent.params if context.parent else {}
    game = earlier.get("game", game) if game == DEFAULT_GAME else game
    owner = OwnersCatalog(game, earlier.get("catalog") if catalog is None else catalog)
    return owner, json or earlier.get("json", False)


def _text(words: list[str] | None) -> str:
    for word in words or ():
        if word.startswith("--"):
            raise InputError(f"no such option: {word}")
    return " ".join(words or ())


def _print_change(owner: OwnersCatalog, json: bool, before: Box, after: Box, **more: Any) -> None:
    from advisor.cards import report

    if json:
        print_json(report.change_data(before, after) | {"file": str(owner.path)} | more)
    else:
        print_rich(report.change(before, after) + f"\n{report.progress(after)}.")


@app.callback(
    invoke_without_command=True,
    no_args_is_help=False,
    epilog=examples("advisor cards walk yellow", "advisor cards set move 3", "advisor cards list admiral"),
)
def cards(
    context: typer.Context, game: GameOption = DEFAULT_GAME, catalog: CatalogOption = None, json: JsonOption = False
) -> None:
    if context.invoked_subcommand is None:
        list_values(context, None, game, catalog, json)


@app.command("list", context_settings=FREE_TEXT, epilog=examples("advisor cards list red", "advisor cards list spy"))
def list_values(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WHAT]", help="A topic, or a key or its start.")] = None,
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """List cards and numbers, each with its source."""
    from advisor.cards import report
    from advisor.cards.selection import select

    owner, json = _open(context, game, catalog, json)
    box = owner.read()
    values = select(box, _text(words))
    if json:
        file = owner.path and str(owner.path)
        print_json({"values": list(map(report.value_data, values))} | report.progress_data(box) | {"file": file})
        return
    print_rich(*report.listing(box, values))
    print(f"\n{report.progress(box)}, by the rulebook or by you.")
    print("A stand-in is our guess, not the real card. To correct one: advisor cards --help")
    if owner.path:
        print(f"Your entries go in {owner.path}")


@app.command(
    "set",
    context_settings=FREE_TEXT,
    epilog=examples(
        "advisor cards set move 3",
        'advisor cards set admiral.ability "once a turn: draw 1"',
        'advisor cards set orange "Ambush = bugs 4 nest C, override 4"',
    ),
)
def set_value(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="KEY TEXT", help="A key and its value, or a deck and a card.")],
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Set a value, or enter a card. A card displaces the most similar stand-in."""
    from advisor.cards.edits import enter
    from advisor.cards.selection import split_key

    owner, json = _open(context, game, catalog, json)
    key, text = split_key(owner.reference, _text(words))
    if not text:
        raise InputError(Fault(key, f"its value is missing; `advisor cards list {key}` shows the present one"))
    _print_change(owner, json, *owner.edit(lambda box: enter(box, key, text)))


@app.command(
    context_settings=FREE_TEXT, epilog=examples("advisor cards confirm move", "advisor cards confirm tools probe")
)
def confirm(
    context: typer.Context,
    words: What,
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Say that stand-ins match your copy."""
    from advisor.cards import edits
    from advisor.cards.selection import select

    owner, json = _open(context, game, catalog, json)
    _print_change(owner, json, *owner.edit(lambda box: edits.confirm(box, select(box, _needed(words)))))


@app.command(
    context_settings=FREE_TEXT, epilog=examples("advisor cards reset move", "advisor cards reset orange Ambush")
)
def reset(
    context: typer.Context,
    words: What,
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Take out what you entered, and go back to the shipped values."""
    from advisor.cards import edits
    from advisor.cards.selection import select

    owner, json = _open(context, game, catalog, json)
    _print_change(owner, json, *owner.edit(lambda box: edits.reset(box, select(box, _needed(words)))))


def _needed(words: list[str]) -> str:
    if not any(map(str.isalnum, "".join(words))):
        raise InputError("name a topic, a key or a card; `advisor cards` lists them all")
    return _text(words)


@app.command(
    epilog=examples("advisor cards walk yellow", "advisor cards walk admiral", "advisor cards walk red < red.txt")
)
def walk(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="WHAT", help="A deck, a topic, or the start of some keys.")],
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Enter a deck card by card, or a topic value by value."""
    from advisor.cards import report
    from advisor.cards.selection import select
    from advisor.cards.walk import Walk
    from advisor.files import read_text

    owner, json = _open(context, game, catalog, json)
    before = owner.read_to_edit()
    questions = Walk.through(before, select(before, _needed(words)))
    if sys.stdin is None:
        raise InputError("standard input is closed, so there is nothing to read the answers from")
    if not sys.stdin.isatty():
        lines = read_text("-").splitlines()
        _print_change(owner, json, *owner.edit(lambda box: questions.answer_all(box, lines)))
        return

    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    from advisor.cards.prompt import converse

    session: PromptSession[str] = PromptSession(output=create_output(sys.stderr), reserve_space_for_menu=6)
    after = converse(owner, before, questions, console(stderr=True).print, session)
    if json:
        _print_change(owner, json, before, after)
    else:
        print(f"{report.progress(after, questions.questions[0].topic)}. {report.progress(after)}.")


@app.command(epilog=examples("advisor cards check", "advisor cards check --catalog theirs.toml"))
def check(
    context: typer.Context, game: GameOption = DEFAULT_GAME, catalog: CatalogOption = None, json: JsonOption = False
) -> None:
    """Check the catalog, and its totals against the box."""
    from advisor.cards import report

    owner, json = _open(context, game, catalog, json)
    box = owner.read()
    wrong = [total for total in box.totals() if total.found != total.expected]
    if json:
        totals = [{"label": total.label, "expected": total.expected, "found": total.found} for total in box.totals()]
        print_json({"ok": not wrong, "totals": totals} | report.progress_data(box))
    else:
        print_rich(report.totals(box), "\n".join([*report.unfinished(box), f"{report.progress(box)}."]))
    if wrong:
        raise InputError(Fault("", report.mismatch(total)) for total in wrong)


@app.command(epilog=examples("advisor cards export my-box.toml"))
def export(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="A new file. [default: standard output]")] = "-",
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Write your entries, without your comments, for another owner."""
    from advisor.cards.document import blank, rewrite
    from advisor.storage import write_atomically

    owner, json = _open(context, game, catalog, json)
    box = owner.read()
    text = rewrite(blank(owner.game), owner.reference, box)
    if file != "-":
        if Path(file).exists():
            raise InputError(Fault(file, "it exists already; choose another name, or delete it first"))
        write_atomically(Path(file), text)
    if json:
        print_json(box.overlay())
    elif file == "-":
        print_file(text)
    else:
        print(f"Wrote {file}")


@app.command("import", epilog=examples("advisor cards import their-box.toml"))
def import_catalog(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A catalog, or - for standard input.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop your own entries.")] = False,
    game: GameOption = DEFAULT_GAME,
    catalog: CatalogOption = None,
    json: JsonOption = False,
) -> None:
    """Add another owner's entries to yours. Where they differ, yours stay."""
    from advisor.cards.edits import merge

    owner, json = _open(context, game, catalog, json)
    theirs, text = owner.read_other(file)
    if replace:
        before = _readable(owner)
        owner.replace(text)
        _print_change(owner, json, before, theirs, kept=[])
        return
    own = owner.read_to_edit()
    try:
        merged, kept = merge(own, theirs)
    except InputError as error:
        raise InputError([*error.faults, Fault(file, "it does not fit with yours; --replace takes it whole")]) from None
    _print_change(owner, json, *owner.edit(lambda _: merged), kept=kept)
    if kept and not json:
        print(f"Yours differ, and were kept: {', '.join(kept)}")


@app.command(epilog=examples("advisor cards undo"))
def undo(
    context: typer.Context, game: GameOption = DEFAULT_GAME, catalog: CatalogOption = None, json: JsonOption = False
) -> None:
    """Take back the last command's edit. A second undo restores it."""
    owner, json = _open(context, game, catalog, json)
    before = _readable(owner)
    owner.undo()
    _print_change(owner, json, before, owner.read())


def _readable(owner: OwnersCatalog) -> Box:
    """For the commands that are the way back from a broken file."""
    with suppress(InputError):
        return owner.read()
    return owner.reference
