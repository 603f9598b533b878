"""Every entrant plays the same deals."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from advisor.arena.agents import agent_class, entrant_kind
from advisor.arena.match import Entrant, Fixture, Record, Setup, play_fixture
from advisor.arena.records import RecordFile
from advisor.arena.statistics import Sequential, sequential_test
from advisor.base.errors import Fault, InputError
from advisor.base.workers import open_pool
from advisor.games import get_game
from advisor.search.budget import Budget

MAX_GAMES = 1_000_000
TESTED_EVERY = 10  # deals of each setting


@dataclass(frozen=True)
class Results:
    setup: Setup
    games: dict[Entrant, list[Record]]  # the same deals for each, in order
    interrupted: bool
    bounds: tuple[float, float] | None = None  # of a sequential test, in wins a game

    @property
    def test(self) -> Sequential | None:
        """Of the first entrant against the second, on their wins less their luck."""
        if self.bounds is None:
            return None
        pairs = zip(*self.games.values(), strict=True)
        return sequential_test([ours.won - ours.luck - (other.won - other.luck) for ours, other in pairs], *self.bounds)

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
    against: RecordFile | None = None,
    bounds: tuple[float, float] | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Results:
    """Plays the games that ``record_file`` lacks, or until a test between ``bounds`` is decided.

    Only the deals before the first unfinished one count: lost games end sooner, so taking all that have finished would
    favour them. The games of ``against`` were played by another build, and stand beside these for as far as they go.
    """
    check_games(games)
    settings = len(setup.settings) or 1
    for entrant in () if get_game(setup.game).capabilities.arena_tables else entrants:
        agent_class(entrant.agent)
    played = {(record.entrant, record.number): record for record in (record_file.records if record_file else ())}
    earlier = against.games_beside(setup, entrants) if against else {}
    results = Results(setup, {each: [] for each in entrants} | {each: [] for each in earlier}, False, bounds)
    if bounds and len(results.games) != 2:
        raise InputError("a sequential test is between two: two agents, two budgets, or one agent and --against")
    games = min([games * settings, *map(len, earlier.values())])
    played |= {(each, record.number): record for each, records in earlier.items() for record in records}

    def is_over() -> bool:
        """It first takes into the results each further deal that everyone has played, in every setting."""
        while (taken := len(results.games[entrants[0]])) + settings <= games:
            if not taken % (TESTED_EVERY * settings) and _is_decided(results):
                break
            if not all((each, taken + step) in played for each in results.games for step in range(settings)):
                return False
            for each, records in results.games.items():
                records += [played[each, taken + step] for step in range(settings)]
        return True

    fixtures = (Fixture(setup, each, n) for n in range(games) for each in entrants if (each, n) not in played)
    interrupted, appending = True, record_file.appending(setup) if record_file else nullcontext()
    with suppress(KeyboardInterrupt), appending as save, open_pool(workers, scheduler) as pool:
        for _, record in () if is_over() else pool.map(play_fixture, fixtures):
            played[record.entrant, record.number] = record
            if save:
                save(record)
            if is_over():
                break
            if on_progress:
                on_progress(len(results.games[entrants[0]]) / games)
        interrupted = False
    whole = min(map(len, results.games.values()))  # Ctrl-C may have come between two entrants
    return replace(results, games={each: some[:whole] for each, some in results.games.items()}, interrupted=interrupted)


def _is_decided(results: Results) -> bool:
    return bool((test := results.test) and test.verdict != "undecided")
