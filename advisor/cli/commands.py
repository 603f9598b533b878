"""The list of commands."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Annotated

import typer

import advisor
from advisor import games
from advisor.cli import arena, backup, cards, play, positions, review, train
from advisor.cli.application import application, examples

app = application("Best moves and honest odds for co-operative board games.")

# Each command's examples work from top to bottom in an empty folder.
DEAL = "advisor new --seed 1 > play.toml"
COMMANDS: dict[Callable[..., None], list[str]] = {
    positions.advise: [
        DEAL,
        "advisor advise play.toml",
        'advisor advise play.toml --seconds 10 --plan "draw; pick top"',
        "advisor new --game insecta | advisor advise -",
    ],
    play.play: [
        "advisor play",
        "advisor play --hints",
        "advisor play --practice --tutor",
        "advisor play --new --game insecta",
        "advisor play --practice --game alien-transmission --seat red",
    ],
    play.serve: ["advisor serve", "advisor serve --lan", DEAL, "advisor serve play.toml --port 0 --no-open"],
    review.review: [
        "echo ok | advisor play --practice",
        "advisor review",
        "advisor review --html game.html",
        "advisor review --trend",
    ],
    review.drill: ["advisor drill", "advisor drill --count 10 --game insecta"],
    backup.backup: ["advisor backup backup.zip"],
    backup.restore: ["advisor backup backup.zip", "advisor restore backup.zip", "advisor restore backup.zip --yes"],
    positions.show: [DEAL, "advisor show play.toml", "advisor new --game insecta | advisor show -"],
    positions.moves: [DEAL, "advisor moves play.toml"],
    positions.apply: [
        DEAL,
        'advisor apply play.toml "move A1n" "tile artifacts 2 far" > next.toml',
        'advisor apply next.toml "move A1f; collect 2" | advisor advise -',
    ],
    positions.new: [
        'advisor new --crew "Admiral,Soldier,Scholar" > play.toml',
        "advisor new --crew 4 --variant fragile-shuttle --hull 2 --seed 7",
        "advisor new --game insecta --crew 3",
        "advisor new --game alien-transmission --seat red",
    ],
    positions.odds: [
        "advisor new --game insecta > map.toml",
        "advisor odds map.toml --terrain mud --rules rulebook",
    ],
    arena.crew: [
        'advisor crew admiral purple "science officer" soldier',
        'advisor crew --with Scholar "Hacker/Spy/Cyborg" purple --difficulty insane',
    ],
    arena.arena: [
        "advisor arena --agent advisor --agent guide --games 20 --difficulty insane",
        "advisor arena --seconds 0.01 --seconds 0.1 --records run.jsonl --plot run.svg",
    ],
    arena.bench: ["advisor bench", "advisor bench --seconds 10 --threads 4 --json"],
    train.train: ["advisor cards set move 3", "advisor train --tune", "advisor train --out value.weights"],
}
COMMANDS |= {resolve_name(path): lines for path, lines in games.COMMANDS.items()}
for function, lines in COMMANDS.items():
    app.command(epilog=examples(*lines))(function)
app.add_typer(cards.app, name="cards")


def print_version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:  # not while Tab completes
        print("advisor", advisor.__version__)
        raise typer.Exit


@app.callback(epilog=examples("advisor play --practice", "advisor new | advisor advise -", "advisor advise --help"))
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
