"""The state of a game, and the two ways in which play stops: a question, or the end."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.games.dangerous_planet.second_model import box
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, Tunnels


class Question(NamedTuple):
    """A decision and its legal steps, or a reveal and a Counter of the cards that it may show."""

    kind: str
    options: Collection


# Asks for the new face-up cards to be named, before a decision whose options depend on them.
LOOK = Question("look", ())


class GameOver(Exception):
    """Its argument is "won", or the loss: "hull", "artifacts", "bugs" or "alerts"."""


@dataclass
class Player:
    role: str
    at: str = SHUTTLE
    hand: Counter = field(default_factory=Counter)  # by a Skill's letter
    tools: Counter = field(default_factory=Counter)  # by (name, side)
    injured: bool = False
    carried: int = 0
    muted: bool = field(compare=False, default=False)  # by "no abilities"

    @property
    def ability(self):
        """The Role whose text applies."""
        return None if self.muted else self.role


@dataclass
class Turn:
    """All that is forgotten when the next turn starts."""

    seat: int
    actions: int
    passed_on: int = 0
    free_teleports: int = 0  # used so far
    free_comms: int = 0
    ability_used: bool = False
    crewman_escaped: bool = False
    multitool: int = 0  # Engineering discounts in waiting
    halted: frozenset = frozenset()  # the Nests on whose paths no Bugs advance
    bonuses: tuple = ()  # the modifiers that wait for one activity
    over: bool = field(compare=False, default=False)  # a card has ended the actions


@dataclass
class Table:
    tunnels: Tunnels
    variants: frozenset
    target: int
    crew: list
    turn: Turn

    hull: int
    swarm: int
    collected: int
    destroyed: int
    offline: set
    anomalies: set
    relics: set
    spent_tools: Counter  # by name

    skill_deck: Counter  # with any face-up card that nobody has looked at yet
    face_up_skills: Counter
    discards: Counter

    alert_backs: list  # the colours that are left, from the top, face-up cards included
    face_up_alerts: list
    known_alerts: dict  # those beyond them that the players know, by how many come before each
    drawn: box.Alert | None
    second_pass: bool

    revealed: set
    known_tiles: dict  # face down, but looked at
    bugs: Counter
    artifacts: Counter
    devices: dict
    lost_devices: set
    under_force_field: int
    frozen: Counter  # the Bugs that the Stasis marker holds, at one location at most

    # The engine keeps these another way, so they are compared through the chances of each reveal.
    unseen_alerts: list = field(compare=False)
    unseen_tiles: Counter = field(compare=False)

    happened: Counter = field(compare=False, default_factory=Counter)  # rare events, to show what a test reached

    @property
    def current(self):
        return self.crew[self.turn.seat]

    @property
    def working_relics(self):
        return set() if "no relics" in self.anomalies else self.relics

    def rule(self, text):
        """Whether an Anomaly or a bonus says this."""
        return text in self.anomalies or text in self.turn.bonuses

    def usable(self, system):
        return system not in self.offline or self.rule("use offline systems")

    def players_at(self, location):
        return [player for player in self.crew if player.at == location]

    def player(self, role):
        """The player with this Role, or None."""
        return next((player for player in self.crew if player.role == role), None)

    def device_at(self, location):
        return next((device for device, at in self.devices.items() if at == location), None)

    def among_bugs(self, player):
        return self.bugs[player.at] > 0 and player.ability != "Hologram"


def take(counter, key, count=1):
    """Takes from a Counter, and leaves no empty entry behind."""
    assert counter[key] >= count, f"{count} of {key} taken from {counter}"
    counter[key] -= count
    if not counter[key]:
        del counter[key]
