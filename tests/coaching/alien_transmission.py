"""The claims of Alien Transmission's coach, tried on the board that a plan and a named threat leave."""

import re

from advisor.games import view_of
from advisor.games.alien_transmission.codes import THREATS, Kind, Mark
from advisor.games.alien_transmission.file.writing import planet_text
from advisor.games.alien_transmission.model import make_move, play_move, split_move, split_play
from tests.coaching.claims import Checker, items

THREAT = r'(?:when .+ strikes|if the threat is "(.+)")'


class AlienTransmission(Checker):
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

    def claim_harm(self, line, other, planets, harm, threat):
        def suffers(moves, planet):
            before, after = (board[planet] for board in self.boards(moves, threat))
            if harm.startswith("fall"):
                return people(before) > 0 == people(after)
            return (
                people(after) < people(before) if "population" in harm else "infilt" in after and "infilt" not in before
            )

        return all(suffers(line, planet) and (other is line or not suffers(other, planet)) for planet in items(planets))

    claim_harm.__doc__ = r"planets? (.+?) (falls?|loses? population|becomes? infiltrated) " + THREAT

    def claim_given_up(self, line, other, planets):
        r"this (?:probably )?gives up planets? (.+?), which .+"
        likely = [each["name"] for each in view_of(self.position).forecast(self.position).keys]
        boards = [self.boards(line, threat)[1] for threat in ([None] if self.position.snapshot.drawn else likely)]
        return all(any(not people(board[planet]) for board in boards) for planet in items(planets))

    def claim_wreck(self, line, other, colour, lost, threat):
        before, after = self.boards(line, threat)
        return before[colour] - after[colour] == lost

    claim_wreck.__doc__ = r"(\w+) loses (\d) ships? " + THREAT

    def claim_state(self, line, other, planets, state):
        r"planets? (.+?) (?:is|are) (reclaimed|free of infiltration|\w+)(?: for this round)?"

        def holds(moves, planet):
            board = self.boards(moves)[0]
            if state in ("reclaimed", "free of infiltration"):
                return people(board[planet]) if state == "reclaimed" else "infilt" not in board[planet]
            return board["marks"][planet] & Mark[state.upper()]

        return all(holds(line, planet) and not holds(other, planet) for planet in items(planets))

    def claim_people(self, line, other, planet, more, fewer):
        r"planet (\d) has (\d) population instead of (\d)"
        return [people(self.boards(moves)[0][str(planet)]) for moves in (line, other)] == [more, fewer]

    def claim_ships(self, line, other, colour, more, fewer):
        r"(\w+) has (\d) ships? instead of (\d)"
        return [self.boards(moves)[0][colour] for moves in (line, other)] == [more, fewer]

    def claim_answered(self, line, other, planets):
        "the receivers will probably answer these symbols in a way that shields planets? (.+)"
        sent = self.position.after(line[0]).snapshot
        answers = [
            play_move(seat, sent.expected[seat])
            for seat, play in enumerate(sent.plays)
            if play < 0 and seat != sent.seat
        ]
        before, after = self.boards(answers)
        return all(people(before[planet]) == people(after[planet]) > 0 for planet in items(planets))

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
