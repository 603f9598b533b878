"""Where the compared games begin: fresh deals, and tables scattered at random as if in mid-game."""

from collections import Counter

from advisor.games import get_game
from advisor.games.dangerous_planet.codes import FIRST_NEST, SHUTTLE, Deck, Device, Do, System
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Member, Snapshot
from advisor.games.dangerous_planet.model.tunnels import far, near
from tests.games.dangerous_planet.second_model import box

LAYOUTS = ("three-trunks", "two-trunks", "six-spokes")
VARIANTS = (
    "koyashi-baru",
    "unending-bugs",
    "get-to-the-shuttle",
    "fragile-shuttle",
    "quick-game",
    "advanced-quick-game",
    "any-role",
    "single-player",
)


def random_crew(rng, variants):
    roles, size = list(box.ROLES), rng.randint(1, 7)
    if "any-role" in variants:
        return rng.sample(roles, size)
    return [roles[3 * colour + rng.randrange(3)] for colour in sorted(rng.sample(range(7), size))]


def random_variants(rng):
    variants = [variant for variant in VARIANTS if rng.random() < 0.25]
    return [variant for variant in variants if variant != "quick-game" or "advanced-quick-game" not in variants]


def random_tunnels(rng):
    """A tree of all 27 tiles with 2 to 6 Nests, as a position file spells it."""
    letters = rng.sample("ABCDEF", rng.randint(2, 6))
    cuts = [0, *sorted(rng.sample(range(1, 27), len(letters) - 1)), 27]
    tunnels, lengths = {}, {}
    for letter, start, end in zip(letters, cuts, cuts[1:], strict=False):
        trunk = rng.choice([None, *lengths])
        fork = rng.randint(1, lengths[trunk]) if trunk else 0
        tunnels[letter] = {"from": f"{trunk}{fork}", "tiles": end - start} if trunk else end - start
        lengths[letter] = fork + end - start
    return tunnels


def fresh_deal(rng, difficulty):
    """A game whose opening choices are still to be made."""
    variants = random_variants(rng)
    return get_game("dangerous-planet").new(
        seed=rng.getrandbits(32),
        crew=random_crew(rng, variants),
        difficulty=difficulty,
        variants=variants,
        layout=rng.choice(LAYOUTS),
        hull=rng.randint(1, 3) if "fragile-shuttle" in variants else None,
        setup=True,
        catalog="reference",
    )


def mid_game(rng, difficulty):
    """A table that need not be reachable, but on which every piece and card is accounted for."""
    variants = random_variants(rng)
    document = {
        "difficulty": difficulty,
        "variants": variants,
        "tunnels": random_tunnels(rng) if rng.random() < 0.4 else {"layout": rng.choice(LAYOUTS)},
        "crew": [{"role": role} for role in random_crew(rng, variants)],
    }
    position = get_game("dangerous-planet").read(document, "reference")
    rules = position.rules
    snapshot = Snapshot([Member() for _ in rules.crew], (), hull=rng.randint(1, rules.max_hull))
    snapshot.swarm = rng.choice([1, 1, 1, 2, 2, 3, 6])
    snapshot.offline = {system for system in System if rng.random() < 0.2}
    snapshot.relics = {relic for relic in range(len(rules.relics)) if rng.random() < 0.3}
    snapshot.turn = rng.randrange(len(rules.crew))
    snapshot.actions_left = rules.crew[snapshot.turn].actions
    _use_up_alerts(rng, rules, snapshot)
    artifacts = _turn_tiles(rng, rules, snapshot)
    _seat_crew(rng, position, snapshot)
    _scatter_artifacts(rng, position, snapshot, artifacts)
    _scatter_bugs_and_devices(rng, position, snapshot)
    return position.with_state(position.engine.pack(snapshot))


def _shuffled(rng, cards):
    return rng.sample(cards, len(cards))


def _deck(rng, rules, deck):
    return _shuffled(rng, [i for i, card in enumerate(rules.cards) if card.deck == deck for _ in range(card.copies)])


def _walkable(snapshot):
    return [side(tile) for tile in sorted(snapshot.revealed) for side in (near, far)]


def _use_up_alerts(rng, rules, snapshot):
    deck = [card for colour, count in enumerate(rules.alert_counts) for card in _deck(rng, rules, colour)[:count]]
    gone = rng.choice([rng.randint(5, len(deck)), len(deck) - rng.randint(0, 2), 5])
    snapshot.alerts_left = tuple(sum(rules.cards[card].deck == colour for card in deck[gone:]) for colour in range(3))
    snapshot.seen |= dict.fromkeys(deck[:gone], 1)
    anomalies = [op.item for card in deck[:gone] for op in rules.cards[card].effect if op.do == Do.ANOMALY]
    snapshot.anomalies = [anomaly for anomaly in anomalies if rng.random() < 0.6]


def _turn_tiles(rng, rules, snapshot):
    """Returns how many Artifacts they showed."""
    for _ in range(rng.randint(1, 27)):
        parents = enumerate(rules.tile_parents)
        reachable = [tile for tile, parent in parents if parent in {-1, *snapshot.revealed} or rng.random() < 0.05]
        snapshot.revealed.add(rng.choice([tile for tile in reachable if tile not in snapshot.revealed]))
    faces = _deck(rng, rules, Deck.TILES)[: len(snapshot.revealed)]
    snapshot.seen |= Counter(faces)
    return sum(op.n for face in faces for op in rules.cards[face].effect if op.do == Do.ARTIFACTS)


def _seat_crew(rng, position, snapshot):
    rules = position.rules
    skills = _shuffled(rng, [skill for skill, count in enumerate(rules.skills) for _ in range(count)])
    tools = _shuffled(rng, [kind for kind, tool in enumerate(rules.tools) for _ in range(tool.copies)])

    def deal(count):
        cards = [skills.pop() for _ in range(min(count, len(skills)))]
        return tuple(map(cards.count, range(5)))

    snapshot.face_up_skills = deal(3)
    for name, role, member in zip(position.scenario.role_names, rules.crew, snapshot.crew, strict=True):
        member.at = rng.choice([SHUTTLE, rng.choice(_walkable(snapshot)), rng.choice(_walkable(snapshot)[:2])])
        if name != "Hologram":
            member.injured = rng.random() < 0.2
            for kind in [tools.pop() for _ in range(min(rng.randint(0, 2), len(tools)))]:
                member.tools.append(HeldTool(kind, len(rules.tools[kind].sides) > 1 and rng.random() < 0.3))
        member.hand = deal(role.hand_size - len(member.tools) - rng.randint(0, 2))
    snapshot.discards = deal(rng.choice([rng.randint(0, len(skills)), len(skills) - 1]))


def _scatter_artifacts(rng, position, snapshot, count):
    rules = position.rules
    carriers = [
        member
        for name, member in zip(position.scenario.role_names, snapshot.crew, strict=True)
        if rules.carry_artifacts and member.at != SHUTTLE and not member.injured and name != "Hologram"
    ]
    snapshot.collected = min(max(count - rng.randint(0, 7), 0), rules.target - 1)
    snapshot.destroyed = rng.randint(0, min(count - snapshot.collected, box.ARTIFACTS - rules.target, 1))
    places, lying = rng.choices(_walkable(snapshot), k=3), Counter()
    for _ in range(count - snapshot.collected - snapshot.destroyed):
        if carriers and rng.random() < 0.5:
            rng.choice(carriers).carried += 1
        else:
            lying[rng.choice(places)] += 1
    snapshot.artifacts = dict(lying)


def _scatter_bugs_and_devices(rng, position, snapshot):
    tunnels = position.scenario.tunnels
    for device in Device:
        location, fate = rng.choice(_walkable(snapshot)), rng.random()
        if fate < 0.45 and location not in snapshot.devices.values():
            snapshot.devices[device] = location
        elif fate > 0.9:
            snapshot.lost_devices.add(device)
    if Device.FORCE_FIELD in snapshot.devices:
        snapshot.force_field_damage = rng.randrange(4)
    places = [each for each in tunnels.locations if each != SHUTTLE and (each < FIRST_NEST or rng.random() < 0.5)]
    places += [member.at for member in snapshot.crew if member.at != SHUTTLE] * 4
    snapshot.bugs = {location: rng.randint(1, 4) for location in rng.sample(places, rng.randint(0, 9))}
    if snapshot.bugs and Device.STASIS_FIELD in snapshot.devices and rng.random() < 0.5:
        location = rng.choice(list(snapshot.bugs))
        snapshot.frozen = location, rng.randint(1, snapshot.bugs[location])
