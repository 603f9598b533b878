"""What the advice says of the whole game. It is worked out once a turn, and the players are told what has changed."""

from dataclasses import replace
from typing import Any

from advisor.coaching.coach import Coach
from advisor.coaching.game_plan import GAMES, LEAST_GAMES, GamePlan, pace_of, quick_games
from advisor.protocol.advice import Advice

NEWS = 0.1  # a change in the chance without advice
STANDS = 4  # turns, for which a game plan that has been told is not changed unasked


class Briefing:
    """Only the search's thread uses it."""

    def __init__(self) -> None:
        self._plan, self._told = GamePlan(), -STANDS  # and the turn of its last change
        self._win_alone: float | None = None  # as it was last said
        self._latest: tuple[int, Advice] | None = None  # with its turn

    def added(self, advice: Advice, coach: Coach[Any], timed: bool, turn: int, afresh: bool = False) -> Advice:
        """A game plan that is asked for ``afresh`` waits for all its games, and so does the first."""
        if afresh or not self._latest or self._latest[0] != turn:
            games = quick_games(coach, advice, timed, GAMES if afresh or (timed and not self._latest) else LEAST_GAMES)
            earlier = self._plan
            if afresh or abs(turn - self._told) >= STANDS:
                self._plan = earlier.revised(coach, games, afresh)
                self._told = turn if self._plan.lines(besides=earlier) else self._told
            alone, said = advice.win_alone, self._win_alone
            is_news = alone is not None and (said is None or abs(alone - said) >= NEWS)
            self._win_alone = alone if is_news else said
            pace, new_aims = pace_of(coach, advice.best, games), self._plan.lines(besides=earlier)
            self._latest = turn, replace(advice, pace=pace, new_aims=new_aims, new_win_alone=is_news)
        first = self._latest[1]
        return replace(
            advice,
            game_plan=self._plan.lines(),
            pace=first.pace,
            new_aims=first.new_aims,
            new_win_alone=first.new_win_alone,
        )

    def expire(self) -> None:
        """For a table that has been corrected."""
        self._latest, self._told = self._latest and (-1, self._latest[1]), -STANDS
