"""Something worth doing, with what it takes to get there."""

from math import ceil
from typing import NamedTuple

from advisor.games.dangerous_planet.guide.situation import Leg, Situation


class Errand(NamedTuple):
    rate: float  # its worth for each action
    move: int  # its first step


def errand(at: Situation, worth: float, *legs: Leg | None, ends: int | None = None) -> list[Errand]:
    """One errand of these legs in order, or none if it cannot be begun. ``ends`` is where it leaves the player."""
    actions, first = 0.0, None
    for leg in legs:
        if leg is None:
            return []
        actions, worth = actions + leg.actions, worth - leg.price
        first = leg.move if first is None else first
    if first is None:
        return []
    if actions > at.now.actions_left:
        if any(leg and leg.fleeting for leg in legs):
            return []
        worth *= at.habits.unfinished ** ceil((actions - at.now.actions_left) / at.rules.crew[at.seat].actions)
    elif actions == at.now.actions_left and ends is not None:
        worth += standing(at, ends)
    return [Errand(worth / (actions + at.habits.fixed_cost), first)] if worth > 0 else []


def standing(at: Situation, location: int) -> float:
    """The worth of ending the turn there: an injury, and the damage that it prevents."""
    if not at.can_be_injured(at.seat):
        return 0.0
    return at.relief(location, pawns=(*at.front(location).pawns, location))
