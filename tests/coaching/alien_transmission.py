"""The claims of Alien Transmission's coach, tried on the board that a plan and a named threat leave."""

import re

from advisor.games import view_of
from advisor.games.alien_transmission.codes import THREATS, Kind, Mark
from advisor.games.alien_transmission.file.writing import planet_text
from advisor.games.alien_transmission.model import make_move, play_move, split_move, split_play
from tests.coaching.claims import Checker, chance_of, items, pattern

THREAT = r'(?:when .+ strikes|if the threat is "(.+)")'


class AlienTransmission(Checker):
    chooses_actions = True

    def follow(self, steps):
        return self.position.read_plan(steps)

    def boards(self, moves, threat=None):
        """Before the threat and after it, each planet as the position file has it, and each seat's ships."""
        position, rules = self.position, self.position.rules
        named = [card for card in range(THREATS) if rules.threat_name(card) == threat][:1]
        plays = [move for move in moves if split_move(move)[0] == Kind.PLAY]
        before = position.play_out(self.plays(plays), ())[0]
        after = position.board_after([*plays, *(make_move(Kind.THREAT, card) for card in named)])
        return [
            {
                **{
                    str(orbit): planet_text(board, at) for at, orbit in enumerate(rules.orbits[: len(board.population)])
                },
                **{colour.title(): ships for colour, ships in zip(rules.colours, board.ships, strict=False)},
                "marks": {str(orbit): marks for orbit, marks in zip(rules.orbits, board.marks, strict=False)},
            }
            for board in (before, after)
        ]

    def plays(self, moves):
        known = {seat: play for seat, play in enumerate(self.position.snapshot.plays) if play >= 0}
        return known | dict(split_play(split_move(move)[1]) for move in moves)

    def suffers(self, moves, planet, harm, threat=None):
        before, after = (people(board[str(planet)]) for board in self.boards(moves, threat))
        return before > 0 == after if harm in ("falls", "fells", "saves") else after < before

    def loss_harm(self, line, other, planet, harm):
        r"planet (\d) (falls|loses population) when .+ strikes"
        return self.suffers(line, planet, harm) and not self.suffers(other, planet, harm)

    def loss_own_action(self, line, other, planet):
        r"planet (\d) falls before the threat has come"
        return not people(self.boards(line)[0][str(planet)]) and people(self.boards(())[0][str(planet)])

    def gain_saved(self, line, other, verb, planet):
        r'(saves|shields) planet (\d) from ".+"'
        return self.loss_harm(other, line, planet, verb)

    @pattern(
        r"cuts the chance that the \D+ threat (fells|costs) planet (\d)(?: population)? from (.+) to (.+), "
        'above all against "(.+)"'
    )
    def gain_safer(self, line, other, harm, planet, high, low, threat):
        threats = view_of(self.position).forecast(self.position).keys
        risks = [
            sum(each["chance"] for each in threats if self.suffers(moves, planet, harm, each["name"]))
            for moves in (other, line)
        ]
        is_right = all(abs(risk - chance_of(told)) < 0.011 for risk, told in zip(risks, (high, low), strict=True))
        return is_right and self.suffers(other, planet, harm, threat) and not self.suffers(line, planet, harm, threat)

    def gain_sturdier(self, line, other, planet, fewer, more):
        r"makes planet (\d) harder to fell: (\d+) of the unseen threats could do it, instead of (\d+)"
        ours, theirs = (self.boards(moves)[0][str(planet)] for moves in (line, other))
        return ours != theirs and fewer < more <= THREATS - self.position.snapshot.used.bit_count()

    def gain_standing(self, line, other, planet, standing):
        r"(?:keeps planet (\d) standing|gives the table one more planet to lose, beside the (\d) still standing)"
        if planet:
            return self.loss_own_action(other, line, planet) and people(self.boards(line)[0][str(planet)])
        ours, theirs, now = (
            {at for at in board["marks"] if people(board[at])}
            for board in (self.boards(moves)[0] for moves in (line, other, ()))
        )
        return ours - theirs - now and standing == len(now)

    def gain_state(self, line, other, planet, state):
        r"leaves planet (\d) (fortified|free of infiltration)"
        ours, theirs = (self.boards(moves)[0]["marks"][str(planet)] for moves in (line, other))
        return ours & ~theirs & Mark.FORTIFIED if state == "fortified" else theirs & ~ours & Mark.INFILTRATED

    def gain_room(self, line, other, planet):
        r"leaves more room on planet (\d)"
        ours, theirs = (self.boards(moves)[0] for moves in (line, other))
        taken = [people(each[str(planet)]) + (each["marks"][str(planet)] & 3).bit_count() for each in (ours, theirs)]
        return taken[0] < taken[1]

    def gain_people(self, line, other, planet, more, fewer):
        r"leaves planet (\d) with (\d) population instead of (\d)"
        return [people(self.boards(moves)[0][str(planet)]) for moves in (line, other)] == [more, fewer]

    def gain_ships(self, line, other, colour, more, fewer, card, price):
        r"leaves (\w+) (\d) ships? instead of (\d)(?:, and (.+) costs (\d))?"
        cards = {each.name: each.text for each in self.position.rules.action_cards}
        is_priced = not card or f"pay {price} ship" in cards[card]
        return [self.boards(moves)[0][colour] for moves in (line, other)] == [more, fewer] and is_priced

    def gain_answered(self, line, other, planets):
        "will probably get the receivers to shield planets? (.+)"

        def answers(moves):
            sent = self.position.after(moves[0]).snapshot
            waiting = (seat for seat, play in enumerate(sent.plays) if play < 0 and seat != sent.seat)
            return [play_move(seat, sent.expected[seat]) for seat in waiting]

        is_sent = bool(other) and split_move(other[0])[0] == Kind.MESSAGE
        return is_sent and all(
            self.loss_harm(answers(other), answers(line), planet, "shields") for planet in items(planets)
        )

    def gain_teaches(self, line, other):
        "shows the table its symbols for this kind of threat, for later rounds"
        return (
            self.position.step(line[0]) != "transmit none" and other and self.position.step(other[0]) == "transmit none"
        )

    def price_given_up(self, line, other, planets):
        r"(?:probably )?gives up planets? (.+?), which .+"
        likely = [each["name"] for each in view_of(self.position).forecast(self.position).keys]
        boards = [self.boards(line, threat)[1] for threat in ([None] if self.position.snapshot.drawn else likely)]
        return all(any(not people(board[planet]) for board in boards) for planet in items(planets))

    def hints_hold(self, topic, pointer):
        is_known = bool(self.position.snapshot.drawn)
        return {"The threat can be countered.": is_known, "Guard against the likeliest threats.": not is_known}.get(
            topic, True
        )

    def alarm_holds(self, text):
        pattern = rf"If nobody acts, planets? (.+) will fall {THREAT}, and (.+?)\. (.+)\."
        planets, threat, ending, verdict = re.fullmatch(pattern, text).groups()
        idle, chosen = (self.boards(moves, threat)[1] for moves in ((), self.advice.best.moves))
        standing = [planet for planet in idle["marks"] if people(idle[planet])]
        is_lost = not standing or "all-sectors-standing" in self.now.get("variants", ())
        return (
            not set(items(planets)) & set(standing)
            and is_lost == (ending == "the game is lost")
            and (verdict != "It can be stopped" or any(people(chosen[planet]) for planet in items(planets)))
        )


def people(planet):
    return int(planet[0]) if planet[0].isdigit() else 0
