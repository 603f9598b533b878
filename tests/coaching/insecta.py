"""The claims of Insecta's coach. Chances are checked against the longer sample that ``advisor odds`` shows."""

from statistics import median

from advisor.games.insecta.model.grid import NAMES
from tests.coaching.claims import Checker, items

SLACK = 0.08  # between two samples of maps
CAUSES = {"Water": "No Water", "Food": "No Food", "Challenge": "No Challenges"}


def apart(first, second):
    return abs(ord(first[0]) - ord(second[0])), abs(int(first[1]) - int(second[1]))


def touches(path, others):
    return any(sum(apart(path, other)) == 1 for other in others)


def stock(doc, good):
    in_pack = [int(each.split()[0]) for each in doc.get("backpack", ()) if each.endswith(good)]
    return doc[good] if good in ("water", "meat") else sum(in_pack)


class Insecta(Checker):
    def follow(self, steps):
        stop = self.position.apply(*steps)
        return {"insects": [], "boat": [], "threats": [], "explored": {}} | stop.document() | {"stop": stop}

    def chance(self, path, terrain):
        face = self.now.get("seen", {}).get(path)
        sample = self.position.proofs.sample.chances[self.position.catalog.grid.path(path)]
        return float(face.startswith(terrain)) if face else sample[NAMES.index(terrain)]

    def lead(self, path, terrain, than):
        reach = [step[8:] for step in self.position.moves() if step.startswith("explore") and step[8:] != path]
        return self.chance(path, terrain) - median(
            self.chance(each, terrain) for each in (reach if " " in than else [than])
        )

    def lacks(self, line, good):
        return good not in line["boat"] and not line.get("insecticide")

    def claim_terrain(self, line, other, path, how, than, terrain, lacked, guess, held, to_come):
        least = {"was seen to be": 1, "is almost surely": 0.93 - SLACK, "is probably": 0.65 - SLACK}
        return (
            (self.lead(path, terrain, than) > -SLACK / 4 if than else self.chance(path, terrain) >= least[how])
            and (not lacked or self.lacks(line, terrain))
            and (not guess or line["guess"] == terrain)
            and (held is None or stock(line, terrain) == (0 if held == "none" else held))
            and to_come in (None, 4 - line["killed"] - len(line["insects"]))
        )

    claim_terrain.__doc__ = (
        r"(\w\d) (was seen to be|is almost surely|is probably|is likelier than (.+) to be) (?:a )?(\w+)"
        r"(, which the boat lacks)?(, and a right guess opens the boat)?(?:, and the crew has (\w+))?"
        r"(?:, and (\d) of the Insects to kill have yet to appear)?"
    )

    def claim_likeliest(self, line, other, path, terrain):
        r"no terrain is likelier at (\w\d) than (\w+),.* a right guess opens the boat"
        return self.chance(path, terrain) >= max(self.chance(path, each) for each in NAMES) - SLACK

    def claim_safer(self, line, other, path, than):
        r"(\w\d) is less likely than (.+) to be a skull"
        return self.lead(path, "skull", than) < SLACK / 4

    def claim_uncertain(self, line, other, path):
        r"(\w\d) is harder to predict than .*"
        return max(self.chance(path, each) for each in NAMES) < 0.65 + SLACK

    def row_left(self, row):
        return self.position.catalog.grid.width - sum(each[0] == row for each in self.now["explored"]) - 1

    def claim_row_done(self, line, other, path):
        r"(\w\d) completes row \w, which moves an Insect"
        return not self.row_left(path[0]) and self.now["insects"]

    def claim_row_left(self, line, other, row, left):
        r"row (\w) then lacks (\d) Paths?"
        return self.row_left(row) == left

    def claim_no_toll(self, line, other, path):
        r"no Insect is beside (\w\d), so there is no toll"
        return all(max(apart(path, insect)) > 1 for insect in self.now["insects"])

    def claim_lure(self, line, other, insect):
        r"the Insect at (\w\d) is then one move from an explored Path"
        return insect in self.now["insects"] and not touches(insect, self.now["explored"])

    def claim_opens(self, line, other, path, number):
        r"(\w\d) touches (\d) Paths? that no explored one does"
        grid, explored = self.position.catalog.grid, self.now["explored"]
        every = [f"{chr(65 + row)}{column + 1}" for row in range(grid.height) for column in range(grid.width)]
        return number == sum(touches(at, [path]) and at not in explored and not touches(at, explored) for at in every)

    def claim_insect(self, line, other, path, where):
        r"the Insect at (\w\d) (is on|is one move from|touches no) (?:an )?explored Path.*"
        found = (
            "is on"
            if path in line["explored"]
            else "is one move from"
            if touches(path, line["explored"])
            else "touches no"
        )
        return path in line["insects"] and found == where

    def claim_win(self, line, other):
        "this wins the game"
        return line["stop"].result == "won"

    def claim_loss(self, line, other, ending):
        "the game is lost: (.+)"
        return line["stop"].ending == ending

    def claim_boat(self, line, other, goods, lacking):
        r"the boat has its (.+), and (?:it then lacks (\d) goods?|the Insecticide is made)"
        loaded = all(self.lacks(other, good) and not self.lacks(line, good) for good in items(goods))
        return loaded and len(line["stop"].now.lacking) == (lacking or 0)

    def claim_kills(self, line, other, kills):
        r"the kills then stand at (\d) of 4"
        return min(4, line["killed"]) == kills > other["killed"]

    def claim_flag(self, line, other, flag):
        "the (?:Ranidae is|crew has a) (distracted|Fire|Shelter) (?:until night|tonight)"
        key = {"Shelter": "sheltered"}.get(flag, flag.lower())
        return line.get(key) and not other.get(key)

    def claim_look(self, line, other, path):
        r"(\w\d) is seen without spending a turn on it"
        return path in line["stop"].waiting_for

    def claim_stock(self, line, other, more, good, fewer):
        r"the crew has (\d+) (\w+) instead of (\d+)"
        return (stock(line, good), stock(other, good)) == (more, fewer)

    def claim_threat_gone(self, line, other, card):
        "the Threat (.+) is out of play"
        return line["threats"].count(card) < other["threats"].count(card)

    def claim_card_kept(self, line, other, card):
        "(.+) is still there to be used"
        return card not in line.get("exhausted", ()) and (card in line.get("destiny", ()) or card in str(line["crew"]))

    def claim_draw(self, line, other, destiny):
        "the crew draws a (Destiny) card|a Threat is drawn"
        return line["stop"].pending == ("destiny" if destiny else "threat")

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
