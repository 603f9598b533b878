"""Where one line leaves the planets and the starbases better off than another, over the threats that may come.

A difference's worth is the evaluation's: today's board is judged with that one planet as each line leaves it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from advisor.coaching.coach import Reason
from advisor.games.alien_transmission.coach.rounds import Round, places, threat_names
from advisor.games.alien_transmission.codes import OPEN_TABLE, THREATS, Kind, Mark, Phase
from advisor.games.alien_transmission.model import Board, Snapshot, split_message, split_move
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.view.plans import LIKELY, expected_plays, planets_text, possible_threats
from advisor.search.lines import score_of
from advisor.text.sentences import count, percent

TOKENS = Mark.INFILTRATED | Mark.FORTIFIED
CLEARLY = 0.015  # less likely
BUILDING = "Build up your sector for the threats to come."
Planet = tuple[int, int]  # its population and its tokens


class Comparison:
    def __init__(self, position: Position) -> None:
        self._position, self._now, self._threats = position, position.snapshot, possible_threats(position)
        self._alone = cache(self._with_planet)

    def reasons(self, ours: Sequence[int], theirs: Sequence[int]) -> list[Reason]:
        position = self._position
        plays = [position.plays_after(moves) for moves in (ours, theirs)]
        found = [*self._message(ours, theirs)]
        if plays[0] != plays[1]:
            before = [position.play_out(each, ())[0] for each in plays]
            rounds = [
                (cards, chance, Round.of(position, plays[0], cards), Round.of(position, plays[1], cards))
                for cards, chance in self._threats
            ]
            found += (reason for at in position.rules.planets for reason in self._planet(at, rounds))
            found += (reason for seat in position.rules.seats for reason in self._starbase(seat, *before))
        return sorted(found, key=lambda each: -each.worth)

    def _planet(self, at: int, rounds: Sequence[tuple[Sequence[int], float, Round, Round]]) -> Iterator[Reason]:
        """Each threat's part of the worth goes to the harm that it is kept from, or else to what is built."""
        worths, causes = defaultdict[str, float](float), dict[str, Sequence[int]]()
        for cards, chance, ours, theirs in rounds:
            if (mine := _of(ours.after, at)) != (other := _of(theirs.after, at)):
                harm = (
                    "falls"
                    if theirs.falls(at) and mine[0]
                    else "shrinks"
                    if theirs.shrinks(at) and not ours.shrinks(at)
                    else ""
                )
                worths[harm] += chance * (self._score(self._alone(at, mine)) - self._score(self._alone(at, other)))
                causes.setdefault(harm, cards)
        name, sights = planets_text(self._position, [at]), places(self._position, [at])
        topic = "The threat can be countered." if self._now.drawn else "Guard against the likeliest threats."
        for harm in (harm for harm in worths if harm and worths[harm] > 0):
            risks = [sum(each[1] for each in rounds if getattr(each[side], harm)(at)) for side in (2, 3)]
            cause, verb = threat_names(self._position, causes[harm]), "falls" if harm == "falls" else "loses population"
            reason = Reason("unguarded", None, worths[harm], topic, (name,), sights)
            if self._now.drawn:
                gain = f"{'saves' if harm == 'falls' else 'shields'} {name} from {cause}"
                yield reason._replace(gain=gain, loss=f"{name} {verb} when {cause} strikes")
            elif risks[1] - risks[0] >= CLEARLY:
                least = percent(risks[0]) if risks[0] else "none"
                deed = f"fells {name}" if harm == "falls" else f"costs {name} population"
                threat = "the round's first threat" if self._now.storm else "the next threat"
                gain = f"cuts the chance that {threat} {deed} from {percent(risks[1])} to {least}"
                yield reason._replace(gain=f"{gain}, above all against {cause}")
        mine, other = (_of(each.before, at) for each in rounds[0][2:])
        met = [_of(each.after if self._now.drawn else each.before, at) for each in rounds[0][2:]]
        is_doomed = sum(chance for _, chance, ours, _ in rounds if ours.falls(at)) >= LIKELY
        if worths.get("", 0) > 0 and mine[0] and mine != other and not is_doomed:
            reason = Reason("building", at, worths[""], BUILDING, (name,), sights, *self._built(at, mine, other, met))
            yield from [reason] * bool(reason.gain)

    def _built(self, at: int, mine: Planet, other: Planet, met: Sequence[Planet]) -> tuple[str, str, bool]:
        """The gain, the loss, and whether it only says what the action does. An unseen threat meets them as ``met``."""
        name = planets_text(self._position, [at])
        standing = sum(map(bool, self._now.board.population))
        if not other[0] and self._now.board.population[at]:
            return f"keeps {name} standing", f"{name} falls before the threat has come", False
        if not other[0]:
            return f"gives the table one more planet to lose, beside the {standing} still standing", "", False
        fewer, more = (self._fatal(at, each) for each in met)
        if fewer < more and self._now.left > 1:
            return (
                f"makes {name} harder to fell: {fewer} of the unseen threats could do it, instead of {more}",
                "",
                False,
            )
        if mine[0] > other[0]:
            return f"leaves {name} with {mine[0]} population instead of {other[0]}", "", False
        if mine[1] & ~other[1] & Mark.FORTIFIED:
            return f"leaves {name} fortified", "", True
        if other[1] & ~mine[1] & Mark.INFILTRATED:
            return f"leaves {name} free of infiltration", "", True
        is_roomier = mine[0] + mine[1].bit_count() < other[0] + other[1].bit_count()
        return f"leaves more room on {name}" * is_roomier, "", True

    def _starbase(self, seat: int, ours: Board, theirs: Board) -> Iterator[Reason]:
        if (ships := ours.ships[seat]) <= theirs.ships[seat]:
            return
        rules, colour, board = self._position.rules, self._position.notation.colour(seat), self._now.board
        scores = [
            self._score(
                self._open(Board(board.population, board.marks, [*board.ships[:seat], each, *board.ships[seat + 1 :]]))
            )
            for each in (ships, theirs.ships[seat])
        ]
        prices = (
            (action.fields["pay_ships"], card.name)
            for action, card in zip(rules.actions, rules.action_cards, strict=True)
        )
        gain = f"leaves {colour} {count(ships, 'ship')} instead of {theirs.ships[seat]}"
        if goal := min((each for each in prices if each[0] > theirs.ships[seat]), default=None):
            gain += f", and {goal[1]} costs {goal[0]}"
        sights = (f"{colour}'s starbase",)
        yield Reason(
            "ships", seat, max(0, scores[0] - scores[1]), BUILDING, sights, (colour.lower(),), gain, is_plain=not goal
        )

    def _message(self, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[Reason]:
        position = self._position
        if position.phase != Phase.SEND or ours[0] == theirs[0]:
            return
        sent = [position.after(moves[0]) for moves in (ours, theirs)]
        worth = max(0.0, self._score(sent[0]) - self._score(sent[1]))
        with_us, with_them = (Round.of(position, expected_plays(each), self._now.drawn) for each in sent)
        others = (at for at in position.rules.planets if at // 2 != self._now.seat and with_us.after.population[at])
        if kept := [at for at in others if with_them.shrinks(at) and not with_us.shrinks(at)]:
            names, topic = planets_text(position, kept), "The others can counter this threat, if they understand you."
            gain = f"will probably get the receivers to shield {names}"
            yield Reason("messages", None, worth, topic, (names,), places(position, kept), gain)
        elif _speaks(ours[0]) and not _speaks(theirs[0]) and self._now.left > 1:
            gain = "shows the table its symbols for this kind of threat, for later rounds"
            yield Reason("messages", None, worth, "The table has to learn your symbols.", ("the symbols",), gain=gain)

    def _fatal(self, at: int, planet: Planet) -> int:
        """How many of the threats that are still unseen would fell it, if nobody acted."""
        alone, unseen = self._alone(at, planet), (card for card in range(THREATS) if not self._now.used >> card & 1)
        return sum(not alone.play_out({}, [card])[0].population[at] for card in unseen)

    def _with_planet(self, at: int, planet: Planet) -> Position:
        board = self._now.board
        population, marks = (
            [*each[:at], part, *each[at + 1 :]]
            for each, part in zip((board.population, board.marks), planet, strict=True)
        )
        return self._open(Board(population, marks, board.ships))

    def _open(self, board: Board) -> Position:
        """At the start of a round, for one mind that plays every seat."""
        now = self._now
        table = Snapshot(OPEN_TABLE, now.size, now.left, now.lookout, board, now.seen, all_sectors=now.all_sectors)
        return self._position.with_state(table.pack(self._position.engine))

    def _score(self, table: Position) -> float:
        return score_of(table.engine, table.state)


def _of(board: Board, at: int) -> Planet:
    return board.population[at], board.marks[at] & TOKENS


def _speaks(move: int) -> bool:
    kind, message = split_move(move)
    return kind == Kind.MESSAGE and bool(split_message(message))
