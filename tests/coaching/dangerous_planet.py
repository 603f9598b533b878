"""The claims of Dangerous Planet's coach."""

import heapq
import re
from itertools import count

from advisor import search
from advisor.base.names import fold
from advisor.games.dangerous_planet.phrases.plain import brief_words
from tests.coaching.claims import Checker, items

BLANKS = {"action": "end", "override": "accept", "tile": "tile nothing", "alert": "alert nothing"}
SYSTEMS = {"comm system": "comm", "external scanners": "scanners", "internal sensors": "sensors"}
WHEN = r"(this turn|next turn|in \d turns)(?: by (.+?))?(?:, instead of (\d+))?(?:, unless someone steps in)?"
ENDINGS = {"Hull": "Shuttle destroyed", "Artifact": "Artifacts destroyed", "Bug": "Bug supply", "Alert": "Alerts ran"}


class Line:
    """Some steps, and then a round in which nobody acts."""

    def __init__(self, position, steps, turns=None):
        self.steps, self.turn = steps, position.document().get("turn")
        self.stop = here = position.apply(*steps)
        self.docs, self.starts, self.overrides, self.guessed = [position.document()], {}, {}, False
        turns = turns or max(4, 1 + len(self.docs[0]["crew"]))
        while True:
            doc = here.document()
            if here.result != "playing" or doc["turn"] != self.docs[-1]["turn"]:
                self.docs.append(doc)
            if here.result != "playing" or len(self.docs) > turns:
                break
            if len(self.docs) > 1 and here.pending in ("action", "override"):
                (self.starts if here.pending == "action" else self.overrides).setdefault(doc["turn"], here)
            self.guessed |= here.pending == "skill" and len(self.docs) == 1
            here = here.apply(
                "unlock by hand" if here.pending == "relic" else BLANKS.get(here.pending) or here.moves()[0]
            )
        self.end, self.settled = here, self.docs[1]

    def harm(self, kind, ahead):
        """In that turn."""
        if ahead + 1 >= len(self.docs):
            return 0
        before, after = self.docs[ahead : ahead + 2]
        return {
            "game": self.end.result == "lost" and ahead + 2 == len(self.docs),
            "hull": before["shuttle"]["hull"] - after["shuttle"]["hull"],
            "artifact": after["shuttle"]["destroyed"] - before["shuttle"]["destroyed"],
        }[kind]

    def is_safe(self, kind, turns):
        return not any(self.harm(each, ahead) > 0 for ahead in range(turns) for each in (kind, "game"))


def member(doc, role):
    return next(each for each in doc["crew"] if fold(each["role"]) == fold(role))


def ahead_of(when):
    return {"this turn": 0, "next turn": 1}.get(when, int(when[3]) if when[3].isdigit() else None)


def bugs(doc):
    return sum(doc.get("bugs", {}).values())


def snake(name):
    return fold(name).replace(" ", "_")


class DangerousPlanet(Checker):
    def follow(self, steps):
        return Line(self.position, steps)

    def way_home(self, place):
        tunnels = self.position.scenario.tunnels
        way = [tunnels.location("shuttle" if place == "the Shuttle" else place)]
        while way[-1]:
            way.append(tunnels.toward_shuttle(way[-1]))
        return way

    def alert(self, line):
        """How a sentence calls the Alert that a file gives so."""
        return line != "?" and brief_words(
            self.position.scenario.alert_face(re.sub("^(yellow|orange|red): ", "", line))
        )

    def has_cause(self, line, ahead, causes):
        doc = line.docs[ahead]
        for cause in re.findall(r'the Bugs at \w+|Bugs from tunnel \w|the Alert ".*?"', causes or ""):
            if cause.startswith("the Alert"):
                found = cause[11:-1] in map(
                    self.alert, (doc["alerts"].get("drawn", "?"), *doc["alerts"]["face_up"][:2])
                )
            elif cause.startswith("the Bugs"):
                found = cause[12:] in self.now["bugs"]
            else:
                found = bugs(doc) or bugs(line.stop.document()) or "bugs" in str(doc["alerts"])
            if not found:
                return False
        return True

    def claim_lost(self, line, other, when, straw, causes):
        r"the game is lost (this turn|next turn|in \d turns), as (.+?)(?: by (.+?))?(?:, unless someone steps in)?"
        ending = next(ending for word, ending in ENDINGS.items() if word in straw)
        ahead = ahead_of(when)
        return line.harm("game", ahead) and line.end.ending.startswith(ending) and self.has_cause(line, ahead, causes)

    def claim_damage(self, line, other, number, what, when, causes, instead):
        kind, ahead = what.lower(), ahead_of(when)
        spared = (
            other is line
            or other.stop.pending in ("tile", "skill", "relic")
            or other.harm(kind, ahead) == (instead or 0)
        )
        return line.harm(kind, ahead) == number and spared and self.has_cause(line, ahead, causes)

    claim_damage.__doc__ = r"(\d+) (Hull|Artifact)(?: marker)?s? (?:is|are) (?:taken|destroyed) " + WHEN

    def claim_struck(self, line, other, whom, how, when, causes, instead):
        before, after = line.docs[ahead_of(when) :][:2]
        names = [name.removeprefix("the ").removeprefix("The ") for name in items(whom)]
        if how == "injured":
            return all(member(after, name)["injured"] for name in names)
        lost = set(after["devices"].get("destroyed", ())) - set(before["devices"].get("destroyed", ()))
        return lost == set(map(snake, names))

    claim_struck.__doc__ = r"(the \D+?) (?:is|are) (injured|destroyed) " + WHEN

    def claim_put_off(self, line, other, actions, what):
        r"(\d+) actions? (?:is|are) left afterwards, enough to save the (game|Hull|Artifact)s?"
        return line.stop.document()["actions_left"] == actions and self.can_stop(line.steps, what.lower(), 1)

    def claim_win(self, line, other):
        "this wins the game"
        return line.stop.result == "won"

    def claim_collects(self, line, other, gain, total, target):
        r"the crew collects (\d+) Artifacts?, which makes (\d+) of (\d+)"
        collected = line.stop.document()["shuttle"]["collected"]
        return (collected, self.now["shuttle"]["collected"] + gain, self.position.rules.target) == (
            total,
            total,
            target,
        )

    def claim_carries(self, line, other, number):
        r"the crew then carries (\d+) Artifacts?"
        return sum(each.get("carrying", 0) for each in line.stop.document()["crew"]) == number

    def claim_explores(self, line, other, tile, actions, hidden):
        r"tile (\w+) is explored(?: with (\d+) actions? left)?(?:, as the tiles still hide (\d+) Artifacts?)?"
        stop, shuttle = line.stop.document(), self.now["shuttle"]
        in_sight = sum(self.now.get("artifacts", {}).values()) + sum(
            each.get("carrying", 0) for each in self.now["crew"]
        )
        return (
            tile in stop["tunnels"]["revealed"]
            and tile not in other.stop.document()["tunnels"]["revealed"]
            and stop["actions_left"] == (actions or 0)
            and hidden in (None, 18 - shuttle["collected"] - shuttle["destroyed"] - in_sight)
        )

    def claim_covers(self, line, other, device, place, nests):
        r"the (.+) at (\w+) covers the way from Nests? (.+)"
        at = line.settled["devices"].get(snake(device))
        letters = [key for key in self.now["tunnels"] if len(key) == 1]
        behind = [nest for nest in letters if self.way_home(place)[0] in self.way_home(f"nest{nest}")]
        return place == (at["at"] if isinstance(at, dict) else at) and behind == items(nests)

    def claim_kills(self, line, other, number, places):
        r"(\d+) Bugs? (?:is|are) killed at (.+)"
        acted = self.position.apply(*line.steps[: line.steps.index("end") if "end" in line.steps else None]).document()
        fewer = {at for at, many in self.now["bugs"].items() if acted.get("bugs", {}).get(at, 0) < many}
        return bugs(self.now) - bugs(acted) == number and fewer == set(items(places))

    def claim_fewer_bugs(self, line, other, left, more):
        r"the turn ends with (\d+) Bugs? on the board instead of (\d+)"
        return (bugs(line.settled), bugs(other.settled)) == (left, more)

    def claim_farther_bugs(self, line, other, far, near):
        r"the turn ends with the nearest Bugs (\d+) from the Shuttle instead of (\d+)"
        nearest = [min(len(self.way_home(at)) - 1 for at in each.settled["bugs"]) for each in (line, other)]
        return nearest == [far, near]

    def claim_online(self, line, other, system, verb):
        r"the (.+) (is|are|stays?) Online(?: again)?"
        name = SYSTEMS.get(system.lower(), system.lower())
        offline = [name in doc["shuttle"]["offline"] for doc in (self.now, line.settled, other.settled)]
        return offline == [verb in ("is", "are"), False, True]

    def claim_anomaly(self, line, other, name, verb):
        r'the Anomaly "(.+)" (ends|stays out of play)'
        in_play = [
            any(name == brief_words(self.position.scenario.anomaly_face(each)) for each in doc["shuttle"]["anomalies"])
            for doc in (self.now, line.settled, other.settled)
        ]
        return in_play == [verb == "ends", False, True]

    def claim_swarm(self, line, other, low, high):
        r"the Swarm is at (\d) instead of (\d)"
        return (line.settled["shuttle"]["swarm"], other.settled["shuttle"]["swarm"]) == (low, high)

    def claim_unused(self, line, other, actions):
        r"(\d+) actions? go(?:es)? unused"
        before_end = self.position.apply(*line.steps[: line.steps.index("end") if "end" in line.steps else None])
        return before_end.document()["actions_left"] == actions

    def claim_can(self, line, other, role, deed):
        r"the (.+?) can (.+) on their next turn"
        verb, _, rest = deed.partition(" ")
        here = (line.overrides if verb == "override" else line.starts).get(role)
        if line.guessed and role == line.turn:
            return True  # a Skill that was drawn for this check may have pushed out the one that pays
        if here is None:
            return False
        doc, moves = here.document(), [fold(move) for move in here.moves()]
        what = fold(rest.removeprefix("the ").strip('"'))
        wanted = {
            "explore": rf"move {what}[nf].*",
            "repair": f"repair {SYSTEMS.get(what, what)}.*",
            "deploy": f"deploy {what}.*",
        }.get(verb, f"{verb}.*")
        is_there = " at " not in deed or deed.endswith(member(doc, role)["at"])
        is_new = verb != "explore" or rest not in doc["tunnels"]["revealed"]
        is_drawn = verb != "override" or self.alert(doc["alerts"]["drawn"]) == rest.strip('"')
        return is_there and is_new and is_drawn and any(re.fullmatch(wanted, move) for move in moves)

    def claim_more_actions(self, line, other, role, more):
        r"the (.+?) has (\d+) more actions? on their next turn"
        return line.starts[role].document()["actions_left"] - other.starts[role].document()["actions_left"] == more

    def claim_near(self, line, other, role, gap, goal):
        r"the (.+?) ends the turn (?:(\d+) locations? from|at) (.+)"
        place, doc = goal if goal == "the Shuttle" else goal.split()[-1], line.settled
        if "face-down" in goal:
            is_there, place = place not in doc["tunnels"]["revealed"], place + "n"
        else:
            is_there = goal == "the Shuttle" or place in doc[goal.split()[1].lower()]
        return is_there and len(set(self.way_home(place)) ^ set(self.way_home(member(doc, role)["at"]))) == (gap or 0)

    def claim_healed(self, line, other, role):
        r"the (.+) is healed"
        return member(self.now, role)["injured"] and not member(line.settled, role)["injured"]

    def claim_holds(self, line, other, role, verb, number, skill):
        r"the (.+?) (then|still) holds (\d+) (\w+)(?: Language)?(?:, for .+)?"
        held = [member(doc, role)["hand"].count(skill.lower()) for doc in (line.settled, line.stop.document())]
        had = member(self.now, role)["hand"].count(skill.lower())
        return number in held[: 1 + line.guessed] and (number > had) == (verb == "then")

    def claim_tool(self, line, other, role, tool):
        r"the (.+?) (?:keeps|then holds) the (.+)"
        docs = (line.settled, line.stop.document())[: 1 + line.guessed]
        return any(each.startswith(tool) for doc in docs for each in member(doc, role)["tools"])

    def claim_draws(self, line, other, role, held, coming):
        r"the (.+?), who holds (no Science|\d+)(?: Skills?)?, draws (\d+) Skills?(?: and keeps the best)?"
        here, drawn = line.stop, 0
        hand = member(here.document(), role)["hand"]
        while here.pending in ("skill", "choice", "relic") and here.document()["turn"] == line.turn:
            drawn += here.pending == "skill"
            here = here.apply("pick top" if "pick top" in here.moves() else here.moves()[0])
        return drawn >= coming and ("science" not in hand if held == "no Science" else len(hand) == held)

    def alarm_holds(self, text):
        best = self.advice.best
        if text.endswith("The game is lost whatever you do.") != (best.certain and best.win == 0):
            return False
        if not (
            found := re.fullmatch(r"If nobody acts, (.+?)\. (It can be stopped|The advisor sees|The game is).*", text)
        ):
            return text == "The game is lost whatever you do."
        clause, verdict = found.groups()
        kind = "game" if clause.startswith("the game") else "hull" if "Hull" in clause.split(" by ")[0] else "artifact"
        turns = 2 if " next turn" in clause else 1
        if verdict == "It can be stopped":
            is_right = self.can_stop((), kind, turns)
        else:
            is_right = verdict == "The game is" or not any(
                self.line(plan.steps).is_safe(kind, turns) for plan in self.advice.plans
            )
        return is_right and self.holds(clause, (), [()])

    def can_stop(self, steps, kind, turns):
        """By a best-first search through lists of steps, in which every card that is turned is a blank."""
        order, seen = count(), set()
        starts = [steps, *(plan.steps for plan in self.advice.plans if not steps)]
        waiting = [(-1e9, next(order), each) for each in starts]
        for tried in range(150):
            if not waiting:
                break
            *_, steps = heapq.heappop(waiting)
            line = Line(self.position, steps, turns)
            if line.is_safe(kind, turns):
                return True
            here, engine = line.stop, line.stop.engine
            if here.pending in ("tile", "alert", "skill", "relic"):
                blank = {"skill": "skill alien", "relic": "unlock by hand"}.get(here.pending) or BLANKS[here.pending]
                heapq.heappush(waiting, (-1e9, next(order), (*steps, blank)))
            elif steps.count("end") < turns or here.pending != "action":
                if tried < 12:
                    plans = search.advise(here, simulations=100, threads=1, seed=2).plans
                    waiting += [(-1e9, next(order), (*steps, *plan.steps)) for plan in plans]
                    heapq.heapify(waiting)
                for move in engine.candidates(here.state):
                    if (state := engine.apply(here.state, move)) not in seen:
                        seen.add(state)
                        heapq.heappush(waiting, (-sum(engine.evaluate(state)), next(order), (*steps, here.step(move))))
        return False
