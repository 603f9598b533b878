"""The keys of a position file that no field stands for."""

from typing import Any

from pydantic import Field

from advisor.gamekit.keys import Count, Keys, Names, Number, Phrases, Section, Text, TopKeys
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    MAX_ACTIONS,
    MAX_AGENDA,
    MAX_BONUSES,
    MAX_GLIMPSES,
    MAX_HAND,
    MAX_LOOPS,
    MAX_TILES,
    Outcome,
)

UNKNOWN_CARD = "?"
OUTCOME_NAMES: dict[Outcome, str] = {
    each: each.name.lower().replace("_", "-") for each in Outcome if each != Outcome.OVERFLOW
}


class FileKeys(TopKeys):
    target: Number | None = Field(None, ge=1, le=ARTIFACT_TOKENS)
    variants: Names = []
    setup: bool = False
    outcome: Text | None = None
    shuttle: Section = {}
    skills: Section = {}
    alerts: Section = {}
    tunnels: Section = {}
    devices: Section = {}
    pending: Section = {}
    spent: Section = {}
    crew: list[Section] = Field(
        [], description="needs a [[crew]] heading, in double brackets, for each member, with a role under it"
    )


class AlertKeys(Keys):
    seen: Phrases = []
    known: dict[str, Text] = Field({}, max_length=MAX_GLIMPSES)  # by place in the deck, from 1
    pass_: Number = Field(1, ge=1, alias="pass")


class ColourKeys(Keys):
    yellow: Count = 0
    orange: Count = 0
    red: Count = 0


class TunnelKeys(Keys):
    layout: Text | None = None
    seen: Phrases = []
    known: dict[str, Text] = Field({}, max_length=MAX_GLIMPSES)  # by tile
    # Each is a count of tiles, or BranchKeys.
    A: Any = None
    B: Any = None
    C: Any = None
    D: Any = None
    E: Any = None
    F: Any = None


class BranchKeys(Keys):
    from_: Text = Field("shuttle", alias="from")
    tiles: Count | None = Field(None, le=MAX_TILES)


class DeviceKeys(Keys):
    # Each is a location, or PlacedKeys.
    zapper: Any = None
    blaster: Any = None
    railgun: Any = None
    shock_field: Any = None
    stasis_field: Any = None
    force_field: Any = None
    destroyed: Names = []


class PlacedKeys(Keys):
    at: Text | None = None
    damage: Count = 0


class FrozenKeys(Keys):
    at: Text | None = None
    bugs: Number | None = Field(None, ge=1, le=BUG_TOKENS)


class MemberKeys(Keys):
    role: Text | None = None
    injured: bool = False


class PendingKeys(Keys):
    agenda: Phrases | None = Field(None, max_length=MAX_AGENDA)
    march: Section | None = None
    next_actions: Number = Field(0, ge=-MAX_ACTIONS, le=MAX_ACTIONS)
    free_teleports_used: Count = Field(0, le=99)
    free_comms_used: Count = Field(0, le=99)
    free_powers_used: Count = Field(0, le=MAX_LOOPS)
    passing: Section | None = None
    powers_used: Phrases = []
    triggers_used: Phrases = []
    discount: Names = []
    halted: Names = []
    bonuses: Phrases = Field([], max_length=MAX_BONUSES)


class PassingKeys(Keys):
    with_: Text = Field("", alias="with")
    cards: Number = Field(1, ge=1, le=MAX_HAND)
    tools: bool = False


class SpentKeys(Keys):
    tools: Phrases = []
    powers: Phrases = []
    triggers: Phrases = []


class MarchKeys(Keys):
    from_: Text = Field("", alias="from")
    at: Text = ""
    bugs: Count = Field(0, le=BUG_TOKENS)
    steps: Count = Field(0, le=99)
