"""The coaching of Alien Transmission. Its unit is one move: what the best action gains over one picked blindly.

A fact holds for this seat's action and those that it knows of. What the other seats may do is left out.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Alarm, Coach, Outline, Reason
from advisor.games.alien_transmission.codes import OPEN_TABLE, Mark, Phase
from advisor.games.alien_transmission.model import Board
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.view.plans import expected_plays, given_up, planets_text, possible_threats
from advisor.protocol.advice import Advice, Plan
from advisor.text.sentences import count, listing

LIKELIEST, WORTH_GUARDING = 6, 0.04  # the threats that a reason may name: how many, and their least chance
ALARMING = 0.5  # the chance of a fall


class _Round(NamedTuple):
    before: Board  # once the actions are made
    after: Board  # and once the threat has struck

    def falls(self, at: int) -> bool:
        return self.before.population[at] > 0 and not self.after.population[at]

    def shrinks(self, at: int) -> bool:
        return self.after.population[at] < self.before.population[at]

    def is_infiltrated(self, at: int) -> bool:
        return bool(self.after.marks[at] & ~self.before.marks[at] & Mark.INFILTRATED)

    def ships_lost(self, seat: int) -> int:
        return self.before.ships[seat] - self.after.ships[seat]


_HARMS = (  # the worst first, each with its weight
    (9, "falls", "fall", _Round.falls),
    (6, "loses population", "lose population", _Round.shrinks),
    (5, "becomes infiltrated", "become infiltrated", _Round.is_infiltrated),
)


class AlienTransmissionCoach(Coach[Position]):
    loss_curve = LossCurve(0.075, 0.016)  # not fitted to this game: these are about what Dangerous Planet has

    @property
    def turns_left(self) -> float:
        return self.position.snapshot.left

    def blind_moves(self, state: bytes) -> Sequence[int]:
        return super().blind_moves(state) if self.position.engine.phase(state) == Phase.ACT else ()

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """At an open table, where a plan has several actions, any of them may be picked blindly."""
        if self.position.snapshot.seat != OPEN_TABLE or plan.stops_at == "game over":
            return []
        before, after = plan.moves[:index], plan.moves[index + 1 :]
        blind = self.blind_moves(self.position.after(*before).state)
        return self.states_after([(*before, move, *after) for move in blind if move != plan.moves[index]])

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        ours, theirs = self._plays(plan), self._plays(other)
        found = [*self._warned(plan, other), *self._built(self._round(ours, ()).before, self._round(theirs, ()).before)]
        for cards, chance in possible_threats(self.position)[:LIKELIEST]:
            if chance >= WORTH_GUARDING and (saved := self._saved(cards, chance, ours, theirs)):
                return [*saved, *found]
        return found

    def sacrifices(self, plan: Plan) -> Sequence[str]:
        return given_up(self.position, plan.moves)

    def alarm(self, advice: Advice) -> Alarm | None:
        now, idle, threats = self.position.snapshot, self._plays(None), possible_threats(self.position)
        falls = [(cards, chance, fallen) for cards, chance in threats if (fallen := self._last_to_fall(cards))]
        if sum(chance for _, chance, _ in falls) < ALARMING:
            return None
        cards, _, fallen = falls[0]
        lost = now.all_sectors or not any(self._round(idle, cards).after.population)
        ending = "the game is lost" if lost else "a sector is left empty"
        text = f"If nobody acts, {self._planets(fallen)} will fall {self._to(cards)}, and {ending}."
        chosen = self._round(self._plays(advice.best), cards).after.population
        open_sectors = {at // 2 for at in fallen} - {at // 2 for at in fallen if chosen[at]}
        if not open_sectors:
            verdict = "It can be stopped"
        elif open_sectors <= {at // 2 for at in fallen if self._can_save(at, cards)}:
            verdict = "It can be stopped, though the best plan puts other things first"
        else:
            verdict = "The advisor sees no sure way to stop it"
        return Alarm(f"{text} {verdict}.", tuple(map(self._name, fallen)))

    def coming_round(self, plan: Plan) -> Sequence[Outline]:
        """This round's other receivers, each by its own guess at the threat."""
        notation, plays = self.position.notation, expected_plays(self.position.after(*plan.moves))
        return [Outline(notation.colour(seat), notation.play_text(seat, play)) for seat, play in plays.items()]

    def _plays(self, plan: Plan | None) -> dict[int, int]:
        return self.position.plays_after(plan.moves if plan else ())

    def _round(self, plays: Mapping[int, int], cards: Sequence[int]) -> _Round:
        return _Round(self.position.play_out(plays, ())[0], self.position.play_out(plays, cards)[0])

    def _last_to_fall(self, cards: Sequence[int]) -> list[int]:
        """The planets of each of this seat's sectors that the threat would leave empty."""
        before, after = self._round(self._plays(None), cards)
        seat, planets = self.position.snapshot.seat, range(len(before.population))
        ours = (at for at in planets if before.population[at] and seat in (OPEN_TABLE, at // 2))
        return [at for at in ours if not after.population[at] and not after.population[at ^ 1]]

    def _answers(self, plan: Plan | None) -> dict[int, int]:
        """What the receivers will probably play after the plan's message."""
        if plan is None or self.position.phase != Phase.SEND:
            return {}
        return expected_plays(self.position.after(plan.moves[0]))

    def _warned(self, plan: Plan, other: Plan | None) -> Iterator[Reason]:
        ours, theirs, cards = self._answers(plan), self._answers(other), self.position.snapshot.drawn
        if not ours or ours == theirs:
            return
        with_us, with_them = (self._round(answers, cards) for answers in (ours, theirs))
        kept = [
            at
            for at, people in enumerate(with_us.before.population)
            if people == with_us.after.population[at] > 0 and with_them.shrinks(at)
        ]
        if kept:
            clause = f"the receivers will probably answer these symbols in a way that shields {self._planets(kept)}"
            yield self._about(kept, clause, 7, "The others can counter this threat, if they understand you.")

    def _can_save(self, planet: int, cards: Sequence[int]) -> bool:
        position, seat, known = self.position, planet // 2, self._plays(None)
        plays = () if seat in known else position.allowed_plays(seat)
        return any(position.play_out(known | {seat: play}, cards)[0].population[planet] for play in plays)

    def _saved(
        self, cards: Sequence[int], chance: float, ours: Mapping[int, int], theirs: Mapping[int, int]
    ) -> list[Reason]:
        """The worst that the threat does after their plays, and not after ours."""
        with_us, with_them = self._round(ours, cards), self._round(theirs, cards)
        topic = "The threat can be countered." if chance == 1 else "Guard against the likeliest threats."
        for weight, one, many, is_harmed in _HARMS:
            planets = range(len(with_us.before.population))
            if spared := [at for at in planets if is_harmed(with_them, at) and not is_harmed(with_us, at)]:
                clause = f"{self._planets(spared)} {many if spared[1:] else one} {self._to(cards)}"
                return [self._about(spared, clause, weight + 3 * chance, topic)._replace(averted=True)]
        for seat in self.position.rules.seats:
            if (lost := with_them.ships_lost(seat)) and not with_us.ships_lost(seat):
                clause = f"loses {count(lost, 'ship')} {self._to(cards)}"
                return [self._starbase(seat, clause, 3 + 3 * chance, topic)._replace(averted=True)]
        return []

    def _built(self, ours: Board, theirs: Board) -> Iterator[Reason]:
        topic = "Build up your sector for the threats to come."
        alive = [at for at, people in enumerate(ours.population) if people]
        living = self.position.snapshot.board.population
        gains = [
            ("reclaimed", 7, [at for at in alive if not living[at] and not theirs.population[at]]),
            ("free of infiltration", 5, [at for at in alive if theirs.marks[at] & ~ours.marks[at] & Mark.INFILTRATED]),
        ]
        for mark in (mark for mark in Mark if mark != Mark.INFILTRATED):
            marked = [at for at in alive if ours.marks[at] & ~theirs.marks[at] & mark]
            lasts = mark == Mark.FORTIFIED
            gains.append((mark.name.lower() + " for this round" * (not lasts), 5 if lasts else 4, marked))
        for words, weight, planets in gains:
            if planets:
                yield self._about(
                    planets, f"{self._planets(planets)} {'are' if planets[1:] else 'is'} {words}", weight, topic
                )
        for at in alive:
            if ours.population[at] > (fewer := theirs.population[at]) and living[at]:
                clause = f"{self._planets([at])} has {ours.population[at]} population instead of {fewer}"
                yield self._about([at], clause, 3.9, topic)
        for seat, ships in enumerate(ours.ships):
            if ships > theirs.ships[seat]:
                yield self._starbase(seat, f"has {count(ships, 'ship')} instead of {theirs.ships[seat]}", 3.8, topic)

    def _about(self, planets: Sequence[int], clause: str, weight: float, topic: str) -> Reason:
        return Reason(clause, weight, topic, f"Look at {self._planets(planets)}.", tuple(map(self._name, planets)))

    def _starbase(self, seat: int, words: str, weight: float, topic: str) -> Reason:
        colour = self.position.notation.colour(seat)
        return Reason(f"{colour} {words}", weight, topic, f"Look at {colour}'s starbase.", (colour.lower(),))

    def _planets(self, planets: Sequence[int]) -> str:
        return planets_text(self.position, planets)

    def _name(self, planet: int) -> str:
        return str(self.position.rules.orbits[planet])

    def _to(self, cards: Sequence[int]) -> str:
        names = listing(f'"{self.position.rules.threat_name(card)}"' for card in cards)
        return f"when {names} strikes" if self.position.snapshot.drawn else f"if the threat is {names}"
