"""``advisor play`` and ``advisor serve``: the companion's two faces."""

from contextlib import suppress
from ipaddress import IPv4Address
from typing import Annotated

import typer

from advisor.base.errors import InputError
from advisor.base.options import core_count
from advisor.cli import options
from advisor.cli.application import progress_bar
from advisor.protocol import DEFAULT_GAME
from advisor.search.budget import Budget
from advisor.text.console import SeedOption, console


def play(
    file: options.Start = None,
    new: Annotated[bool, typer.Option("--new", help="Set up a new game.")] = False,
    join: Annotated[bool, typer.Option("--join", help="Enter a game in progress.")] = False,
    practice: Annotated[bool, typer.Option("--practice", help="Play without the box: it deals the cards.")] = False,
    hints: Annotated[bool, typer.Option("--hints", help="Stay silent until asked, but for the alarm.")] = False,
    tutor: Annotated[bool, typer.Option("--tutor", help="Hold back the advice, and rate your own steps.")] = False,
    crew: options.Crew = None,
    difficulty: options.Difficulty = None,
    players: options.Players = None,
    game: options.Game = DEFAULT_GAME,
    seconds: options.TurnSeconds = None,
    simulations: options.Simulations = None,
    threads: options.Threads = None,
    seed: SeedOption = None,
    catalog: options.Catalog = None,
) -> None:
    """Keep up with a game at the table, and advise every turn.

    Every entry is saved as it is made, and a position FILE is left as it is. Entries can be piped in.
    --crew and --difficulty are for --practice; any other set-up asks for them.
    """
    from advisor.companion.opening import Request
    from advisor.companion.saved.records import Mode
    from advisor.terminal import opening
    from advisor.terminal.keyboard import open_keyboard
    from advisor.terminal.screen import Screen

    if new + join + practice > 1:
        raise InputError("give only one of --new, --join and --practice")
    if (crew or difficulty) and (file or not practice):
        raise InputError("--crew and --difficulty are for --practice without a FILE; any other set-up asks for them")
    mode: Mode | None = "new" if new else "join" if join else "practice" if practice else None
    request = Request(file, mode, game, catalog, options.read_crew(crew), difficulty, tutor, hints, players)
    with open_keyboard() as keyboard:
        opening.play(
            request, Budget(seconds, simulations, threads, seed).checked(), keyboard, Screen(console(), progress_bar)
        )


def serve(
    file: options.Start = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port. [default: 8642]")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let in other devices, on a network that you trust.")] = False,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="With --lan: this computer's address, if it has several.")
    ] = None,
    new_key: Annotated[bool, typer.Option("--new-key", help="Shut out every device that has an earlier link.")] = False,
    no_open: Annotated[bool, typer.Option("--no-open", help="Print the link, and do not open a browser.")] = False,
    seconds: options.TurnSeconds = None,
    simulations: options.Simulations = None,
    threads: options.Threads = None,
    seed: SeedOption = None,
    catalog: options.Catalog = None,
) -> None:
    """The companion as a page, for a tablet on the table or each player's phone.

    It has the same saved games as `advisor play`, and needs no internet.
    Unless --threads says otherwise, the search leaves one core free for the page.
    """
    from advisor.web import server
    from advisor.web.address import LOOPBACK, network_address

    budget = Budget(seconds, simulations, max(1, core_count() - 1) if threads is None else threads, seed).checked()
    if address is not None and not lan:
        raise InputError("--address is for --lan; without that, the page is for this computer alone")
    host = _one_address(address) if address is not None else network_address() if lan else LOOPBACK
    server.serve(file, budget, catalog, host=host, port=port, lan=lan, new_key=new_key, open_browser=not no_open)


def _one_address(text: str) -> str:
    with suppress(ValueError):
        if not (address := IPv4Address(text.strip())).is_unspecified:
            return str(address)
    raise InputError("--address needs one of this computer's own addresses, such as 192.168.1.20")
