"""What a table can teach the catalog: the cardboard that it plays by, and the cards that play has shown."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from advisor.cards.schema import MAX_NAME, CardText
from advisor.cards.values import Card
from advisor.gamekit.companion import Cardboard
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.model.names import NEST_LETTERS, SYSTEM_NAMES
from advisor.games.dangerous_planet.model.snapshot import DRAWN
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND
from advisor.games.dangerous_planet.phrases.reading import UNSTATED
from advisor.games.dangerous_planet.position import Position

_SYSTEMS = ("computers.cost", "computers.draw", "repair.actions", *(f"repair.{name}" for name in SYSTEM_NAMES.values()))


def cardboard(position: Position) -> list[Cardboard]:
    scenario, crew = position.scenario, list(zip(position.scenario.role_names, position.snapshot.crew, strict=True))
    track = ("track.swarm", "track.relics", *([f"target.{scenario.difficulty}"] if scenario.difficulty else []))
    is_priced = all(scenario.catalog[f"repair.{name}"].actions for name in SYSTEM_NAMES.values())
    systems = [key for key in _SYSTEMS if not (is_priced and key == "repair.actions")]
    groups = {"Role back": ("move", "kills", "heal", "research"), "Systems": systems, "Track": track}
    found = [Cardboard(group, "", scenario.catalog.value(key)) for group, keys in groups.items() for key in keys]
    found += [Cardboard("Roles", role.name, role.value) for role in scenario.roles]
    kinds = {tool.kind for _, member in crew for tool in member.tools if scenario.tools[tool.kind].value.key}
    for kind in sorted(kinds, key=lambda kind: scenario.tool_names[kind].casefold()):  # as an answer renumbers kinds
        name, hands = scenario.tool_names[kind], {}
        for role, member in (each for each in crew if any(tool.kind == kind for tool in each[1].tools)):
            held = (scenario.tool_name(tool).replace(name, "{}", tool.kind == kind) for tool in member.tools)
            hands[role] = f"tools {role} {', '.join(held)}"
        found.append(Cardboard("Tools", f"{name} ({', '.join(hands)})", scenario.tools[kind].value, [*hands.values()]))
    rules = ["comm.actions"] * (len(crew) > 1) + ["tool-use.actions"] * any(member.tools for _, member in crew)
    return found + [Cardboard("Rules", "", scenario.catalog.value(key)) for key in rules]


def cards_shown(positions: Sequence[Position]) -> list[Card]:
    """A rebuilt deck starts its count again, so each pass is counted at its end."""
    ends = [one for one, following in pairwise(positions) if one.snapshot.alert_pass < following.snapshot.alert_pass]
    shown, own_paths = Counter[Card](), _own_paths(positions)
    for position in (*ends, positions[-1]):
        shown |= Counter(_in_sight(position, own_paths))
    return list(shown.elements())


def _in_sight(position: Position, own_paths: Mapping[str, str]) -> Iterator[Card]:
    scenario, now = position.scenario, position.snapshot
    on_table = enumerate((now.drawn, *now.face_up_alerts), DRAWN)
    for copy in (*now.seen_copies, *(now.copy(index, place) for place, index in on_table if index is not None)):
        card = scenario.cards[copy[0]]
        hard = card.deck == Deck.YELLOW and scenario.koyashi_baru
        text = own_paths.get(card.face.text, card.face.text) if card.kind == "tile" else card.face.text_unless(UNSTATED)
        name = scenario.said.get(copy, card.face.name)
        yield Card("koyashi-baru" if hard else card.deck.name.lower(), CardText(name, text).line)
    for relic in (scenario.relics[index] for index in sorted(now.relics)):
        if not relic.name.startswith(BY_HAND):
            yield Card("relics", f"{re.sub('[=;]', ',', relic.name)[:MAX_NAME]} = {relic.value.text}")


def _own_paths(positions: Sequence[Position]) -> dict[str, str]:
    """The printed text of each tile that was entered with the letter of the path that it lay on.

    Tiles are shuffled for every game, so such a tile says "this path", and the letter holds for one game alone.
    """
    texts, revealed, seen = {}, set[int](), Counter[str]()
    for position in positions:
        scenario, now = position.scenario, position.snapshot
        tiles = (card for card in Counter(now.seen).elements() if scenario.cards[card].deck == Deck.TILES)
        faces = Counter(scenario.cards[card].face.text for card in tiles)
        for text in faces - seen:
            letters = set(re.findall(r"\b(?:path|nest) ([A-F])\b", text))
            path = scenario.tunnels.paths.get(NEST_LETTERS.index(letters.pop()), ()) if len(letters) == 1 else ()
            if (now.revealed - revealed).intersection(path):
                texts[text] = re.sub(r"\b(path|nest) [A-F]\b", r"this \1", text)
        revealed, seen = now.revealed, faces
    return texts
