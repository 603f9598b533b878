"""What the advisor's quick games from here have in common: when they are won, who does what, and how they are lost."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

from advisor.base.scheduling import clock
from advisor.coaching.coach import Coach
from advisor.coaching.futures import Future
from advisor.protocol.advice import LEAST_CHANCE, Advice, Pace, Plan
from advisor.search.budget import DEFAULT_SECONDS
from advisor.text.sentences import count

GAMES, LEAST_GAMES = 24, 2
A_GAME = 250  # simulations of thinking earn one
HOPEFUL = 0.3  # with such a chance to win, they go on until one of them is won
SHARE = 0.1  # of a timed search, up to the usual one
# An aim stands until another has this many times its votes, and leads it by this share of the games and by these votes.
RATIO, LEAD, LEAST_LEAD = 2, 0.3, 3

ENDGAME = 8  # turns; quick play loses most of its time in the last ones

Topic = tuple[str, Hashable]


def quick_games(
    coach: Coach[Any], advice: Advice, timed: bool, least: int = LEAST_GAMES, most: int = GAMES
) -> list[Future]:
    """From the best plan on: as many as its thinking is worth. Unless that was ``timed``, no clock has a say.

    The seeds are the same in every turn, so luck moves the figures little from one to the next.
    """
    deadline, games = clock() + SHARE * min(advice.seconds, DEFAULT_SECONDS), list[Future]()

    def are_too_few() -> bool:
        if len(games) < least or (advice.best.win >= HOPEFUL and all(each.end.result != "won" for each in games)):
            return len(games) < GAMES
        return len(games) < most and (clock() < deadline if timed else len(games) * A_GAME < advice.simulations)

    while are_too_few():
        games.append(coach.quick_play(len(games)).play(advice.best.moves))
    return games


def pace_of(coach: Coach[Any], plan: Plan, games: Sequence[Future]) -> Pace | None:
    """Of the games that were won, if there are any."""
    won = [game for game in games if game.end.result == "won"]
    spares = [spare for game in won if (spare := coach.to_spare(game)) is not None]
    if not spares or plan.win < LEAST_CHANCE:
        return None
    later = fmean(game.plies[-1].turn for game in won)
    sooner = coach.lag * (1 - math.exp(-later / ENDGAME))
    spare = fmean(spares) + sooner
    margin = f"about {count(round(spare), coach.spare_unit)}" if round(spare) else f"no {coach.spare_unit}"
    opening = "On pace to finish" if plan.win >= 0.5 else "A win would come"
    return Pace(spare, 1 + later - sooner, f"{opening} with {margin} to spare.")


@dataclass(frozen=True)
class GamePlan:
    aims: Mapping[Topic, str] = field(default_factory=dict)

    def revised(self, coach: Coach[Any], games: Sequence[Future], asked: bool = False) -> Self:
        """Each game has one vote on each topic. A topic that none of them has met is over.

        Unless the plan was ``asked`` for, a new topic is news only with a clear lead.
        """
        votes: dict[Topic, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for game in games:
            aims = list(coach.aims(game))
            met = Counter((aim.heading, aim.topic) for aim in aims)
            for heading, text, topic in aims:
                votes[heading, topic][text] += 1 / met[heading, topic]
        lead, chosen = max(LEAD * len(games), LEAST_LEAD), {}
        for key, texts in votes.items():
            first, said = max(texts, key=texts.__getitem__), self.aims.get(key)
            held = texts.get(said, 0) if said else 0
            if not self.aims or (asked and not said) or (texts[first] >= RATIO * held and texts[first] - held >= lead):
                chosen[key] = first
            elif said:
                chosen[key] = said
        order = list(coach.headings)
        return type(self)(dict(sorted(chosen.items(), key=lambda aim: (order.index(aim[0][0]), str(aim[0][1])))))

    def lines(self, besides: "GamePlan | None" = None) -> tuple[str, ...]:
        """One for each heading. With ``besides``, only what that one does not say."""
        known, texts = besides.aims.items() if besides else (), defaultdict[str, list[str]](list)
        for key, text in self.aims.items():
            if (key, text) not in known:
                texts[key[0]].append(text)
        return tuple(f"{heading}: {'; '.join(each)}." for heading, each in texts.items())
