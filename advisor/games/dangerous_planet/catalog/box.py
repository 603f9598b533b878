"""The catalog as ``advisor cards`` edits it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.catalog.decks import DECKS, check_deck, find_deck, parse_content, parse_line
from advisor.games.dangerous_planet.catalog.layers import reference_layer, unknown_key
from advisor.games.dangerous_planet.catalog.settings import ABILITY, SETTINGS, SKILL_CARDS, find_setting
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, MAX_CREW, Do
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, EVENTS, NOTHING, ONCE, SINGLE_USE
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.faces import NO_OVERRIDE
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS
from advisor.protocol.box import Box, Overlay, Total, Value

ROLES_OF_A_COLOUR = 3


def reference_box() -> Box:
    return CatalogBox(load_catalog({}))


@dataclass(frozen=True)
class CatalogBox:
    """Implements ``advisor.cards.box.Box``."""

    catalog: Catalog

    @property
    def listing(self) -> Sequence[Value]:
        return self.catalog.listing

    @property
    def decks(self) -> Mapping[str, int]:
        return {key: rules.size for key, rules in DECKS.items()}

    def overlay(self) -> dict[str, Any]:
        return self.catalog.overlay()

    def with_overlay(self, overlay: Overlay) -> Box:
        return CatalogBox(load_catalog(overlay))

    def key(self, typed: str) -> str | None:
        found = find_deck(typed) or find_setting(typed)
        return found.key if found else None

    def entered(self, key: str, text: str) -> Any:
        if rules := DECKS.get(key):
            mine = self.catalog.own.decks.get(key, [])
            new = parse_line(rules, text, [*mine, *reference_layer().decks[key]])
            if rules.deck is None:
                # A name means one text, so a new text corrects the old. There is one of each Relic.
                renamed = [entry for entry in mine if entry.is_named(new[0].name)]
                mine = [new[0] if entry in renamed else entry for entry in mine]
                if renamed and (key == "relics" or renamed[0].text != new[0].text):
                    new = new[len(renamed) :]
            check_deck(rules, mine + new)
            return [entry.line for entry in mine + new]
        setting = find_setting(key)
        if setting is None:
            raise unknown_key(key)
        return setting.kind.write(setting.read(text))

    def canonical(self, deck: str, text: str) -> str:
        return parse_content(DECKS[deck], text)[0]

    def completions(self, key: str) -> Sequence[str]:
        effects, modifiers = [*OPERATIONS.examples(), BY_HAND], MODIFIERS.examples()
        abilities = [*modifiers, "1 action:", f"{ONCE}:", *(f"{event}:" for event in EVENTS.templates), *effects]
        if key not in DECKS:
            kind = SETTINGS[key].kind if key in SETTINGS else None
            return abilities if kind is ABILITY else kind.choices if kind else ()
        cards = [entry.line for entry in reference_layer().decks[key]]
        if key in ("tools", "relics"):
            return [*cards, *(abilities if key == "relics" else [*effects, SINGLE_USE])]
        return [*effects, NOTHING, *(f"anomaly {each}" for each in modifiers), "override 1", NO_OVERRIDE]

    def totals(self) -> Sequence[Total]:
        catalog = self.catalog
        totals = [Total(f"{rules.noun}s", rules.size, len(catalog.decks[key])) for key, rules in DECKS.items()]
        totals.append(Total("Skill cards", SKILL_CARDS, sum(catalog.skills)))

        artifacts = sum(op.n * card.copies for card in catalog.tiles for op in card.face.ops if op.do == Do.ARTIFACTS)
        remedy = "enter the rest, or look for a slip with `advisor cards list tiles`"
        totals.append(Total("Artifacts on the tiles", ARTIFACT_TOKENS, artifacts, remedy))

        colours = Counter(card.colour for card in catalog.roles.values())
        odd = [f'"{colour}" has {count}' for colour, count in colours.items() if count != ROLES_OF_A_COLOUR]
        return [*totals, Total("colours of three Roles", MAX_CREW, len(colours) - len(odd), ", ".join(odd))]
