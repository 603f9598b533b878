"""Which Role each player should choose.

Seven colours make 2,187 crews, too many to try one by one. So the first round rates Roles, not crews: on each deal
every Role plays, beside team-mates drawn at random, and so each game tells something about every colour. The crews
whose Roles add up best then play a final on fresh deals, which shows how they work together and is free of the luck
that got them there. The games are played by the learned value alone, which takes milliseconds.
"""

import heapq
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod
from statistics import fmean
from typing import NamedTuple

from advisor.arena.match import Setup
from advisor.arena.statistics import Interval, paired_difference, wilson
from advisor.arena.tournament import check_games
from advisor.base.errors import InputError
from advisor.base.names import look_up, split_list
from advisor.base.workers import open_pool

FINALISTS = 5
LEAST_GAMES = 50

Crew = tuple[str, ...]


class Trial(NamedTuple):
    crew: Crew
    won: bool
    progress: float


Deals = dict[int, list[Trial]]  # by their order in a round


class Rating(NamedTuple):
    roles: Crew  # one Role, or a whole crew
    games: int
    rate: Interval
    gap: Interval | None  # to the first of its list, on the same deals; None for that one

    @property
    def too_close(self) -> bool:
        return self.gap is not None and self.gap.high >= 0


@dataclass(frozen=True)
class CrewRanking:
    choices: list[list[Rating]]  # for each player who has a choice, best first; none if every crew is in the final
    crews: list[Rating]  # best first
    seed: int
    interrupted: bool


def read_choices(
    dealt: Sequence[str], chosen: Sequence[str], colours: Mapping[str, str], guesses: Mapping[str, str] | None = None
) -> list[Crew]:
    """The Roles open to each player. ``colours`` has each Role's, and ``guesses`` more names for those colours."""
    roles = {role: role for role in colours}
    groups = {colour: tuple(role for role in colours if colours[role] == colour) for colour in colours.values()}
    groups = {guess: groups[colour] for guess, colour in (guesses or {}).items() if colour in groups} | groups
    groups |= {role: groups[colour] for role, colour in colours.items()}
    choices = [
        tuple(dict.fromkeys(look_up("Role", name, roles) for name in split_list(text, "/")))
        if "/" in text.strip("/")
        else look_up("colour or Role", text.strip("/"), groups)
        for text in split_list(dealt, ",")
    ]
    choices += [(look_up("Role", name, roles),) for name in split_list(chosen, ",")]
    for role in colours:
        if sum(role in choice for choice in choices) > 1:
            raise InputError(f"the {role} is open to two players; name each colour once, or list Roles as A/B/C")
    if not choices or not all(choices):
        raise InputError("name each player's colour, or any Role of that colour")
    return choices


def rank_crews(
    setup: Setup,
    choices: Sequence[Crew],
    turn_order: Sequence[str],
    games: int,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> CrewRanking:
    """Plays about ``games`` games in all, or until Ctrl-C."""
    check_games(games, LEAST_GAMES)
    played, interrupted = 0, True
    heats: Deals = {}
    final: Deals = {}

    def seated(roles: Sequence[str]) -> Crew:
        return tuple(sorted(roles, key=turn_order.index))

    def play_round(deals: Deals, line_ups: Sequence[Sequence[Crew]]) -> None:
        nonlocal played
        for index, deals[index] in pool.map(partial(play_deal, setup), enumerate(line_ups, len(heats))):
            played += len(deals[index])
            if on_progress:
                on_progress(played / games)

    with suppress(KeyboardInterrupt), open_pool(workers, scheduler) as pool:
        if prod(map(len, choices)) > FINALISTS:
            shuffler, width = random.Random(setup.seed), max(map(len, choices))
            deals = range(max(1, games // 2 // width))
            play_round(heats, [list(map(seated, _line_up(choices, width, shuffler))) for _ in deals])
        finalists = list(map(seated, _most_promising(choices, heats)))
        play_round(final, [finalists] * ((games - played) // len(finalists)))
        interrupted = False
    return CrewRanking(
        [_rate([(role,) for role in choice], heats) for choice in choices if heats and len(choice) > 1],
        _rate(finalists, final) if final else [],
        setup.seed,
        interrupted,
    )


def play_deal(setup: Setup, task: tuple[int, Sequence[Crew]]) -> list[Trial]:
    number, crews = task
    games = []
    for crew in crews:
        position = replace(setup, options={**setup.options, "crew": crew}).deal(number)
        engine = position.engine
        win, progress = engine.evaluate(engine.play_greedily(position.state, setup.deck_seed(number)))
        games.append(Trial(crew, win == 1, progress))
    return games


def _line_up(choices: Sequence[Crew], width: int, shuffler: random.Random) -> list[Crew]:
    """Crews for one deal, in which every Role plays."""
    orders = [shuffler.sample(choice, len(choice)) for choice in choices]
    columns = [shuffler.sample((order * width)[:width], width) for order in orders]
    return list(zip(*columns, strict=True))


def _games_of(roles: Crew, deals: Deals) -> list[Trial]:
    """One from each deal."""
    return [next(game for game in deal if set(roles) <= set(game.crew)) for _, deal in sorted(deals.items())]


def _most_promising(choices: Sequence[Crew], heats: Deals) -> list[Crew]:
    """Progress counts too: it tells Roles apart sooner than wins alone, above all where wins are rare."""
    merit = {
        role: fmean(game.won + game.progress for game in _games_of((role,), heats)) if heats else 0.0
        for choice in choices
        for role in choice
    }
    best = [heapq.nlargest(FINALISTS, choice, key=merit.__getitem__) for choice in choices]
    return heapq.nlargest(FINALISTS, product(*best), key=lambda crew: sum(merit[role] for role in crew))


def _rate(rivals: Sequence[Crew], deals: Deals) -> list[Rating]:
    games = {rival: _games_of(rival, deals) for rival in rivals}
    wins = {rival: [game.won for game in games[rival]] for rival in rivals}
    order = sorted(rivals, key=lambda rival: (-sum(wins[rival]), -sum(game.progress for game in games[rival])))
    return [
        Rating(
            rival,
            len(deals),
            wilson(fmean(wins[rival]), len(deals)),
            paired_difference(wins[rival], wins[order[0]]) if place else None,
        )
        for place, rival in enumerate(order)
    ]
