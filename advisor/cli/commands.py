"""The list of commands."""

from typing import Annotated

import typer

import advisor
from advisor.cli import advise, arena, bench, cards, crew, map_odds, positions, symbols, table, train
from advisor.cli.application import application, examples

app = application("Best moves and honest odds for co-operative board games.")

app.command(
    epilog=examples("advisor advise table.toml", 'advisor advise table.toml --seconds 10 --plan "teleport A3f; kill"')
)(advise.advise)
app.command(epilog=examples("advisor play", "advisor play table.toml", "advisor play --practice --tutor"))(table.play)
app.command(epilog=examples("advisor review", "advisor review game.jsonl --html game.html"))(table.review)
app.command(epilog=examples("advisor show table.toml", "advisor new | advisor show -"))(positions.show)
app.command(epilog=examples("advisor moves table.toml"))(positions.moves)
app.command(epilog=examples("advisor odds map.toml", "advisor odds map.toml --terrain mud --rules rulebook"))(
    map_odds.odds
)
app.command(
    epilog=examples(
        'advisor apply table.toml "move A1f" "tile artifacts 2 far" > next.toml',
        'advisor apply table.toml "end; accept" | advisor advise -',
    )
)(positions.apply)
app.command(
    epilog=examples(
        'advisor new --crew "Admiral,Soldier,Scholar" > table.toml',
        "advisor new --crew 4 --variant fragile-shuttle --hull 2 --seed 7",
    )
)(positions.new)
app.command(
    epilog=examples(
        "advisor arena --agent advisor --agent guide --games 200 --difficulty insane",
        "advisor arena --seconds 0.01 --seconds 0.1 --records run.jsonl --plot run.svg",
    )
)(arena.arena)
app.command(epilog=examples("advisor bench", "advisor bench --seconds 10 --threads 4 --json"))(bench.bench)
app.command(
    epilog=examples(
        'advisor crew admiral purple "science officer" soldier',
        'advisor crew --with Scholar "Hacker/Spy/Cyborg" purple --difficulty insane',
    )
)(crew.crew)
app.command(epilog=examples("advisor train --tune", "advisor train --out value.weights"))(train.train)
app.command(epilog=examples("advisor symbols", "advisor symbols --seed 7 --svg symbols.svg"))(symbols.symbols)
app.add_typer(cards.app, name="cards")


def print_version(wanted: bool) -> None:
    if wanted:
        print("advisor", advisor.__version__)
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
