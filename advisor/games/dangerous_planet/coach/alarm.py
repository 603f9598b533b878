"""The alarm: the game is about to be lost, or a Hull marker or an Artifact in this very turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from advisor.coaching.coach import Alarm
from advisor.games.dangerous_planet.coach.harm import harm_clause, stacks, struck
from advisor.games.dangerous_planet.coach.outlook import Blow, Harm, Outlook
from advisor.games.dangerous_planet.codes import Act, Phase
from advisor.games.dangerous_planet.idle import HORIZON, transition
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import REVEALS
from advisor.protocol.advice import LEAST_CHANCE, Advice
from advisor.search.lines import score_of

DEAR: tuple[tuple[Harm, int], ...] = (("game", 2), ("artifact", 1), ("hull", 1))  # each within so many turns
WHOLE_ROUND: tuple[Harm, int] = ("game", HORIZON)  # for the cause of a loss that is proved
BEAM, DEPTH = 3, 10  # of the look for a way out that the plans do not take
MOST_TRIED = 80  # moves in one state

LOST = "The game is lost whatever you do."


def alarm(position: Position, advice: Advice, outlook: Callable[[Sequence[int]], Outlook]) -> Alarm | None:
    best, idle = advice.best, outlook(())
    doomed = best.certain and best.win == 0
    dear = (WHOLE_ROUND, *DEAR) if doomed else DEAR
    if not (danger := next((each for each in dear if idle.suffered(*each)), None)):
        return Alarm(LOST) if doomed else None
    blows, chosen = idle.suffered(*danger), outlook(best.moves)
    escape = Escape(position, blows[0].harm, blows[0].ahead + 1)
    if doomed:
        verdict = LOST
    elif escape.is_made_by(chosen) or escape.exists(chosen.stop, chosen.ends_turn):
        verdict = "It can be stopped."
    elif any(escape.is_made_by(outlook(plan.moves)) for plan in advice.plans) or escape.exists(position, 0):
        verdict = "It can be stopped, though the best plan may put other things first."
    elif escape.harm != "game":
        verdict = "The advisor sees no sure way to stop it."
    elif best.win < LEAST_CHANCE:
        verdict = "The advisor sees no way to stop it."
    else:
        verdict = "The advisor sees no sure way to stop it, so you need a lucky card."
    text = f"If nobody acts, {harm_clause(position, blows)}. {verdict}"
    for lesser in (idle.suffered(*each) for each in DEAR[1:] if each != danger and not idle.suffered("game", 1)):
        text += f" Also, if nobody acts, {harm_clause(position, lesser)}." if lesser else ""
        blows = [*blows, *lesser]
    places = map(position.scenario.tunnels.name, (*stacks(position, blows), *struck(position, blows)))
    return Alarm(text, tuple(dict.fromkeys(places)))


def put_off(position: Position, line: Outlook) -> list[Blow]:
    """The dearest blows of this turn, if the line stops at a reveal with enough actions left to prevent them."""
    harm = next((harm for harm, _ in DEAR if line.suffered(harm, 1)), None)
    return line.suffered(harm, 1) if harm and line.unfinished and Escape(position, harm, 1).exists(line.stop, 0) else []


@dataclass(frozen=True)
class Escape:
    """A way through so many turns, with neither this harm nor the loss of the game."""

    position: Position
    harm: Harm
    turns: int

    def is_made_by(self, line: Outlook) -> bool:
        return not line.suffered(self.harm, self.turns) and not line.suffered("game", self.turns)

    def exists(self, start: Position, turns_ended: int) -> bool:
        """Whether a beam search finds one from there, which turns no tile and draws no Skill.

        The beam always has a place for going to the Bugs and killing them, which the evaluation may think little of.
        """
        idle = Outlook(self.position, (), self.turns)
        coming = stacks(self.position, idle.suffered(self.harm, self.turns))

        def attack(here: Position) -> tuple[bool, int]:
            now = here.snapshot
            return now.crew[now.turn].at not in coming, sum(now.bugs.get(at, 0) for at in coming)

        judge, beam = partial(score_of, start.engine), [(start, self.turns - turns_ended)]
        for _ in range(DEPTH):
            following = {
                after: left - ended
                for here, left in beam
                if left and self._is_unharmed(here)
                for after, ended in _sure_steps(here)
            }
            ranked = (start.with_state(state) for state in sorted(following, key=judge, reverse=True))
            unharmed = [*filter(self._is_unharmed, ranked)]
            kept = dict.fromkeys(here.state for here in (*unharmed[:BEAM], *sorted(unharmed, key=attack)[:1]))
            beam = [(start.with_state(state), following[state]) for state in kept]
            if any(self.is_made_by(Outlook(here, (), left)) for here, left in beam):
                return True
        return False

    def _is_unharmed(self, here: Position) -> bool:
        before, now = self.position.snapshot, here.snapshot
        harmed = {"hull": now.hull < before.hull, "artifact": now.destroyed > before.destroyed}
        return here.result != "lost" and not harmed.get(self.harm)


def _sure_steps(here: Position) -> list[tuple[bytes, bool]]:
    """Each state that can follow, and whether a turn ends on the way."""
    engine = here.engine
    if here.phase in REVEALS:
        blank = transition(here, None)
        return [(blank.after.state, blank.ends_turn)]
    moves = (move for move in engine.candidates(here.state)[:MOST_TRIED] if Move.unpack(move).act != Act.DRAW)
    return [step for move in moves if engine.phase((step := engine.step(here.state, move))[0]) != Phase.TILE]
