"""The claims of Insecta's coach. Chances are checked against those that ``advisor odds`` shows."""

import re
from contextlib import suppress

from advisor import InputError
from advisor.games.insecta.model.grid import NAMES
from tests.coaching.claims import Checker, chance_of, items, pattern

SLACK = 0.011  # for the rounding
CHANCE = r"(an? \d+% chance|a better than 99% chance|under a 1% chance)"
USE = r"(?:, and (running out loses the game|the crew eats \d tonight|.+ asks for it))?"
CAUSES = {"Water": "No Water", "Food": "No Food", "Challenge": "No Challenges"}


def apart(first, second):
    return abs(ord(first[0]) - ord(second[0])), abs(int(first[1]) - int(second[1]))


def touches(path, others):
    return any(sum(apart(path, other)) == 1 for other in others)


def stock(doc, good):
    in_pack = [int(each.split()[0]) for each in doc.get("backpack", ()) if each.endswith(good)]
    return doc[good] if good in ("water", "meat") else sum(in_pack)


class Insecta(Checker):
    chooses_actions = True

    def follow(self, steps):
        """A night is left out, since another line may not have come to it yet."""
        steps = steps[: steps.index("sleep")] if "sleep" in steps else steps
        stop = self.position.apply(*steps)
        return (
            {"insects": [], "boat": [], "threats": [], "explored": {}}
            | stop.document()
            | {"stop": stop, "steps": steps}
        )

    def chance(self, path, terrain):
        face = self.now.get("seen", {}).get(path)
        sample = self.position.proofs.sample.chances[self.position.catalog.grid.path(path)]
        return float(face.startswith(terrain)) if face else sample[NAMES.index(terrain)]

    def path(self, line):
        return next(step[8:] for step in line["steps"] if step.startswith("explore"))

    def lacking(self, line):
        return [NAMES[good] for good in line["stop"].now.lacking]

    def is_of_use(self, good, use):
        if use and use.endswith("asks for it"):
            card = next(card for card in self.position.catalog.cards if card.name == use.removesuffix(" asks for it"))
            return card.name in self.now["challenges"] and good in card.words.partition("reward")[0]
        return not use or good == ("water" if "loses" in use else "food")

    def row_left(self, row):
        return self.position.catalog.grid.width - sum(each[0] == row for each in self.now["explored"]) - 1

    @pattern(
        rf"has {CHANCE} of (?:a )?(\w+), against (.+%)(?: or less| or more)? (?:at (\w\d)|on most other Paths in reach)"
        rf"(, and the open boat lacks it)?(?:, and (\d) more Insects? must appear to be killed)?{USE}"
    )
    def gain_terrain(self, line, other, chance, terrain, usual, rival, lacked, to_come, use):
        path = self.path(line)
        reach = [step[8:] for step in self.position.moves() if step.startswith("explore") and step[8:] != path]
        others, way = (
            [self.chance(each, terrain) for each in ([rival] if rival else reach)],
            chance_of(chance) > chance_of(usual),
        )
        beyond = [(each - chance_of(usual)) * (1 if way else -1) for each in others]
        return (
            abs(self.chance(path, terrain) - chance_of(chance)) < SLACK
            and 2 * sum(each < SLACK for each in beyond) > len(beyond)
            and any(abs(each) < SLACK for each in beyond)
            and (not lacked or (terrain in self.lacking(line) and line.get("distracted")))
            and to_come in (None, 4 - line["killed"] - len(line["insects"]))
            and self.is_of_use(terrain, use)
        )

    @pattern(rf"opens the boat if (\w\d) is (?:a )?(\w+), which has {CHANCE}(, and the boat lacks \w+)?")
    def gain_guess(self, line, other, path, terrain, chance, lacked):
        is_right = abs(self.chance(path, terrain) - chance_of(chance)) < SLACK
        return (
            is_right
            and (line["guess"], self.path(line)) == (terrain, path)
            and (not lacked or terrain in self.lacking(line))
        )

    def gain_row_done(self, line, other, row):
        r"completes row (\w), which moves an Insect"
        return self.path(line)[0] == row and not self.row_left(row) and self.now["insects"]

    def gain_row_left(self, line, other, row, left):
        r"leaves row (\w) (\d) Paths? short of moving an Insect"
        return self.path(line)[0] == row and self.row_left(row) == left

    def gain_no_toll(self, line, other):
        "keeps clear of the Insects, so there is no toll"
        return all(max(apart(self.path(line), insect)) > 1 for insect in self.now["insects"])

    def gain_lure(self, line, other, insect):
        r"puts an explored Path within one move of the Insect at (\w\d)"
        return (
            insect in self.now["insects"]
            and touches(insect, [self.path(line)])
            and not touches(insect, self.now["explored"])
        )

    def gain_reach(self, line, other, number):
        r"brings (\d) new Paths? within reach(?:, provided that .+)?"
        grid, explored, path = self.position.catalog.grid, self.now["explored"], self.path(line)
        every = [f"{chr(65 + row)}{column + 1}" for row in range(grid.height) for column in range(grid.width)]
        known = {*explored, *(step[8:] for step in self.position.moves() if step.startswith("explore"))}
        return number == sum(touches(at, [path]) and at not in known for at in every)

    def gain_insect(self, line, other, where):
        r"(?:has|leaves) an Insect (waiting on|one move from|away from) (?:an|the) explored Path.*"
        explored = line["explored"]
        return any(
            where == ("waiting on" if at in explored else "one move from" if touches(at, explored) else "away from")
            for at in set(line["insects"]) - set(other["insects"])
        )

    def gain_game(self, line, other, verb):
        "(wins|keeps) the game(?: alive)?"
        return line["stop"].result == "won" if verb == "wins" else other["stop"].result == "lost" != line["stop"].result

    def loss_game(self, line, other, ending):
        "the game is lost: (.+)"
        return line["stop"].ending == ending or self.position.apply(*line["steps"], "sleep").ending == ending

    @pattern(
        r"(?:leaves the boat (?:only (.+) short|(\d) goods short instead of (\d))"
        r"|makes the Insecticide|has the (\w+) on the boat)"
    )
    def gain_boat(self, line, other, goods, left, more, loaded):
        ours, theirs = self.lacking(line), self.lacking(other)
        if loaded:
            return loaded in theirs and loaded not in ours
        return (len(ours), len(theirs)) == (left, more) if left else ours == (items(goods) if goods else [])

    def gain_kills(self, line, other, kills):
        r"brings the kills to (\d) of 4"
        return min(4, line["killed"]) == kills > other["killed"]

    @pattern(
        "(?:opens the boat until night|keeps the Ranidae distracted"
        "|gives the crew a (Fire|Shelter) for what the night brings)"
    )
    def gain_flag(self, line, other, flag):
        key = {"Shelter": "sheltered", "Fire": "fire", None: "distracted"}[flag]
        return line.get(key) and not other.get(key)

    def gain_look(self, line, other):
        "shows a Path without spending a turn on it"
        return line["stop"].pending == "terrain" and not line["steps"][-1].startswith("explore")

    @pattern(rf"spares the crew's (\w+){USE}")
    def gain_spared(self, line, other, good, use):
        return any(self.gain_stock(line, other, more, good, use) for more in range(1, 10))

    @pattern(rf"leaves the crew (\d+) more (\w+)(?:, for distracting the Ranidae)?{USE}")
    def gain_stock(self, line, other, more, good, use):
        """Both before the night, or both after it."""
        tables = [(line, other)]
        with suppress(InputError):
            tables.append([each["stop"].apply("sleep").document() for each in (line, other)])
        return any(stock(ours, good) - stock(theirs, good) == more for ours, theirs in tables) and self.is_of_use(
            good, use
        )

    @pattern(rf"brings the crew's (\w+) to (\d+){USE}")
    def gain_total(self, line, other, good, total, use):
        return stock(line, good) == total > stock(other, good) and self.is_of_use(good, use)

    @pattern(rf"the crew has (\d+) less (\w+){USE}")
    def loss_stock(self, line, other, less, good, use):
        return self.gain_stock(other, line, less, good, use)

    def gain_threat_gone(self, line, other, card):
        "spares the crew the Threat (.+) from now on"
        return line["threats"].count(card) < other["threats"].count(card)

    def gain_card_kept(self, line, other, card):
        "keeps (.+) for later"
        return card not in line.get("exhausted", ()) and (card in line.get("destiny", ()) or card in str(line["crew"]))

    def gain_draw(self, line, other, destiny):
        "(?:earns a (Destiny) card|spares the crew a Threat)"
        return line["stop"].pending == "destiny" if destiny else self.loss_threat(other, line)

    def loss_threat(self, line, other):
        "a Threat is drawn"
        return line["stop"].pending == "threat" or "sleep" in line["stop"].moves()

    def price_boat(self, line, other, good):
        r"takes the (\w+) off the boat"
        return good in self.now["boat"] and good not in line["boat"]

    def hints_hold(self, topic, pointer):
        steps = " ".join(self.advice.best.steps)
        conditions = {
            "The boat has to be filled.": "shuttle" in steps or "explore" in steps,
            "It is worth trying to distract the Ranidae.": "distract" in steps,
            "Make the guess come true.": "guess" in self.now,
            "A Threat can be removed.": bool(self.now.get("threats")),
            "An Insect can be killed.": bool(self.now.get("insects")),
        }
        return conditions.get(topic, True) and all(f" {row}" in steps for row in re.findall(r"row (\w)", pointer))

    def alarm_holds(self, text):
        best = self.advice.best
        if text.endswith("whatever you do.") and not (best.certain and best.win == 0):
            return False
        if not text.startswith("If"):
            return True
        ending = next(ending for word, ending in CAUSES.items() if word in text.partition(", as ")[2])
        endings = [self.barren_end(plan.steps) for plan in self.advice.plans]
        is_stopped = any(each is None for each in endings)
        return (self.barren_end(()) or "").startswith(ending) and (is_stopped or "can be stopped" not in text)

    def barren_end(self, steps):
        """The loss that two turns bring, if every Path is a Hill and the first legal choice is made."""
        here, explored = self.position.apply(*steps), sum(step.startswith("explore") for step in steps)
        while here.pending in ("action", "choice", "terrain") and not (here.pending == "action" and explored == 2):
            doc, first = here.document(), "found hill ?" if here.pending == "terrain" else here.step(here.legal[0])
            paths = [
                step for step in here.moves() if step.startswith("explore") and step[8:] not in doc.get("seen", {})
            ]
            free = [step for step in paths if all(max(apart(step[8:], at)) > 1 for at in doc.get("insects", ()))]
            explored += here.pending == "action"
            here = here.apply(next(iter(free), first))
        return here.ending if here.result == "lost" else None
