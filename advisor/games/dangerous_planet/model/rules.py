"""All that stays fixed through one game, as the engine takes it: the map, the crew and the compiled catalog."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import RANKS, Deck, Do, Event, Mod, Rank, Scope, Thing

Skills = tuple[int, ...]  # a count for each Skill
NO_SKILLS: Skills = (0, 0, 0, 0, 0)
ESCAPES = (Event.INJURY, Event.BUG_INJURY)
# These may give back the cards that paid for them, if only by way of a trigger.
_REFUNDS = {Do.DRAW, Do.PICK, Do.RECOVER, Do.GAIN_TOOL, Do.DRAW_TOOL, Do.FILL_HAND, Do.INJURE, Do.BLAST}
# The activities that could go on for ever if they took no action.
_REPEATABLE = {Mod.TELEPORT_ACTIONS, Mod.COMM_ACTIONS, *map(Mod, range(Mod.MOVE_ACTIONS, Mod.DRAW_ACTIONS + 1))}


class Op(NamedTuple):
    """One operation of an effect. ``Do`` says what the fields mean for each."""

    do: Do
    n: int = 0
    scope: Scope = Scope.YOU
    arg: int = 0
    item: int = 0

    @property
    def governs(self) -> bool:
        """Whether it says how the next ``n`` operations are done."""
        return Do.BY_HAND <= self.do <= Do.IF

    @property
    def frees_an_action(self) -> bool:
        return self.do == Do.BONUS and self.item in _REPEATABLE and self.n < 0

    @property
    def sought(self) -> tuple[Thing, Rank]:
        """What a FIND looks for."""
        return Thing(self.item // RANKS), Rank(self.item % RANKS)


Effect = tuple[Op, ...]


class Cost(NamedTuple):
    actions: int = 0
    skills: Skills = NO_SKILLS


@dataclass(frozen=True)
class Card:
    """A kind of Alert or tile."""

    deck: Deck
    copies: int  # 0 for a card that the table showed and the catalog lacks
    effect: Effect
    override: Skills | None = None  # None if it cannot be overridden


@dataclass(frozen=True)
class Power:
    """Something a player may choose to do. It is legal if its first operation has something to act on."""

    cost: Cost
    effect: Effect
    once_a_turn: bool = False
    by_hand: bool = False  # the effect is only what this side of a Tool is like
    once_a_game: bool = False
    instead_of: Event | None = None  # one of ESCAPES, for a side of a Tool that waits for that

    @property
    def could_loop(self) -> bool:
        """Whether only MAX_LOOPS keeps it from being used for ever."""
        if self.once_a_turn or self.once_a_game or self.cancels:
            return False
        refunds = any(op.do in _REFUNDS or op.frees_an_action for op in self.effect)
        unpaid = not self.cost.actions and (refunds or not any(self.cost.skills))
        return unpaid or any(op.do == Do.ACTIONS and op.n > 0 for op in self.effect)

    @property
    def cancels(self) -> bool:
        """Whether it is used on the drawn Alert, and not among the turn's actions."""
        return bool(self.effect) and self.effect[0].do == Do.CANCEL


@dataclass(frozen=True)
class Trigger:
    event: Event
    effect: Effect
    anyone: bool = False  # a Role's trigger also answers to the other players' events
    once_a_turn: bool = False
    optional: bool = False  # only of ESCAPES: the player may take that instead
    once_a_game: bool = False


@dataclass(frozen=True)
class Trait:
    """The lasting text of a Role, a Relic or an Anomaly. The last two apply to every player."""

    mods: Mapping[Mod, int] = field(default_factory=dict)
    discounts: Skills = NO_SKILLS
    powers: tuple[Power, ...] = ()  # not on Anomalies
    triggers: tuple[Trigger, ...] = ()


@dataclass(frozen=True)
class Role:
    actions: int
    hand_size: int
    trait: Trait


@dataclass(frozen=True)
class Relic:
    trait: Trait
    copies: int = 1  # 1, or 0 if the catalog lacks it


@dataclass(frozen=True)
class Anomaly:
    trait: Trait
    research: Cost


@dataclass(frozen=True)
class Tool:
    copies: int
    sides: tuple[Power, ...]  # one or two; a side with no effect is resolved by hand, and using it only flips it


@dataclass(frozen=True)
class DeviceRules:
    cost: Cost
    range: int
    strength: int  # Bugs killed, locations pushed or damage absorbed


@dataclass(frozen=True)
class Rules:
    tile_parents: tuple[int, ...]  # for each tile, the earlier tile that it hangs from, or -1 for the Shuttle
    nest_parents: tuple[int | None, ...]  # the same for Nests A to F; None for one that is not on the table
    crew: tuple[Role, ...]
    cards: tuple[Card, ...]
    alert_counts: tuple[int, ...]  # yellow, orange and red cards in this game's full deck
    relics: tuple[Relic, ...]
    anomalies: tuple[Anomaly, ...]
    tools: tuple[Tool, ...]
    devices: tuple[DeviceRules, ...]  # by Device
    repairs: tuple[Cost, ...]  # by System
    skills: Skills  # the whole deck
    target: int
    swarm_spaces: frozenset[int]  # spaces of the track, from 1
    relic_spaces: frozenset[int]
    max_swarm: int
    max_hull: int
    move: int
    kills: int
    heal: Cost
    computers: Cost
    computers_draw: int
    bugs_enter_far: bool
    opening_anomalies_stay: bool
    alert_passes: int  # 1, or how often Unending Bugs goes through the deck
    carry_artifacts: bool  # Get To The Shuttle
    delivery_actions: int
    teleporter_actions: int = 1
    comm_actions: int = 1
    comm_cards: int = 1  # Skills passed with one player for one use
    pass_cards: int = 1  # cards passed with one player in the same location for one action
    sensors_discard: bool = False  # no Skills lie face up while the Internal Sensors are Offline

    @property
    def powers(self) -> tuple[Power, ...]:
        """In the order in which the engine numbers them: the crew's by seat, then the Relics'."""
        return tuple(power for trait in self._traits[: len(self.crew) + len(self.relics)] for power in trait.powers)

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        """In the order in which the engine numbers them: the crew's by seat, the Relics', then the Anomalies'."""
        return tuple(trigger for trait in self._traits for trigger in trait.triggers)

    @property
    def _traits(self) -> list[Trait]:
        return [owner.trait for owners in (self.crew, self.relics, self.anomalies) for owner in owners]
