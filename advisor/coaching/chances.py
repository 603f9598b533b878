"""The chance without advice."""

import math
from typing import NamedTuple

from advisor.protocol.advice import MOST_LOST

NEAREST_END = 1e-3


class LossCurve(NamedTuple):
    """How the chance to win falls as a table loses actions."""

    fading: float
    slope: float
    worth: float = 0.0  # the score that a lost action costs on average; with 0, every action counts alike
    closing: float = 0.0  # turns that are added to those left, since slips in a game's last turns do the most harm


def weighted_loss(actions: float, gap: float, loss_curve: LossCurve | None) -> float:
    """The cost of a plan that is ``gap`` behind in score, in actions of average worth.

    An action lost while the game hangs in the balance does far more harm than one lost in a safe or a hopeless game.
    """
    return min(MOST_LOST, max(0.0, gap) / loss_curve.worth) if actions and loss_curve and loss_curve.worth else actions


def win_at_level(win: float, level: float, turns_left: float, loss_curve: LossCurve) -> float:
    return win_alone(win, level * (turns_left + loss_curve.closing), loss_curve)


def win_alone(win: float, lost: float, loss_curve: LossCurve) -> float:
    """``win`` is the chance with advice, and ``lost`` the actions that the table is expected to lose from here on.

    Each of them takes a fixed amount off the log-odds. A lead also fades with them, since it takes good play to keep.
    """
    if not lost or win in (0, 1):
        return win
    bounded = min(max(win, NEAREST_END), 1 - NEAREST_END)
    log_odds = math.log(bounded / (1 - bounded))
    log_odds = min(log_odds, log_odds / (1 + loss_curve.fading * lost)) - loss_curve.slope * lost
    return min(win, 1 / (1 + math.exp(min(-log_odds, 50))))
