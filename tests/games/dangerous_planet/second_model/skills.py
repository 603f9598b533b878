"""The Skill deck, hands and their limit."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box
from tests.games.dangerous_planet.second_model.table import LOOK, Question, take

FACE_UP = 3


def unnamed_face_up(table):
    """How many face-up Skills have been turned but not looked at."""
    return min(FACE_UP - table.face_up_skills.total(), table.skill_deck.total())


def name_face_up(table, skill):
    take(table.skill_deck, skill)
    table.face_up_skills[skill] += 1


def cards_in_deck(table):
    return table.skill_deck.total() - unnamed_face_up(table)


def can_draw(table):
    return cards_in_deck(table) > 0 or table.discards.total() > 0


def shuffle_if_empty(table):
    if cards_in_deck(table) == 0 and table.discards:
        table.skill_deck += table.discards
        table.discards = Counter()
        table.happened["reshuffle"] += 1


def draw(table, player, count):
    for _ in range(count):
        shuffle_if_empty(table)
        if cards_in_deck(table) == 0:
            return
        _, skill = yield Question("skill", Counter({("skill", each): n for each, n in table.skill_deck.items()}))
        take(table.skill_deck, skill)
        yield from receive(table, player, skill)


def picks(table):
    """What the Computers offer."""
    face_up = [] if not table.usable("sensors") or table.rule("no sensors") else list(table.face_up_skills)
    return face_up + (["top"] if can_draw(table) else [])


def use_computers(table, player):
    for _ in range((3 if table.rule("draw is 3") else 2) + (player.ability == "Admiral")):
        yield LOOK
        if not picks(table):
            return
        _, skill = yield Question("pick", [("pick", each) for each in picks(table)])
        if skill == "top":
            yield from draw(table, player, 1)
        else:
            shuffle_if_empty(table)  # for the replacement
            take(table.face_up_skills, skill)
            yield from receive(table, player, skill)


def pile_for(player, card):
    """A Skill is a letter, and a Tool a pair of name and side."""
    return player.hand if isinstance(card, str) else player.tools


def receive(table, player, card):
    pile_for(player, card)[card] += 1
    yield from keep_hand_limit(table, player)


def hand_limit(table, player):
    return box.ROLES[player.role].hand_size + ("bigger-hand" in table.working_relics)


def keep_hand_limit(table, player):
    while player.hand.total() + player.tools.total() > hand_limit(table, player):
        yield from discard_one(table, player, [*player.hand, *player.tools])


def discard_skills(table, player, count):
    if count >= player.hand.total():
        spend(table, player, list(player.hand.elements()))
        return
    for _ in range(count):
        yield from discard_one(table, player, list(player.hand))


def discard_one(table, player, cards):
    *_, card = yield Question("discard", [("discard", player.role, card) for card in cards])
    take(pile_for(player, card), card)
    if isinstance(card, str):
        table.discards[card] += 1
    else:
        table.spent_tools[card[0]] += 1


def spend(table, player, skills):
    for skill in skills:
        take(player.hand, skill)
        table.discards[skill] += 1


def draw_tool(table, player):
    held = Counter(name for each in table.crew for name, _ in each.tools.elements())
    if player.ability != "Hologram" and (left := box.TOOLS - held - table.spent_tools):
        _, name = yield Question("tool", Counter({("tool", name): copies for name, copies in left.items()}))
        yield from receive(table, player, (name, "A"))


def set_anomalies(table, anomalies):
    table.anomalies = anomalies
    for player in table.crew:
        player.muted = "no abilities" in anomalies
    for player in table.crew[table.turn.seat :] + table.crew[: table.turn.seat]:
        yield from keep_hand_limit(table, player)


def flip(table, tool):
    you, (name, side) = table.current, tool
    take(you.tools, tool)
    if side == "A" and name != "grenade":
        you.tools[name, "B"] += 1
    else:
        table.spent_tools[name] += 1
