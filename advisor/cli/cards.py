"""``advisor cards``: list, correct, check and share the owner's catalog."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.base.errors import Fault, InputError
from advisor.base.storage import FileKind
from advisor.base.toml_text import read_text
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.selection import select, split_key
from advisor.cards.values import Card
from advisor.cli import completion, options
from advisor.cli.application import application, examples
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import DEFAULT_GAME
from advisor.text.console import JsonOption, console, print_file, print_json, print_rich

app = application("List, correct, check and share the cards of your copy. With no command, list them all.")

FREE_TEXT = {"ignore_unknown_options": True}  # so that the -1 of "move -1" is text
TOPICS_AND_KEYS = completion.catalog_keys(topics=True)
What = Annotated[
    list[str],
    typer.Argument(
        metavar="WHAT", help="A topic, a key or its start, or a deck and a card.", autocompletion=TOPICS_AND_KEYS
    ),
]
Command = Callable[..., None]


def command(name: str, *lines: str, free_text: bool = False) -> Callable[[Command], Command]:
    """Adds a command with these examples. The options that all share become its first two arguments."""

    def register(function: Command) -> Command:
        def run(
            *,
            context: typer.Context,
            game: options.Game = DEFAULT_GAME,
            catalog: options.Catalog = None,
            json: JsonOption = False,
            **own: Any,
        ) -> None:
            function(*_open(context, game, catalog, json), **own)

        parameters = [*signature(function).parameters.values()][2:] + [*signature(run).parameters.values()][:-1]
        vars(run)["__signature__"] = Signature(parameters)  # Typer reads the options from this
        settings = FREE_TEXT if free_text else None
        app.command(name, help=function.__doc__, epilog=examples(*lines), context_settings=settings)(run)
        return function

    return register


def _open(context: typer.Context, game: str, catalog: str | None, json: bool) -> tuple[OwnersCatalog, bool]:
    """The options may come before the command too."""
    earlier = context.parent.params if context.parent else {}
    game = earlier.get("game", game) if game == DEFAULT_GAME else game
    owner = OwnersCatalog(game, earlier.get("catalog") if catalog is None else catalog)
    return owner, json or earlier.get("json", False)


def _text(words: list[str] | None) -> str:
    for word in words or ():
        if word.startswith("--"):
            raise InputError(f"no such option: {word}")
    return " ".join(words or ())


def _print_change(
    owner: OwnersCatalog, json: bool, before: Box, after: Box, typed: Sequence[Card] = (), **more: Any
) -> None:
    from advisor.terminal.catalog import report

    if json:
        print_json(report.change_data(before, after, typed) | {"file": str(owner.path)} | more)
    else:
        print_rich(report.change(before, after, typed) + f"\n{report.progress(after)}.")


@app.callback(
    invoke_without_command=True,
    no_args_is_help=False,
    epilog=examples("advisor cards walk yellow", "advisor cards set move 3", "advisor cards list admiral"),
)
def cards(
    context: typer.Context, game: options.Game = DEFAULT_GAME, catalog: options.Catalog = None, json: JsonOption = False
) -> None:
    if context.invoked_subcommand is None:
        list_values(*_open(context, game, catalog, json))


@command(
    "list", "advisor cards list red", "advisor cards list spy", "advisor cards list --game insecta", free_text=True
)
def list_values(
    owner: OwnersCatalog,
    json: bool,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHAT", help="A topic, or a key or its start.", autocompletion=TOPICS_AND_KEYS),
    ] = None,
) -> None:
    """List cards and numbers, each with its source."""
    from advisor.terminal.catalog import report

    box = owner.read()
    values = select(box, _text(words))
    if json:
        file = owner.path and str(owner.path)
        print_json({"values": list(map(report.value_data, values))} | report.progress_data(box) | {"file": file})
        return
    print_rich(*report.listing(box, values))
    print(f"\n{report.progress(box)}, by the rulebook or by you.")
    print("A stand-in is our guess, not the real card. To correct one: advisor cards --help")
    print(f"These are for --game {owner.game}.")
    if owner.path:
        print(f"Your entries go in {owner.path}")


@command(
    "set",
    "advisor cards set move 3",
    'advisor cards set admiral.ability "once a turn: draw 1"',
    'advisor cards set orange "Ambush: Add 4 Bugs to Nest C. Override: 4 Command."',
    "advisor cards set --game insecta rules.shore on",
    free_text=True,
)
def set_value(
    owner: OwnersCatalog,
    json: bool,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY TEXT",
            help="A key and its value, or a deck and a card.",
            autocompletion=completion.catalog_keys(topics=False),
        ),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it is read, and save nothing.")] = False,
) -> None:
    """Set a value, or enter a card. A card displaces the most similar stand-in."""

    key, text = split_key(owner.reference, _text(words))
    if not text:
        raise InputError(Fault(key, f"its value is missing; `advisor cards list {key}` shows the present one"))
    if dry_run:
        _print_change(owner, json, box := owner.read(), edits.enter(box, key, text), [Card(key, text)])
        print("Nothing was saved.", file=sys.stderr)
    else:
        _print_change(owner, json, *owner.edit(lambda box: edits.enter(box, key, text)), [Card(key, text)])


@command("read", 'echo "Red,Breach,The Shuttle takes 1 damage.,2" > box.txt', "advisor cards read box.txt")
def read(
    owner: OwnersCatalog,
    json: bool,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Plain text, or - for standard input.")],
    yes: Annotated[bool, typer.Option("--yes", help="Save the cards that were read, without asking.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how they are read, and save nothing.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop your earlier cards of these decks.")] = False,
) -> None:
    """Take in a whole box from one text, with each deck under its name."""
    from advisor.cards.proof import Proof
    from advisor.terminal.catalog import proofreading

    box = owner.read() if dry_run and not (owner.path and not owner.path.exists()) else owner.read_to_edit()
    proofreading.run(owner, Proof(box, proofreading.pasted(file), {}, replace), json, False if dry_run else yes or None)


@command("confirm", "advisor cards confirm move", "advisor cards confirm tools probe", free_text=True)
def confirm(owner: OwnersCatalog, json: bool, words: What) -> None:
    """Say that stand-ins match your copy."""

    _print_change(owner, json, *owner.edit(lambda box: edits.confirm(box, select(box, _needed(words)))))


@command("reset", "advisor cards set move 3", "advisor cards reset move", free_text=True)
def reset(owner: OwnersCatalog, json: bool, words: What) -> None:
    """Take out what you entered, and go back to the shipped values."""

    _print_change(owner, json, *owner.edit(lambda box: edits.reset(box, select(box, _needed(words)))))


def _needed(words: list[str]) -> str:
    if not any(map(str.isalnum, "".join(words))):
        raise InputError("name a topic, a key or a card; `advisor cards` lists them all")
    return _text(words)


@command(
    "walk",
    "advisor cards walk yellow",
    "advisor cards walk admiral",
    "advisor cards walk --game alien-transmission threats",
)
def walk(
    owner: OwnersCatalog,
    json: bool,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT", help="A deck, a topic, or the start of some keys.", autocompletion=TOPICS_AND_KEYS
        ),
    ],
) -> None:
    """Enter a deck card by card, or a topic value by value."""
    from advisor.cards.walk import Walk
    from advisor.terminal.catalog import report

    before = owner.read_to_edit()
    questions = Walk(before, select(before, _needed(words)))
    if not sys.stdin.isatty():
        lines = read_text("-").splitlines()
        _print_change(owner, json, *owner.edit(lambda box: questions.answer_all(box, lines)), questions.typed)
        return

    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    from advisor.terminal.catalog.prompt import converse

    session: PromptSession[str] = PromptSession(output=create_output(sys.stderr), reserve_space_for_menu=6)
    after = converse(owner, before, questions, console(stderr=True).print, session)
    if json:
        _print_change(owner, json, before, after, questions.typed)
    else:
        print(f"{report.progress(after, questions.questions[0].topic)}. {report.progress(after)}.")


@command("check", "advisor cards check", "advisor cards check --game insecta")
def check(owner: OwnersCatalog, json: bool) -> None:
    """Check the catalog, and its totals against the box."""
    from advisor.terminal.catalog import report

    box = owner.read()
    wrong = [total for total in box.totals() if total.found != total.expected]
    if json:
        totals = [{"label": total.label, "expected": total.expected, "found": total.found} for total in box.totals()]
        print_json({"ok": not wrong, "totals": totals} | report.progress_data(box))
    else:
        print_rich(report.totals(box), "\n".join([*report.unfinished(box), f"{report.progress(box)}."]))
    if wrong:
        raise InputError(Fault("", str(total)) for total in wrong)


@command("export", "advisor cards export my-box.toml", "advisor cards check --catalog my-box.toml")
def export(
    owner: OwnersCatalog,
    json: bool,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file. [default: standard output]")] = "-",
) -> None:
    """Write your entries, without your comments, for another owner."""
    box = owner.read()
    text = owner.exported(box)
    if file != "-":
        if Path(file).exists():
            raise InputError(Fault(file, "it exists already; choose another name, or delete it first"))
        FileKind("a catalog", owner.holds_catalog).write(Path(file), text)
    if json:
        print_json(box.overlay())
    elif file == "-":
        print_file(text)
    else:
        print(f"Wrote {file}")


@command("import", "advisor cards export shared.toml", "advisor cards import shared.toml")
def import_catalog(
    owner: OwnersCatalog,
    json: bool,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A catalog, or - for standard input.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop your own entries.")] = False,
) -> None:
    """Add another owner's entries to yours. Where they differ, yours stay."""
    from advisor.terminal.catalog import report

    theirs, text = owner.read_other(file)
    if replace:
        before = _readable(owner)
        owner.replace(text)
        _print_change(owner, json, before, theirs, kept=[], clashes=[])
        return
    before, after = owner.edit(lambda own: edits.merge(own, theirs)[0])
    clashes = edits.merge(before, theirs)[1]
    kept = list(dict.fromkeys(each.key for each in clashes))
    _print_change(owner, json, before, after, kept=kept, clashes=[each._asdict() for each in clashes])
    if clashes and not json:
        print_rich(*map(report.clash, clashes), "To take their whole file in place of yours, add --replace.")


@command("undo", "advisor cards set move 3", "advisor cards undo")
def undo(owner: OwnersCatalog, json: bool) -> None:
    """Take back the last command's edit. A second undo restores it."""
    before = _readable(owner)
    owner.undo()
    _print_change(owner, json, before, owner.read())


def _readable(owner: OwnersCatalog) -> Box:
    """For the commands that are the way back from a broken file."""
    with suppress(InputError):
        return owner.read()
    return owner.reference
