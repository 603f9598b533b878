"""Every entrant plays the same deals."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from advisor.arena.agents import agent_class, entrant_kind
from advisor.arena.match import Entrant, Fixture, Record, Setup, play_fixture
from advisor.arena.records import RecordFile
from advisor.base.errors import Fault, InputError
from advisor.base.workers import open_pool
from advisor.games import get_game
from advisor.search.budget import Budget

MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class Results:
    setup: Setup
    games: dict[Entrant, list[Record]]  # the same deals for each, in order
    interrupted: bool

    def by_setting(self) -> dict[str, "Results"]:
        """The games of each setting of the hard set; empty for any other run."""
        names = list(self.setup.settings)
        return {
            name: replace(self, games={each: games[first :: len(names)] for each, games in self.games.items()})
            for first, name in enumerate(names)
        }


def enter(agents: Sequence[str], budgets: Sequence[Budget], game: str | None = None) -> list[Entrant]:
    """Each agent that searches at each budget, and the others once."""
    searches = dict(entrant_kind(game, text) for text in agents)
    ordered = sorted(set(budgets), key=lambda budget: budget.seconds or budget.simulations or 0)
    return [Entrant(name, budget) for name in searches for budget in (ordered if searches[name] else [Budget()])]


def check_games(games: int, least: int = 1) -> None:
    if not least <= games <= MAX_GAMES:
        raise InputError(Fault("games", f"needs a number from {least} to {MAX_GAMES:,}, not {games}"))


def run_tournament(
    setup: Setup,
    entrants: Sequence[Entrant],
    games: int,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    record_file: RecordFile | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Results:
    """Plays the games that ``record_file`` lacks. After Ctrl-C, only the deals before the first unfinished one count:
    lost games end sooner, so taking all that have finished would favour them."""
    check_games(games)
    settings = len(setup.settings) or 1
    games *= settings
    for entrant in () if get_game(setup.game).capabilities.arena_tables else entrants:
        agent_class(entrant.agent)
    played = {
        (record.entrant, record.number): record
        for record in (record_file.records if record_file else ())
        if record.entrant in entrants and record.number < games
    }
    fixtures = (Fixture(setup, each, n) for n in range(games) for each in entrants if (each, n) not in played)
    interrupted, appending = True, record_file.appending(setup) if record_file else nullcontext()
    with suppress(KeyboardInterrupt), appending as save, open_pool(workers, scheduler) as pool:
        for _, record in pool.map(play_fixture, fixtures):
            played[record.entrant, record.number] = record
            if save:
                save(record)
            if on_progress:
                on_progress(len(played) / (games * len(entrants)))
        interrupted = False
    whole = list(takewhile(lambda number: all((each, number) in played for each in entrants), range(games)))
    whole = whole[: len(whole) // settings * settings]
    return Results(setup, {each: [played[each, number] for number in whole] for each in entrants}, interrupted)
