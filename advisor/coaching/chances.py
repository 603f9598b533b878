"""The second chance: that of a table which plays on without advice."""

import math

from advisor.coaching.coach import Frailty
from advisor.protocol.advice import MOST_LOST

NEAREST_END = 1e-3


def toll_of(actions: float, gap: float, frailty: Frailty | None) -> float:
    """The cost of a plan that is ``gap`` behind in score, in actions of average worth.

    An action lost while the game hangs in the balance does far more harm than one lost in a safe or a hopeless game.
    """
    return min(MOST_LOST, max(0.0, gap) / frailty.worth) if actions and frailty and frailty.worth else actions


def win_at_level(win: float, level: float, turns_left: float, frailty: Frailty) -> float:
    return win_alone(win, level * (turns_left + frailty.closing), frailty)


def win_alone(win: float, lost: float, frailty: Frailty) -> float:
    """``win`` is the chance with advice, and ``lost`` the actions that the table is expected to lose from here on.

    Each of them takes a fixed amount off the log-odds. A lead also fades with them, since it takes good play to keep.
    """
    if not lost or win in (0, 1):
        return win
    bounded = min(max(win, NEAREST_END), 1 - NEAREST_END)
    log_odds = math.log(bounded / (1 - bounded))
    log_odds = min(log_odds, log_odds / (1 + frailty.fading * lost)) - frailty.slope * lost
    return min(win, 1 / (1 + math.exp(min(-log_odds, 50))))
