"""The alarm: the game is lost within two turns, if the Paths bring nothing and the choices are the usual ones."""

from advisor.coaching.coach import Alarm
from advisor.games.insecta.codes import Act, Outcome, Terrain
from advisor.games.insecta.model.grid import Face, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.protocol.advice import Advice

TURNS = 2
MOST_MOVES = 40
BLANK = Move.found(Face(Terrain.HILL)).pack()
_CAUSES = {
    Outcome.THIRST: "the last Water is used up",
    Outcome.HUNGER: "night falls, and there is too little Food",
    Outcome.TIME: "the last Challenge is over",
}


def alarm(position: Position, advice: Advice) -> Alarm | None:
    doomed, idle = advice.best.certain and advice.best.win == 0, _loss(position, ())
    if idle is None:
        return Alarm("The game is lost whatever you do.") if doomed else None
    ahead, cause = idle
    if doomed:
        verdict = "The game is lost whatever you do."
    elif any(_loss(position, plan.moves) is None for plan in advice.plans):
        verdict = "It can be stopped."
    else:
        verdict = "The advisor sees no sure way to stop it."
    return Alarm(f"If the Paths bring nothing, the game is lost {('this', 'next')[ahead]} turn, as {cause}. {verdict}")


def _loss(position: Position, moves: tuple[int, ...]) -> tuple[int, str] | None:
    """In how many turns it comes, and why. Nothing is foreseen past a card that has to be drawn."""
    ahead = 0
    for number in range(MOST_MOVES):
        move = moves[number] if number < len(moves) else _usual(position)
        if move is None:
            return None
        state, ended = position.referee.step(position.state, move)
        position = position.with_state(state)
        if position.now.outcome:
            cause = _CAUSES.get(Outcome(position.now.outcome))
            return (ahead, cause) if cause else None
        if (ahead := ahead + ended) == TURNS:
            break
    return None


def _usual(position: Position) -> int | None:
    """The fixed rule's move. Where it has to explore, that is an unseen Path with no toll if there is one."""
    if position.pending == "terrain":
        return BLANK
    now, grid = position.now, position.catalog.grid
    avoided = now.known
    for insect in paths(now.insects):
        avoided |= grid.neighbours(insect, diagonally=True)
    plain = (
        move
        for move in position.legal
        if (each := Move.unpack(move)).act == Act.EXPLORE and not avoided >> each.first & 1
    )
    return next(plain, next(iter(position.legal), None))
