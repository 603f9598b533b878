"""The claims of Dangerous Planet's coach."""

import heapq
import re
from contextlib import suppress
from itertools import combinations_with_replacement, count, pairwise

from advisor import InputError, search
from advisor.base.names import fold
from advisor.games.dangerous_planet.codes import Act, Device, Mod, Skill, System
from advisor.games.dangerous_planet.idle import transition
from advisor.games.dangerous_planet.phrases.plain import brief_words
from tests.coaching.claims import Checker, chance_of, items, pattern

BLANKS = {"action": "end", "override": "accept", "tile": "tile nothing", "alert": "alert nothing"}
SYSTEMS = {"comm system": "comm", "external scanners": "scanners", "internal sensors": "sensors"}
USES = {
    "teleport": "teleporter",
    "pass Skills from anywhere": "comm",
    "see the Alerts coming": "scanners",
    "draw Skills": "computers",
    "take the face-up Skills": "sensors",
}
WHEN = r"(this turn|next turn|in \d turns)(?: by (.+?))?(?:, instead of (\d+))?(?:, unless .+)?"
DEED = r"(.+) (in this turn|on their next turn)"
CHANCE = r"(an? \d+% chance|a better than 99% chance|under a 1% chance)"
ENDINGS = {"Hull": "Shuttle destroyed", "Artifact": "Artifacts destroyed", "Bug": "Bug supply", "Alert": "Alerts ran"}


class Line:
    """Some steps, and then a round in which nobody acts."""

    def __init__(self, position, steps, turns=None, overrides=False):
        self.steps, self.turn = steps, position.document().get("turn")
        self.stop = here = position.apply(*steps)
        self.docs, self.starts, self.acted = [position.document()], {}, None
        turns = turns or max(7, 1 + len(self.docs[0]["crew"]))
        ended = "end" in steps and not self.docs[0]["crew"][1:]  # a lone player's turns have one name
        while True:
            doc = here.document()
            if here.result != "playing" or doc["turn"] != self.docs[-1]["turn"] or (ended and here.pending == "action"):
                self.docs.append(doc)
                ended = False
            if here.result != "playing" or len(self.docs) > turns:
                break
            if here.pending == "action" and len(self.docs) > 1:
                self.starts.setdefault(doc["turn"], here)
            elif here.pending == "action":
                self.acted = here
            if overrides and len(self.docs) == 1 and here.pending == "override" and here.moves()[1:]:
                here = here.apply(here.moves()[1])
                continue
            here, ended = idly(here), ended or (here.pending == "action" and not doc["crew"][1:])
        self.end, self.settled = here, self.docs[1]
        if "end" in steps:
            self.acted = position.apply(*steps[: steps.index("end")])
        self.acted = self.acted or self.stop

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


def idly(here):
    """No step says that no Skill, Relic or Tool comes."""
    if here.pending in ("skill", "relic", "tool"):
        return transition(here, None).after.apply()
    return here.apply(BLANKS.get(here.pending) or here.moves()[0])


def compared(line, other):
    """Their tables at the turn's end; or before the Bugs advance, if that ends the game for either."""
    if any(len(each.docs) == 2 and each.end.result != "playing" for each in (line, other)):
        return line.acted.document(), other.acted.document()
    return line.settled, other.settled


def member(doc, role):
    return next(each for each in doc["crew"] if fold(each["role"]) == fold(role))


def ahead_of(when):
    return {"this turn": 0, "next turn": 1}.get(when, int(when[3]) if when[3].isdigit() else None)


def carried(crew):
    return sum(each.get("carrying", 0) for each in crew)


def bugs(doc):
    return sum(doc.get("bugs", {}).values())


def snake(name):
    return fold(name).replace(" ", "_")


class DangerousPlanet(Checker):
    chooses_actions = False

    def follow(self, steps):
        return Line(self.position, steps)

    def beside(self, steps, other):
        """A line that stops before the Alert overrides it too, if it can."""
        theirs, ours = ({step.split()[0] for step in each} for each in (other, steps))
        if steps and "override" in theirs and not ours & {"accept", "override"}:
            return Line(self.position, steps, overrides=True)
        return self.line(steps)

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
        for cause in re.findall(r'the Bugs (?:now )?at \w+|Bugs that come through|the Alert ".*?"', causes or ""):
            if cause.startswith("the Alert"):
                known = (doc["alerts"].get("drawn", "?"), *doc["alerts"]["face_up"][:2])
                found = any(cause[11:-1] == self.alert(each) or cause[11:-1] in each for each in known)
            elif cause.startswith("the Bugs"):
                found = cause.split()[-1] in self.now["bugs"]
            else:
                found = bugs(doc) or bugs(line.stop.document()) or "bugs" in str(doc["alerts"])
            if not found:
                return False
        return True

    def found(self):
        crew = self.now["crew"]
        return self.now["shuttle"]["collected"] + sum(self.now.get("artifacts", {}).values()) + carried(crew)

    def turns_left(self):
        """Each turn ends with an Alert, and the game is lost when none is left to draw."""
        return self.now["alerts"]["left"] + 1 + ("drawn" in self.now["alerts"] or self.position.pending == "alert")

    # What a line suffers

    def loss_game(self, line, other, when, straw, causes):
        r"the game is lost (this turn|next turn|in \d turns), as (.+?)(?: by (.+?))?(?:, unless someone steps in)?"
        ending = next(ending for word, ending in ENDINGS.items() if word in straw)
        ahead = ahead_of(when)
        return line.harm("game", ahead) and line.end.ending.startswith(ending) and self.has_cause(line, ahead, causes)

    @pattern(r"(\d+) (Hull|Artifact)(?: marker)?s? (?:is|are) (?:taken|destroyed) " + WHEN)
    def loss_damage(self, line, other, number, what, when, causes, instead):
        kind, ahead = what.lower(), ahead_of(when)
        spared = (
            other is line
            or other.stop.pending in ("tile", "skill", "relic")
            or other.harm(kind, ahead) == (instead or 0)
        )
        return line.harm(kind, ahead) == number and spared and self.has_cause(line, ahead, causes)

    @pattern(r"(the \D+?) (?:is|are) (injured|destroyed) " + WHEN)
    def loss_struck(self, line, other, whom, how, when, causes, instead):
        if len(line.docs) < ahead_of(when) + 2:
            return False
        before, after = line.docs[ahead_of(when) :][:2]
        names = [name.removeprefix("the ").removeprefix("The ") for name in items(whom)]
        if how == "injured":
            return all(member(after, name)["injured"] or "instead of injury" in self.ability(name) for name in names)
        lost = set(after["devices"].get("destroyed", ())) - set(before["devices"].get("destroyed", ()))
        return lost >= set(map(snake, names))

    def loss_unused(self, line, other, actions):
        r"(\d+) actions? go(?:es)? unused"
        passed = line.acted.engine.modifier(line.acted.state, line.acted.snapshot.turn, Mod.PASS_ACTIONS)
        return "end" in line.steps and line.acted.document()["actions_left"] - passed == actions

    def ability(self, role):
        return self.position.scenario.catalog.values[f"{fold(role).replace(' ', '-')}.ability"].text

    # What it gains

    def gain_game(self, line, other, verb, target):
        r"(wins|keeps) the game(?: alive|, with the last of the (\d+) Artifacts)?"
        return (
            line.stop.result == "won" and target in (None, self.position.rules.target)
            if verb == "wins"
            else other.harm("game", 0)
        )

    def gain_spared(self, line, other, role):
        r"(?:spares|keeps) the (.+) (?:an injury|out of harm's way)"
        hurt = [sum(member(doc, role)["injured"] for doc in each.docs[1:3]) for each in (line, other)]
        return hurt[0] < hurt[1]

    def gain_saves(self, line, other, number, device):
        r"saves (?:(\d+) Artifacts?|the (.+))"
        ours, theirs = compared(line, other)
        if device:
            return snake(device) in ours["devices"] and snake(device) in theirs["devices"].get("destroyed", ())
        return theirs["shuttle"]["destroyed"] - ours["shuttle"]["destroyed"] == number

    def gain_track(self, line, other, track, ours, theirs):
        r"(?:leaves|keeps) the (Hull|Swarm) at (\d) instead of (\d)"
        return [doc["shuttle"][track.lower()] for doc in compared(line, other)] == [ours, theirs]

    @pattern(
        r"brings the crew to (\d+) of (\d+) Artifacts(, and unlocks a Relic)?"
        r"(?:, before Bugs reach (\w+) in (\d) turns)?"
    )
    def gain_collects(self, line, other, total, target, relic, place, ahead):
        if place and not (other.harm("artifact", ahead) and place in other.docs[ahead]["artifacts"]):
            return False
        collected, before = line.acted.document()["shuttle"]["collected"], self.now["shuttle"]["collected"]
        unlocks = any(before < space <= collected for space in self.position.rules.relic_spaces)
        return (collected, self.position.rules.target) == (total, target) and (unlocks or not relic)

    def gain_carries(self, line, other, total, target):
        r"has (\d+) of (\d+) Artifacts delivered or on their way(?:, before Bugs reach .*)?"
        doc = line.acted.document()
        return (doc["shuttle"]["collected"] + carried(doc["crew"]), self.position.rules.target) == (total, target)

    def gain_explores_first(self, line, other, tile):
        r"explores (\w+) first"
        return (
            tile in line.stop.document()["tunnels"]["revealed"]
            and tile not in other.stop.document()["tunnels"]["revealed"]
        )

    @pattern(
        rf"(?:has {CHANCE} of (spare )?Artifacts(?: that the (.+) can collect at once)?"
        "|goes on with the search for Artifacts)"
        r"(?:, (?:and|as) (\d+)(?: besides those in sight)? must still be found in at most (\d+) turns?)?"
    )
    def gain_explores(self, line, other, chance, spare, role, wanted, turns):
        stop, lacking = line.stop, self.position.rules.target - self.found()
        cards = stop.engine.outcomes(stop.state) if stop.pending == "tile" else ()
        afterwards = [(stop.after(card), odds) for card, odds in cards]
        finds = [
            (here, odds)
            for here, odds in afterwards
            if here.document().get("artifacts", {}).keys() - stop.document().get("artifacts", {}).keys()
        ]
        least = sum(odds for here, odds in finds if not role or self.can(here, "collect.*", 2))
        return (
            (not chance or (chance_of(chance) <= least + 0.011 and (role or chance_of(chance) >= least - 0.011)))
            and (lacking <= 0 if spare else wanted == lacking)
            and (
                turns is None
                or turns
                <= self.turns_left() * self.position.rules.alert_passes + 40 * (self.position.rules.alert_passes - 1)
            )
            and role in (None, self.now["turn"])
        )

    def gain_looks(self, line, other):
        "tells the crew whether a tile is worth turning"
        return line.stop.pending == "tile" and line.stop.snapshot.revealed == self.position.snapshot.revealed

    def gain_guards(self, line, other, nests, coming):
        r"(?:leaves|.+ guard) the way from Nests? (.+?)(?: guarded .+ on)?(?:, with (\d+) Bugs? already coming)?"
        letters = [key for key in self.now["tunnels"] if len(key) == 1]
        for device, at in compared(line, other)[0]["devices"].items():
            if device not in ("destroyed", "frozen") and at != self.now["devices"].get(device):
                at = self.way_home(at["at"] if isinstance(at, dict) else at)[0]
                behind = [nest for nest in letters if at in self.way_home(f"nest{nest}")]
                bugs = sum(many for place, many in self.now.get("bugs", {}).items() if at in self.way_home(place))
                if behind == items(nests) and bugs == (coming or 0):
                    return True
        return False

    def gain_fewer_bugs(self, line, other, left, more):
        r"ends the turn with (\d+) Bugs? on the board instead of (\d+)"
        return [*map(bugs, compared(line, other))] == [left, more]

    def gain_thinner_tunnel(self, line, other, left, at, more):
        r"leaves (?:no|(\d+)) Bugs? at (\w+) instead of (\d+), once this turn is over"
        return [doc.get("bugs", {}).get(at, 0) for doc in compared(line, other)] == [left or 0, more]

    @pattern(
        rf"(?:lets the crew (.+?) again|keeps the crew able to (.+?))"
        rf"(?:, and (sets|gives) the (.+?) (?:up|a chance) to {DEED})?"
    )
    def gain_online(self, line, other, again, still, *opening):
        system = USES[again or still]
        offline = [system in doc["shuttle"]["offline"] for doc in (self.now, *compared(line, other))]
        return offline == [bool(again), False, True] and (not opening[0] or self.gain_opening(line, other, *opening))

    def gain_healthy(self, line, other, again, still):
        r"(?:lets the (.+) collect, draw and repair again|keeps the (.+) able to collect, draw and repair)"
        injured = [member(doc, again or still)["injured"] for doc in (self.now, *compared(line, other))]
        return injured == [bool(again), False, True]

    def gain_anomaly(self, line, other, name, turns):
        r'spares the crew the Anomaly "(.+)" for up to (\d+) turns?'
        scenario = self.position.scenario
        in_play = [
            any(
                name == brief_words(scenario.anomaly_face(each)) or name in each for each in doc["shuttle"]["anomalies"]
            )
            for doc in compared(line, other)
        ]
        return in_play == [False, True] and (turns <= self.turns_left() or self.position.rules.alert_passes > 1)

    @pattern(rf"(sets|gives|may bring) the (.+?) (?:up|a chance|the Skills) to {DEED}")
    def gain_opening(self, line, other, how, role, deed, when):
        """What it names must be in sight. What it sets up must work with no help and no lucky card."""
        (verb, _, rest), stop = deed.partition(" "), line.stop.document()
        what = fold(rest.removeprefix("the ").strip('"'))
        in_sight = {
            "collect": lambda: not rest or rest[3:] in stop.get("artifacts", {}),
            "explore": lambda: rest not in stop["tunnels"]["revealed"],
            "kill": lambda: any(
                self.way_home(at)[0] in self.way_home(f"nest{rest[-1]}") for at in stop.get("bugs", {})
            ),
            "heal": lambda: member(stop, role)["injured"],
            "repair": lambda: SYSTEMS.get(what, what) in stop["shuttle"]["offline"],
            "research": lambda: stop["shuttle"]["anomalies"],
            "deploy": lambda: snake(what) not in stop["devices"],
            "override": lambda: rest == "an Alert" or any(each != "?" for each in stop["alerts"]["face_up"]),
            "draw": lambda: True,
        }[verb]()
        if not in_sight or (when == "in this turn" and role != self.now["turn"]):
            return False
        if how != "sets":
            return how == "gives" or line.stop.pending == "skill"
        wanted = {
            "explore": rf"move {what}[nf].*",
            "repair": f"repair {SYSTEMS.get(what, what)}.*",
            "deploy": f"deploy {what}.*",
        }
        start = line.starts.get(role) if when == "on their next turn" else line.stop
        return bool(start) and self.can(start, wanted.get(verb, f"{verb}.*"), 8, rest[3:] * (verb == "collect"))

    def can(self, start, wanted, most, at=""):
        """Whether a step of this pattern can be reached in that turn, the nearest first, with every card a blank."""
        turn, seen, here = start.document()["turn"], {start.state}, [start]
        verb = re.match(r"\w+", wanted)[0]
        for _ in range(most):
            here, before = [], here[:3000]
            for each in before:
                while each.pending in ("tile", "alert", "skill", "relic", "tool"):
                    each = idly(each)
                if each.result != "playing" or each.snapshot.turn != start.snapshot.turn:
                    continue
                steps = (fold(each.step(move)) for move in each.legal if Act(move & 255).name.lower() == verb)
                if any(re.fullmatch(wanted, step) for step in steps) and at in (
                    "",
                    member(each.document(), turn)["at"],
                ):
                    return True
                for move in each.engine.candidates(each.state):
                    if (after := each.after(move)).state not in seen:
                        seen.add(after.state)
                        here.append(after)
            here.sort(key=lambda each: -each.engine.evaluate(each.state)[1])
        return False

    def gain_more_actions(self, line, other, role, more):
        r"gives the (.+?) (\d+) more actions?"
        return line.starts[role].document()["actions_left"] - other.starts[role].document()["actions_left"] == more

    def gain_at_the_computers(self, line, other, role):
        r"leaves the (.+) at the Computers, with no action needed to get there"
        return member(line.stop.document(), role)["at"] == "shuttle" != member(other.settled, role)["at"]

    def gain_elsewhere(self, line, other, role, here, there):
        r"leaves the (?!Hull)(.+?) at (\w+|the Shuttle) instead of (.+)"
        return [self.way_home(member(doc, role)["at"]) for doc in compared(line, other)] == [
            *map(self.way_home, (here, there))
        ]

    def gain_near(self, line, other, role, gap, goal):
        r"leaves the (.+?) (?:(\d+) locations? from|at) (the (?:Shuttle|face-down tile \w+|\w+ at \w+))"
        place, doc = goal if goal == "the Shuttle" else goal.split()[-1], line.stop.document()
        if "face-down" in goal:
            is_there, place = place not in doc["tunnels"]["revealed"], place + "n"
        else:
            is_there = goal == "the Shuttle" or place in doc[goal.split()[1].lower()]
        return is_there and len(set(self.way_home(place)) ^ set(self.way_home(member(doc, role)["at"]))) == (gap or 0)

    def gain_saving_up(self, line, other, role, short, thing):
        r"leaves the (.+?) (?:within (\d) Skills? of|enough Skills for) (.+)"
        rules, seat = self.position.rules, self.position.scenario.role_names.index(role)
        verb, _, what = thing.partition(" ")
        what = fold(what.removeprefix("the "))
        if verb == "researching":
            return bool(line.settled["shuttle"]["anomalies"])
        price = (
            rules.repairs[System[SYSTEMS.get(what, what).upper()]]
            if verb == "repairing"
            else rules.devices[Device[snake(what).upper()]].cost
        )
        hand, discounts = member(line.stop.document(), role)["hand"], rules.crew[seat].trait.discounts
        lacking = sum(
            max(0, price.skills[skill] - discounts[skill] - hand.count(skill.name.lower())) for skill in Skill
        )
        if self.position.engine.modifier(self.position.state, seat, Mod.TWO_AS_ONE):
            spare = len(hand) - sum(max(0, price.skills[skill] - discounts[skill]) for skill in Skill) + lacking
            lacking -= min(lacking, spare // 2)
        return lacking <= (short or 0) or bool(line.settled["shuttle"]["relics"] and lacking <= (short or 0) + 1)

    def gain_other_device(self, line, other, *placed):
        r"has the (.+) at (\w+) to guard that tunnel, instead of the (.+) at (\w+)"
        found = [doc["devices"].get(snake(name)) for doc, name in zip(compared(line, other), placed[::2], strict=True)]
        return [at["at"] if isinstance(at, dict) else at for at in found] == list(placed[1::2])

    def gain_skill(self, line, other, role, skill):
        r"(?:gives|lets) the (.+?) (?:more |keep )?(Command|Engineering|Science|Tactical|Alien Language)(?: for \w+)?"
        held = [
            member(doc, role)["hand"].count(skill.split()[0].lower())
            for doc in (line.stop.document(), *compared(line, other))
        ]
        return held[0] and (held[1] > held[2] or "skill" in (line.stop.pending, other.stop.pending))

    def gain_tool(self, line, other, role, tool):
        r"lets the (.+?) (?:keep|use) the (.+?)(?: for)? later"
        return any(each.startswith(tool) for each in member(line.stop.document(), role)["tools"])

    def gain_last_skills(self, line, other, role, short, thing):
        r"may give the (.+?) the last (?:(\d) )?Skills? for (.+)"
        return line.stop.pending == "skill" and self.gain_saving_up(line, other, role, short or 1, thing)

    def gain_draws(self, line, other, role, held, chooser):
        r"(?:restocks the (.+?), who (?:then )?holds (.+)|widens the choice of Skills that the (.+) can pay with)"
        last = (
            max(at for at, step in enumerate(line.steps) if not step.startswith(("pick", "discard")))
            if any(not step.startswith(("pick", "discard")) for step in line.steps)
            else 0
        )
        hand = member(self.position.apply(*line.steps[:last]).document(), role or chooser)["hand"]
        holds = {None: True, "no Skills": not hand, "no Science to collect with": "science" not in hand}
        return line.stop.pending == "skill" and holds.get(
            held, held == f"only {len(hand)} Skill{'s' * (len(hand) > 1)}"
        )

    # What it gives up

    def price_swarm(self, line, other, swarm):
        r"raises the Swarm to (\d)"
        return line.acted.document()["shuttle"]["swarm"] == swarm > self.now["shuttle"]["swarm"]

    def price_tool(self, line, other, tool):
        "uses up the (.+)"
        held = [
            sum(each.startswith(tool) for one in doc["crew"] for each in one["tools"])
            for doc in (self.now, line.stop.document())
        ]
        return held[1] < held[0]

    def price_put_off(self, line, other, actions, what):
        r"leaves the danger for later in the turn, with (\d+) actions? to save the (game|Hull|Artifact)s?"
        return line.stop.document()["actions_left"] == actions and self.can_stop(line.steps, what.lower(), 1)

    def price_hull(self, line, other, lost):
        r"(?:still )?costs (\d+) Hull markers?"
        return self.now["shuttle"]["hull"] - line.stop.document()["shuttle"]["hull"] >= lost

    def price_harm(self, line, other, role, device):
        "gets the (.+) injured|costs the (.+)"
        stop = line.stop.document()
        return snake(device) in stop["devices"]["destroyed"] if device else member(stop, role)["injured"]

    def without(self, index):
        """Also every other volley at the same stacks."""
        yield from super().without(index)
        steps = self.advice.best.steps
        verb, device, *targets = steps[index].split() if steps[index].startswith("fire") else ("", "")
        for volley in combinations_with_replacement(sorted(set(targets)), len(targets)) if targets else ():
            other = (*steps[:index], " ".join([verb, device, *volley]))
            with suppress(InputError):
                self.position.read_plan(other)
                yield other

    def hints_hold(self, topic, pointer):
        best, shuttle = self.advice.best, self.now["shuttle"]
        choices = [plan.steps for plan in self.rivals if self.position.pending == "choice"]
        others = [self.line(each) for each in (*self.without(best.key_step or 0), *choices)]

        def comes(kind):
            return any(line.harm(kind, ahead) > 0 for line in others for ahead in range(3))

        def gets_worse(read):
            return any(read(doc) > read(self.now) for line in others for doc in line.docs[1:4])

        conditions = {
            "The game is in danger.": lambda: comes("game"),
            "An Artifact is in danger.": lambda: comes("artifact"),
            "The Shuttle is in danger.": lambda: comes("hull"),
            "A Device is in danger.": lambda: gets_worse(lambda doc: len(doc["devices"].get("destroyed", ()))),
            "One of the crew is about to be injured.": lambda: any(
                (after["injured"] and not before["injured"]) or "instead of injury" in self.ability(after["role"])
                for line in others
                for docs in pairwise([line.acted.document(), *line.docs[1:4]])
                for before, after in zip(*(doc["crew"] for doc in docs), strict=True)
            ),
            "More Artifacts have to be found.": lambda: self.found() < self.position.rules.target,
            "Enough Artifacts have been found, but a tile is still worth turning.": lambda: (
                self.found() >= self.position.rules.target
            ),
            "There are Artifacts to bring in.": lambda: self.now.get("artifacts") or carried(self.now["crew"]),
            "A System is worth repairing.": lambda: shuttle["offline"],
            "A System is about to go Offline.": lambda: any(
                set(line.settled["shuttle"]["offline"]) - set(shuttle["offline"]) for line in others
            ),
            "It pays to keep the Bugs down.": lambda: bugs(self.now) or gets_worse(bugs),
        }
        tiles = re.findall(r"face-down tile (\w+)", pointer)
        return conditions.get(topic, lambda: True)() and not set(tiles) & set(self.now["tunnels"]["revealed"])

    def alarm_holds(self, text):
        best, (text, *lesser) = self.advice.best, text.split(" Also, if nobody acts, ")
        idle = self.line(())
        if not all(self.holds("loss_", clause, (), ()) for clause in lesser) or (
            idle.harm("hull", 0) and not idle.harm("game", 0) and "Hull marker" not in self.advice.alarm
        ):
            return False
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
        return is_right and self.holds("loss_", clause, (), ())

    def can_stop(self, steps, kind, turns):
        """By a best-first search through lists of steps, in which every card that is turned is a blank."""
        order, seen = count(), set()
        starts = [steps, *(plan.steps for plan in self.advice.plans if not steps)]
        waiting = [(-1e9, next(order), each) for each in starts]
        for tried in range(600):
            if not waiting:
                break
            *_, steps = heapq.heappop(waiting)
            line = Line(self.position, steps, turns)
            if line.is_safe(kind, turns):
                return True
            here, engine = line.stop, line.stop.engine
            if here.pending in ("tile", "alert", "skill", "relic"):
                blank = {"skill": "skill alien", "relic": here.moves()[0]}.get(here.pending) or BLANKS[here.pending]
                heapq.heappush(waiting, (-1e9, next(order), (*steps, blank)))
            elif here.is_deciding and (steps.count("end") < turns or here.pending != "action"):
                if tried < 12:
                    plans = search.advise(here, simulations=100, threads=1, seed=2).plans
                    waiting += [(-1e9, next(order), (*steps, *plan.steps)) for plan in plans]
                    heapq.heapify(waiting)
                for move in engine.candidates(here.state):
                    if (state := engine.apply(here.state, move)) not in seen:
                        seen.add(state)
                        heapq.heappush(waiting, (-sum(engine.evaluate(state)), next(order), (*steps, here.step(move))))
        return False
