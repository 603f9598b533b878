"""A plan's reasons and hints, and what sets a rival apart from it, in sentences."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from advisor.coaching.coach import Coach, Mention, Moves, Reason
from advisor.coaching.futures import Future
from advisor.coaching.omissions import Omission, ranked
from advisor.protocol.advice import Plan
from advisor.text.sentences import capital, listing

SECOND, SECOND_STEP = 0.6, 0.15  # of the first one's worth: what another difference needs to be told, and another step
POOR = 1.5  # in actions: nothing is said in favour of a plan that gives up more
MOST_TRIED = 4  # steps, and reasons of each, for one that the steps do not say themselves
MOST_SIGHTS = MOST_SENTENCES = 3
FUTURES = (3, 8)  # the fewest and the most
A_FUTURE = 100  # simulations, roughly
WINS = "wins the game"
ONLY_STEP = "There is no other legal step."
WINNING = "The game can be won for certain."


class Voice(NamedTuple):
    """How the two plans are called."""

    loss: str
    best: str
    rival: str


ADVISING = Voice("With this plan", "The best plan", "this plan")
REVIEWING = Voice("With what you played", "The better plan", "what you played")


class Point(NamedTuple):
    """What one step is for."""

    omission: Omission
    reason: Reason

    def repeats(self, other: "Point") -> bool:
        return self.omission is other.omission or self.reason.idea == other.reason.idea


class Case:
    """For one plan, which is taken to be the best. It may spend about so many simulations."""

    def __init__(self, coach: Coach[Any], plan: Plan, simulations: int) -> None:
        self._coach, self._plan, self._simulations = coach, plan, simulations
        self._position = coach.position
        self._purposes: dict[int, list[Reason]] = {}  # by a move's index

    @cached_property
    def steps(self) -> list[Omission]:
        """The costliest first."""
        return ranked(self._coach, self._plan.moves, self._simulations)

    @cached_property
    def points(self) -> list[Point]:
        """That of the costliest step, and that of another if it matters too or the first is forced."""
        points: list[Point] = []
        for omission in self._in_order()[:MOST_TRIED]:
            cost, told = omission.cost, (point for point in points if point.reason.worth < inf)
            weight = max((point.omission.cost.value for point in told), default=0)
            if points and (len(points) > 1 or cost.value <= max(SECOND_STEP * weight, cost.error / 2)):
                break
            if (point := self._point(omission)) and not any(point.repeats(other) for other in points):
                points.append(point)
        return points

    def reasons(self, rivals: Iterable[Plan]) -> tuple[str, ...]:
        """A plan with no step that could be otherwise, such as one that does nothing, is held against its rivals."""
        plan, told = self._plan, [*map(self._sentence, self.points)]
        if plan.certain and plan.win == 1:
            if plan.stops_at == "game over":
                winning = self._coach.differences(plan.moves, ())
                return (f"This {next((each.gain for each in winning if each.gain.startswith(WINS)), WINS)}.",)
            return ("With the steps that follow, this wins the game whatever is turned up.", *told[:1])
        if len(self._position.engine.legal(self._position.state)) == len(plan.steps) == 1 and not told:
            return (ONLY_STEP,)
        leads = (
            f'Compared with "{self._position.spoken(*rival.steps)}", this {each.gain}.'
            for rival in rivals
            for each in self.leads(rival.moves)
            if each.gain and not each.is_plain
        )
        return tuple(told or islice(leads, 1))

    def hints(self) -> tuple[str, str, tuple[str, ...]]:
        """The first two, and the places that the second points at."""
        plan, points = self._plan, self.points[:1]
        steps = [point.omission for point in points] or self._in_order()[:1]
        mentions = [self._coach.mention(each.state, plan.moves[each.at]) for each in steps]
        seen: list[Reason | Mention] = [*(point.reason for point in points), *mentions]
        topics = [WINNING] if plan.certain and plan.win == 1 else [point.reason.topic for point in points]
        sights = [*dict.fromkeys(sight for each in seen for sight in each.sights)]
        return (
            " ".join(topics)
            or ("No single fact decides this." if steps else "There is little to be done in this turn."),
            f"Look at {listing(sights[-MOST_SIGHTS:])}." if sights else "The next hint is the plan.",
            tuple(dict.fromkeys(place for each in seen for place in each.places)),
        )

    def averts_a_loss(self, omission: Omission) -> bool:
        return bool(self._purpose(omission)) and any(each.loss for each in self._purposes[omission.at])

    def leads(self, rival: Moves) -> Iterable[Reason]:
        return self._coach.differences(self._plan.moves, rival, self._futures)

    def against(self, rival: Plan, leads: Sequence[Reason] | None = None, voice: Voice = ADVISING) -> tuple[str, ...]:
        """Where the best plan does better, what the rival has to offer, and its price. Only what differs is said."""
        leads = _weightiest(self.leads(rival.moves) if leads is None else leads)
        losses, gains = [each.loss for each in leads if each.loss], [each.gain for each in leads if not each.loss]
        told = [f"{voice.loss}, {'. Also, '.join(losses)}."] * bool(losses)
        told += [f"{voice.best} {'. It also '.join(gains)}."] * bool(gains)
        merits = () if told and rival.actions_lost >= POOR else self._coach.differences(rival.moves, self._plan.moves)
        least, said = min((SECOND * each.worth for each in leads), default=0), {"", *(each.gain for each in leads)}
        offers = (each for each in merits if each.gain not in said and not each.is_plain and each.worth >= least)
        subject = f"In its favour, {voice.rival}" if told else capital(voice.rival)
        told += [f"{subject} {each.gain}." for each in islice(offers, 1)]
        return (*told, *(self.sacrifices(rival) if voice is ADVISING and not losses else ()))[:MOST_SENTENCES]

    def losses(self, rival: Plan) -> tuple[str, ...]:
        """What a player's own steps lose, and not the ones that the search went on with. It gives no plan away."""
        whole, given = (
            [each.loss for each in self._coach.differences(self._plan.moves, moves) if each.loss]
            for moves in (rival.moves, rival.moves[: rival.given or None])
        )
        return tuple(f"{capital(loss)}." for loss in whole if loss in given)[:1]

    def sacrifices(self, plan: Plan) -> tuple[str, ...]:
        shared = () if plan.moves == self._plan.moves else self._coach.sacrifices(self._plan.moves)
        own = [
            each for each in self._coach.sacrifices(plan.moves) if each not in shared and plan.stops_at != "game over"
        ]
        return (f"This {', and '.join(own) if len(own) == 2 else listing(own)}.",) if own else ()

    @cached_property
    def _futures(self) -> list[Future]:
        """Until each player has had another turn."""
        coach, many = self._coach, min(max(self._simulations // A_FUTURE, FUTURES[0]), FUTURES[1])
        return [
            coach.quick_play(seed).play(self._plan.moves, coach.foresight)
            for seed in range(many * bool(coach.foresight))
        ]

    @cached_property
    def _pending(self) -> Omission | None:
        """The choice that the table waits for. It is explained first, whatever else the plan goes on to do."""
        choices = (each for each in self.steps if each.rivals and self._position.decision() != "actions")
        return min(choices, key=lambda each: each.at, default=None)

    def _in_order(self) -> list[Omission]:
        return sorted(self.steps, key=lambda each: each is not self._pending)

    def _point(self, omission: Omission) -> Point | None:
        """It goes to the last step that has it too, so the point of "teleport; kill" is the kill's."""
        if (reason := self._purpose(omission)) is None:
            return None
        followers = (each for each in self.steps if each.at in omission.needed_by and omission is not self._pending)
        for later in sorted(followers, key=lambda each: -each.at):
            if same := self._purpose(later, reason.idea):
                return Point(later, same)
        return Point(omission, reason)

    def _purpose(self, omission: Omission, idea: Hashable = None) -> Reason | None:
        if omission.at not in self._purposes:
            found = self._coach.purposes(self._plan.moves, omission.at, omission.line.moves, self._futures)
            self._purposes[omission.at] = [
                *islice((each for each in found if _words(omission, each, "", "")), MOST_TRIED)
            ]
        return next((each for each in self._purposes[omission.at] if idea in (None, each.idea)), None)

    def _sentence(self, point: Point) -> str:
        omission, reason = point
        name = self._coach.mention(omission.state, self._plan.moves[omission.at]).name
        alone = len(self.steps) == 1
        return _words(
            omission, reason, "This" if alone else capital(name), "Otherwise" if alone else f"Without {name},"
        )


def _words(omission: Omission, reason: Reason, subject: str, otherwise: str) -> str:
    """Empty if nothing can be said. What would happen otherwise is known only if there is just one other way."""
    if reason.loss and omission.rivals <= 1:
        return f"{otherwise} {reason.loss}."
    return f"{subject} {reason.gain}." if reason.gain and not reason.is_plain else ""


def _weightiest(reasons: Iterable[Reason]) -> list[Reason]:
    """One or two. What the steps themselves show is said only for want of anything else."""
    first: list[Reason] = []
    for each in islice(reasons, MOST_TRIED):
        first += [each] * all((each.loss or each.gain) != (other.loss or other.gain) for other in first)
    told = [each for each in first if each.loss or not each.is_plain] or first[:1]
    return [each for each in told[:2] if each is told[0] or each.worth > SECOND * told[0].worth]
