"""The engine's state and moves, unpacked for Python."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Device, Do, Mod, Outcome, Skill, System, Told
from advisor.games.dangerous_planet.model.rules import NO_SKILLS, Op, Skills

PAYMENT_BITS = 6  # for each Skill
DRAWN = -1  # the place of the drawn Alert, where 0 is that of the next


class Move(NamedTuple):
    """``Act`` says what the fields mean for each kind."""

    act: Act
    what: int = 0
    target: int = NOWHERE
    second: int = NOWHERE
    payment: Skills = NO_SKILLS  # the cards spent

    @classmethod
    def unpack(cls, move: int) -> Self:
        payment = tuple(move >> (32 + PAYMENT_BITS * skill) & (1 << PAYMENT_BITS) - 1 for skill in Skill)
        return cls(Act(move & 255), move >> 8 & 255, move >> 16 & 255, move >> 24 & 255, payment)

    @property
    def lesser_amount(self) -> int | None:
        """Of a Tool or a power that is used for less than it allows."""
        return self.second if self.target == NOWHERE != self.second else None

    def pack(self) -> int:
        payment = sum(count << PAYMENT_BITS * skill for skill, count in enumerate(self.payment))
        return self.act | self.what << 8 | self.target << 16 | self.second << 24 | payment << 32


class Fact(NamedTuple):
    """One thing that happened. ``Told`` says what the fields mean for each kind."""

    told: Told
    what: int = 0
    number: int = 0
    at: int = NOWHERE
    to: int = NOWHERE
    card: int = NOWHERE


# A state, and the facts that led to it, each group with the operation that caused it.
Report = tuple[bytes, list[tuple[Do | None, list[Fact]]]]


class HeldTool(NamedTuple):
    kind: int
    flipped: bool = False


class March(NamedTuple):
    """The stack that is advancing. Every stack that started nearer the Shuttle has finished."""

    origin: int
    at: int
    bugs: int  # they are counted in Snapshot.bugs, in the Shuttle too
    steps: int  # locations still to go


class Passing(NamedTuple):
    """The further cards that may pass with one player, on the action that paid for the last."""

    seat: int
    cards: int
    tools: bool  # these too, and not only Skills


@dataclass
class Member:
    at: int = SHUTTLE
    hand: Skills = NO_SKILLS
    tools: list[HeldTool] = field(default_factory=list)
    injured: bool = False
    carried: int = 0  # Artifacts, in Get To The Shuttle


@dataclass
class Snapshot:
    crew: list[Member]
    alerts_left: tuple[int, ...]  # yellow, orange and red; face-up cards included, a drawn one not
    outcome: Outcome = Outcome.PLAYING

    hull: int = 4
    swarm: int = 1
    collected: int = 0
    destroyed: int = 0
    offline: set[System] = field(default_factory=set)
    anomalies: list[int] = field(default_factory=list)
    relics: set[int] = field(default_factory=set)
    spent_tools: dict[int, int] = field(default_factory=dict)  # by kind: used up or discarded

    face_up_skills: Skills = NO_SKILLS  # the known ones; the rest of the three are unknown
    discards: Skills = NO_SKILLS  # the known ones, since the last shuffle
    face_up_alerts: tuple[int | None, ...] = (None, None)  # None: unknown, or not face up
    drawn: int | None = None
    alert_pass: int = 1
    seen: dict[int, int] = field(default_factory=dict)  # by card: tiles turned, and Alerts finished with in this pass
    known_alerts: dict[int, int] = field(default_factory=dict)  # under the face-up ones, by how many come before each
    known_tiles: dict[int, int] = field(default_factory=dict)  # face down, but looked at

    revealed: set[int] = field(default_factory=set)  # tiles
    bugs: dict[int, int] = field(default_factory=dict)  # by location
    artifacts: dict[int, int] = field(default_factory=dict)
    devices: dict[Device, int] = field(default_factory=dict)  # their locations
    lost_devices: set[Device] = field(default_factory=set)
    force_field_damage: int = 0
    frozen: tuple[int, int] | None = None  # the Stasis marker's location, and how many of the Bugs there it holds

    turn: int = 0
    actions_left: int = 0  # 0 once the turn has been ended
    next_actions: int = 0  # more or fewer for the next player
    free_teleports_used: int = 0
    free_comms_used: int = 0
    loops: int = 0  # uses of the powers that could loop
    passing: Passing | None = None
    powers_used: set[int] = field(default_factory=set)  # limited ones, by index into Rules.powers
    triggers_used: set[int] = field(default_factory=set)
    discount: Skills = NO_SKILLS  # from Do.DISCOUNT
    halted: set[int] = field(default_factory=set)  # Nests on whose paths no Bugs advance
    bonuses: list[tuple[Mod, int, bool]] = field(default_factory=list)  # True: for one activity

    # What must happen before anyone acts again, next first. `end` adds DEVICES, ADVANCE, TURN_ALERTS and NEXT_TURN.
    agenda: list[Op] = field(default_factory=list)
    march: March | None = None

    def copy(self, card: int, place: int = DRAWN) -> tuple[int, int]:
        """The card, and how many of its kind come before that place in the Alert deck."""
        line = {DRAWN: self.drawn, **dict(enumerate(self.face_up_alerts)), **self.known_alerts}
        return card, self.seen.get(card, 0) + sum(each == card for at, each in line.items() if at < place)

    @property
    def seen_copies(self) -> list[tuple[int, int]]:
        return [(card, before) for card, copies in self.seen.items() for before in range(copies)]
