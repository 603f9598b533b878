"""The rulebook's Strategy Guide as a script: what a practised player does without looking ahead.

Each habit offers errands, such as "take a Science, teleport to A4n and collect", and prices them in actions. The script
takes the first step of the one that gains most for each action, and then looks at the table again. It never tries a
move out on the engine, and it knows nothing of the network.
"""

from advisor.games.dangerous_planet.codes import NOWHERE, Act, Phase
from advisor.games.dangerous_planet.guide import alerts, defence, mission, upkeep
from advisor.games.dangerous_planet.guide.danger import Roads
from advisor.games.dangerous_planet.guide.habits import Habits
from advisor.games.dangerous_planet.guide.situation import SKILLS, Situation
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.scenario.compiled import Scenario

_HABITS = (
    mission.collecting,
    mission.exploring,
    mission.going_home,
    defence.killing,
    defence.blasting,
    defence.using,
    defence.activating,
    defence.deploying,
    defence.sheltering,
    upkeep.mending,
    upkeep.standing_by,
    upkeep.drawing,
    upkeep.healing,
    upkeep.helping,
    alerts.preparing,
)


class Guide:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._roads, self._habits = scenario, Roads(scenario.tunnels), Habits()

    def move(self, state: bytes) -> int:
        """Shots, hits and other small choices follow the engine's fixed rule, whose move is listed first."""
        decide = _DECISIONS.get(self._scenario.engine.phase(state))
        if decide is None:
            return self._scenario.engine.legal(state)[0]
        return decide(Situation(self._scenario, self._roads, self._habits, state))


def _act(at: Situation) -> int:
    best = max((errand for habit in _HABITS for errand in habit(at)), default=None)
    return at.legal[0] if best is None else best.move


def _answer_alert(at: Situation) -> int:
    accept, *overrides = at.legal
    if not overrides or at.now.drawn is None:
        return accept
    price, move = min(
        (at.price(Move.unpack(move).payment) + at.habits.tool * (move & 255 == Act.USE), move) for move in overrides
    )
    return move if alerts.alert_harm(at, at.now.drawn) > price else accept


def _pick(at: Situation) -> int:
    def worth(move: int) -> float:
        skill = Move.unpack(move).what
        return at.deck_worth if skill == NOWHERE else at.worth(skill, at.me.hand[skill])

    return max(at.legal, key=worth)


def _discard(at: Situation) -> int:
    def worth(move: int) -> float:
        _, card, seat, *_ = Move.unpack(move)
        return at.worth(card, at.now.crew[seat].hand[card] - 1) if card in SKILLS else 2 * at.habits.tool

    return min(at.legal, key=worth)


_DECISIONS = {Phase.ACTION: _act, Phase.OVERRIDE: _answer_alert, Phase.PICK: _pick, Phase.DISCARD: _discard}
