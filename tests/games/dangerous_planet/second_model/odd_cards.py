"""The phrases that no card of the reference box has."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box, bugs, cards, crew, skills, walking
from tests.games.dangerous_planet.second_model.finding import choose, find, settle_path
from tests.games.dangerous_planet.second_model.table import GameOver, Question, take
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, far, is_nest, near, tile_of

LETTERS = {"command": "C", "engineering": "E", "science": "S", "tactical": "T", "alien": "A"}
ON_PLAYERS = ("injure", "heal", "return", "retreat", "summon", "discard", "fill")


def resolve(table, items, focus):
    for index, item in enumerate(items):
        if item.startswith("find"):
            for found in (yield from find(table, item, focus)):
                yield from resolve(table, items[index + 1 :], found)
            return
        if items[index + 1 :] == ["draw as many"]:
            before = table.current.hand.total()
            yield from conditional(table, item, focus)
            yield from skills.draw(table, table.current, before - table.current.hand.total())
            return
        if "this " in item:
            yield from settle_path(table, focus)
        first, word, second = item.partition(" else " if " else " in item else " or ")
        if word:
            can_pay = [affordable(table, option, focus) for option in (first, second)]
            if word == " or " and all(can_pay):
                can_pay[0] = (yield from choose(["first", "second"])) == "first"
            item = first if can_pay[0] else second
        for phrase in item.split(" plus "):
            yield from conditional(table, phrase, focus)


def affordable(table, option, focus):
    match option.split():
        case ["discard", count, skill, "together"]:
            return sum(each.hand[LETTERS[skill]] for each in table.crew) >= int(count)
        case ["discard", count, skill, *there] if skill in LETTERS:
            player = focus.player if there else table.current
            return player is not None and player.hand[LETTERS[skill]] >= int(count)
    return True


def conditional(table, phrase, focus):
    you = table.current
    phrase, unless, test = phrase.partition(" unless ")
    phrase, _, test = (phrase, "", test) if unless else phrase.partition(" if ")
    tests = {"": True, "injured": you.injured, "in tunnels": you.at != SHUTTLE, "among bugs": table.bugs[you.at]}
    tests |= {"comm offline": "comm" in table.offline, "swarm 2": table.swarm >= 2, "hull 2": table.hull <= 2}
    tests |= {"any anomaly": table.anomalies, "any injured player": any(each.injured for each in table.crew)}
    phrase, _, counted = phrase.partition(" per ")
    counts = {"": 1, "swarm": table.swarm, "player": len(table.crew), "device": len(table.devices)}
    counts |= {"offline system": len(table.offline), "injured player": sum(each.injured for each in table.crew)}
    words = [int(word) * counts[counted] if word.isdecimal() else word for word in phrase.split()]
    if words[-2:] == ["at", "most"]:
        yield from at_most(table, words[:-2], focus)
    elif words[-1] == "together":
        yield from discard_together(table, *words[1:-1])
    elif (
        bool(tests[test]) != bool(unless)
        and counts[counted]
        and (focus.locations or not {"there", "this"} & set(words))
    ):
        yield from (act_on_players if words[0] in ON_PLAYERS and words[1] != "alert" else act)(table, words, focus)


def at_most(table, words, focus):
    verb, most, *rest = words
    you = table.current
    most = min(most, you.hand.total()) if verb == "discard" else most
    possible = most and {"draw": skills.can_draw(table), "kill": table.bugs.total()}.get(verb, True)
    if possible and (amount := int((yield from choose(list(map(str, range(most + 1))))))):
        yield from act(table, [verb, amount, *rest], focus)


def discard_together(table, count, skill=None):
    for player in table.crew[table.turn.seat :] + table.crew[: table.turn.seat]:
        share = min(count, player.hand[LETTERS[skill]] if skill else player.hand.total())
        count -= share
        if skill:
            skills.spend(table, player, LETTERS[skill] * share)
        else:
            yield from skills.discard_skills(table, player, share)


def pull(table, origin, steps):
    distance, end = table.tunnels.distance, origin
    for _ in range(steps):
        nearer = min([end, *table.tunnels.neighbours(end)], key=lambda each: distance(each, table.current.at))
        end = end if nearer == SHUTTLE else nearer
    bugs.shift(table, origin, end)


def pass_skills(table, way, count, where):
    you = table.current

    def passes(other):
        gives = [f"give {name}" for name, letter in LETTERS.items() if you.hand[letter] and way != "take"]
        return gives + [f"take {name}" for name, letter in LETTERS.items() if other.hand[letter] and way != "give"]

    others = [each for each in table.crew if each is not you and (where == "anyone" or each.at == you.at)]
    other = table.player((yield from choose([each.role for each in others if passes(each)], even_alone=True)))
    for _ in range(count if other else 0):
        if chosen := (yield from choose(passes(other), even_alone=True)):
            verb, name = chosen.split()
            giver, taker = (you, other) if verb == "give" else (other, you)
            take(giver.hand, LETTERS[name])
            yield from skills.receive(table, taker, LETTERS[name])


def area(table, words, focus):
    match words[-2:]:
        case [_, "there"]:
            return focus.locations
        case ["this", "path"]:
            return table.tunnels.path(focus.nest)
        case ["path", letter]:
            return table.tunnels.path(f"nest{letter}")
        case ["nest", letter]:
            return [side(f"nest{letter}") for side in (near, far) if f"nest{letter}" in table.tunnels.nests]
        case [_, "tunnels"]:
            return list(table.tunnels.inward)
    return [SHUTTLE, *table.tunnels.inward]


def act_on_players(table, words, focus):
    you, seat = table.current, table.turn.seat
    players = [each for each in table.crew[seat:] + table.crew[:seat] if each.at in area(table, words, focus)]
    if words[-1] == "there" and focus.player:
        players = [focus.player]
    elif words[-1] not in ("there", "path", "tunnels", "everyone", *"ABCDEF"):
        players = [each for each in players if (each is you) != (words[-1] == "others")]
    for player in [each for each in players if words[0] not in ("return", "retreat") or each.at != SHUTTLE]:
        match words:
            case ["injure", *_]:
                yield from crew.injure(table, player)
            case ["heal", *_]:
                player.injured = False
            case ["return", *_]:
                yield from crew.arrive(table, player, SHUTTLE)
            case ["summon", *_] if player.at != you.at:
                yield from crew.arrive(table, player, you.at)
            case ["retreat", steps, *_]:
                way = [*table.tunnels.path(player.at)[1:], SHUTTLE][:steps]
                blocked = [index for index, each in enumerate(way) if tile_of(each) not in {*table.revealed, SHUTTLE}]
                yield from crew.arrive(table, player, [player.at, *way][min([*blocked, len(way)])])
            case ["fill", *_]:
                room = skills.hand_limit(table, player) - player.hand.total() - player.tools.total()
                yield from skills.draw(table, player, room)
            case ["discard", "down", count, *_]:
                yield from skills.discard_skills(table, player, player.hand.total() - count)
            case ["discard", count, "random", *_]:
                for _ in range(min(count, player.hand.total())):
                    _, skill = yield Question("skill", Counter(("skill", each) for each in player.hand.elements()))
                    skills.spend(table, player, skill)
            case ["discard", count, skill, *_]:
                skills.spend(table, player, LETTERS[skill] * min(count, player.hand[LETTERS[skill]]))


def act(table, words, focus):
    you, tunnels = table.current, table.tunnels
    where = area(table, words, focus)
    stacks = [each for each in sorted(where, key=lambda each: (tunnels.depth(each), each)) if table.bugs[each]]
    match words:
        case ["bugs", count, "there"] | ["bugs", count, "this", "nest"]:
            location = focus.locations[-1] if words[-1] == "there" else focus.nest
            if location != SHUTTLE:
                bugs.place(table, location, count)
        case ["double", *_]:
            for location in stacks:
                bugs.place(table, location, table.bugs[location])
        case ["kill", count, "somewhere", *_]:
            if location := (yield from choose(stacks, even_alone=len(where) > 1)):
                bugs.kill(table, location, count)
        case ["kill", count, *_]:
            for location in stacks:
                bugs.kill(table, location, count)
        case ["push", steps, *_]:
            for origin in reversed(stacks):
                end = yield from choose([f"{origin} {each}" for each in tunnels.pushed(origin, steps)])
                bugs.shift(table, *end.split())
        case ["advance", steps, *_]:
            yield from bugs.advance(table, stacks, steps if isinstance(steps, int) else None)
        case ["halt", *_]:
            table.turn.halted |= {nest for nest in tunnels.nests if nest in where}
        case ["reveal" | "look" as verb, *_] if words[-1] != "alerts":
            hidden = [tile_of(each) for each in reversed(where) if not is_nest(each) and each != SHUTTLE]
            for tile in [tile for tile in hidden if tile not in table.revealed][:1]:
                yield from (cards.reveal if verb == "reveal" else cards.look_at)(table, tile)
        case ["destroy", "device", *_]:
            for device in [device for device, location in table.devices.items() if location in where]:
                bugs.destroy(table, device)
        case ["destroy", "artifact", "there"]:
            for location in [each for each in where if table.artifacts[each]]:
                yield from bugs.damage(table, location, "artifact")
        case ["move", steps, "there"]:
            if end := (yield from choose(walking.destinations(table, focus.player, steps), even_alone=True)):
                yield from walking.walk(table, focus.player, end)
        case ["pull", steps, "anywhere"]:
            gap = tunnels.distance
            ways = [
                (start, end) for start in stacks for end in tunnels.around(start, steps, avoiding=SHUTTLE) - {start}
            ]
            ways = [f"{start} {end}" for start, end in ways if gap(start, end) + gap(end, you.at) == gap(start, you.at)]
            if way := (yield from choose(ways, even_alone=True)):
                bugs.shift(table, *way.split())
        case ["pull", steps, *_]:
            for origin in sorted(stacks, key=lambda each: tunnels.distance(each, you.at)):
                pull(table, origin, steps)
        case ["swap", "places"]:
            others = [each.role for each in table.crew if each.at != you.at]
            if other := table.player((yield from choose(others, even_alone=True))):
                you.at, other.at = other.at, you.at
                for player in (you, other):
                    yield from crew.arrive(table, player, player.at)
        case ["end", "turn"]:
            table.turn.actions, table.turn.over = 0, True
        case ["collect", count, "within", reach]:
            can_hold = you.ability != "Hologram" and not (you.injured and "get-to-the-shuttle" in table.variants)
            piles = [each for each in tunnels.around(you.at, reach) if table.artifacts[each] and can_hold]
            if pile := (yield from choose(piles, even_alone=True)):
                yield from crew.collect(table, pile, min(count, table.artifacts[pile]))
        case _:
            yield from act_off_the_map(table, words)


def act_off_the_map(table, words):
    you, face_up = table.current, table.face_up_alerts
    match words:
        case ["draw", "tool"]:
            yield from skills.draw_tool(table, you)
        case ["give" | "take" | "trade" as way, count, where]:
            yield from pass_skills(table, way, count, where)
        case ["bonus", *rule, "once"]:
            table.turn.bonuses += (" ".join(rule),)
        case ["restore", "device", "any"]:
            device = yield from choose(sorted(table.lost_devices), even_alone=True)
            table.lost_devices.discard(device)
        case ["fetch", "device"]:
            has_room = you.at != SHUTTLE and not table.device_at(you.at)
            if device := (yield from choose(list(table.devices) * has_room, even_alone=True)):
                table.devices[device] = you.at
        case ["send", "device"]:
            device = table.device_at(you.at)
            sites = [side(tile) for tile in table.revealed for side in (near, far) if not table.device_at(side(tile))]
            if device and (site := (yield from choose(sites, even_alone=True))):
                table.devices[device] = site
        case ["recover", count, skill]:
            for _ in range(count):
                if not table.discards[LETTERS[skill]]:
                    break
                take(table.discards, LETTERS[skill])
                yield from skills.receive(table, you, LETTERS[skill])
        case ["restore", "artifact"]:
            if table.destroyed:
                table.destroyed -= 1
                yield from crew.fill_track(table, 1)
        case ["destroy", "artifact", "collected"]:
            if table.collected:
                table.collected, table.destroyed = table.collected - 1, table.destroyed + 1
                if box.ARTIFACTS - table.destroyed < table.target:
                    raise GameOver("artifacts")
        case ["refresh", "skills"]:
            table.discards += table.face_up_skills
            table.face_up_skills = Counter()
            if table.skill_deck.total() < skills.FACE_UP:
                table.skill_deck, table.discards = table.skill_deck + table.discards, Counter()
        case ["swap", "alerts"]:
            face_up.reverse()
        case ["discard", "alert"]:
            if table.alert_backs:
                yield from cards.draw_alert(table)
        case ["bury", "alert"]:
            cards.bury_alert(table)
        case ["look", count, "alerts"]:
            yield from cards.look_ahead(table, count)
        case _:
            yield from cards.resolve(table, " ".join(map(str, words)))
