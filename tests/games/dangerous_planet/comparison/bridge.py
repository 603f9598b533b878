"""Says the engine's moves and states in the model's words. It only renames: no rule is applied here."""

from collections import Counter

from advisor.games.dangerous_planet.codes import NOWHERE, Act, Deck, Device, Skill, System, Victim
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.phrases.modifiers import modifier_text
from advisor.games.dangerous_planet.position import Position
from tests.games.dangerous_planet.second_model import box, cards
from tests.games.dangerous_planet.second_model.table import Player, Table, Turn
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, Tunnels

LETTERS = "CESTA"
DEVICES = [device.name.lower().replace("_", " ") for device in Device]
SYSTEMS = [system.name.lower() for system in System]
COLOURS = ["yellow", "orange", "red"]


def counted(skills):
    return Counter({letter: count for letter, count in zip(LETTERS, skills, strict=True) if count})


class Bridge:
    def __init__(self, position, difficulty):
        names, tunnels = position.scenario, position.scenario.tunnels
        self.scenario = names
        self.target = box.TARGETS[difficulty]
        self.variants = frozenset(names.variants)
        self.roles, self.tools, self.relics = names.role_names, names.tool_names, names.relic_names
        self.anomalies = names.anomaly_names
        self.owners = [names.power_owner(power) for power in range(len(position.rules.powers))]
        self.cards = [
            text if card.deck == Deck.TILES else box.Alert(COLOURS[card.deck], text)
            for card, text in zip(position.rules.cards, names.card_names, strict=True)
        ]
        self.places = {NOWHERE: None} | {location: tunnels.name(location) for location in tunnels.locations}
        self.tiles = [tunnels.tile_names[tile] for tile in range(len(tunnels.tile_parents))]
        nests = [f"nest{letter}" for letter in "ABCDEF"]
        parents = zip((*self.tiles, *nests), (*tunnels.tile_parents, *tunnels.nest_parents), strict=True)
        self.tunnels = Tunnels({tile: [*self.tiles, SHUTTLE][parent] for tile, parent in parents if parent is not None})
        self._steps = {}

    def step(self, move, state):
        if Move.unpack(move).act == Act.CHOOSE:  # what its target is depends on the effect that waits
            return tuple(Position(self.scenario, state).step(move).replace("_", " ").split(" ", 1))
        if move not in self._steps:
            self._steps[move] = self._translate(Move.unpack(move))
        return self._steps[move]

    def _card(self, card):
        kind, flipped = divmod(card - len(Skill), 2)
        return LETTERS[card] if card < len(Skill) else (self.tools[kind], "AB"[flipped])

    def _target(self, user, move):
        match user:
            case "medkit" | "Medical Officer":
                return self.roles[move.target]
            case "probe" | "Hacker":
                return self.places[move.target].removesuffix("n")
            case "Sympathizer":
                return self.places[move.target], self.places[move.second]
            case "Scholar":
                return LETTERS[move.target]
        return self.places[move.target]

    def _translate(self, move):
        act, what, target, second, payment = move
        verb, paid = act.name.lower().removeprefix("show_"), "".join(sorted(counted(payment).elements()))
        match act:
            case Act.END | Act.KILL | Act.DRAW | Act.HEAL | Act.ACCEPT:
                return (verb,)
            case Act.MOVE:
                return verb, self.places[target], None if second == NOWHERE else DEVICES[second]
            case Act.TELEPORT:
                return verb, self.roles[what], self.places[target], *([] if second == NOWHERE else [DEVICES[second]])
            case Act.COLLECT:
                return verb, what, paid
            case Act.GIVE | Act.TAKE | Act.DISCARD:
                return verb, self.roles[target], self._card(what)
            case Act.REPAIR:
                return verb, SYSTEMS[what], paid
            case Act.RESEARCH:
                return verb, self.anomalies[what], paid
            case Act.DEPLOY:
                return verb, DEVICES[what], paid
            case Act.OVERRIDE:
                return verb, self.roles[what], paid
            case Act.ACTIVATE:
                return verb, DEVICES[what]
            case Act.FIRE:
                return verb, DEVICES[what], self.places[target]
            case Act.USE:
                return verb, self._card(what), self._target(self._card(what)[0], move)
            case Act.POWER:
                verb, owner = self.owners[what]
                return verb, self.relics[owner] if verb == "relic" else self._target(self.roles[owner], move), paid
            case Act.PICK | Act.SKILL | Act.SHOW_SKILL:
                return verb, "top" if what == NOWHERE else LETTERS[what]
            case Act.HIT if what in (Victim.PLAYER, Victim.DEVICE):
                return verb, (self.roles if what == Victim.PLAYER else DEVICES)[target]
            case Act.HIT:
                return verb, Victim(what).name.lower()
            case Act.TILE | Act.ALERT | Act.SHOW_ALERT:
                return verb, self.cards[what]
            case Act.TOOL:
                return verb, self.tools[what]
            case Act.UNLOCK:
                return verb, self.relics[what]
        raise AssertionError(f"the model has no step for {move}")

    def _located(self, counts):
        return Counter({self.places[location]: count for location, count in counts if count})

    def table(self, snapshot):
        """The visible table. Its unseen Alerts and tiles are left empty."""
        crew = [
            Player(
                role,
                self.places[member.at],
                counted(member.hand),
                Counter((self.tools[kind], "AB"[flipped]) for kind, flipped in member.tools),
                member.injured,
                member.carried,
            )
            for role, member in zip(self.roles, snapshot.crew, strict=True)
        ]
        piles = (snapshot.face_up_skills, snapshot.discards, *(member.hand for member in snapshot.crew))
        table = Table(
            tunnels=self.tunnels,
            variants=self.variants,
            target=self.target,
            crew=crew,
            turn=Turn(
                seat=snapshot.turn,
                actions=snapshot.actions_left,
                passed_on=snapshot.next_actions,
                free_teleports=snapshot.free_teleports_used,
                free_comms=snapshot.free_comms_used,
                ability_used=bool(snapshot.powers_used),
                crewman_escaped=bool(snapshot.triggers_used),
                multitool=snapshot.discount[Skill.ENGINEERING],
                bonuses=tuple(modifier_text(mod, amount) for mod, amount, _ in snapshot.bonuses),
                halted=frozenset(self.tunnels.nests) & {f"nest{'ABCDEF'[nest]}" for nest in snapshot.halted},
            ),
            hull=snapshot.hull,
            swarm=snapshot.swarm,
            collected=snapshot.collected,
            destroyed=snapshot.destroyed,
            offline={SYSTEMS[system] for system in snapshot.offline},
            anomalies={self.anomalies[anomaly] for anomaly in snapshot.anomalies},
            relics={self.relics[relic] for relic in snapshot.relics},
            spent_tools=Counter({self.tools[kind]: count for kind, count in snapshot.spent_tools.items()}),
            skill_deck=box.SKILLS - counted(map(sum, zip(*piles, strict=True))),
            face_up_skills=counted(snapshot.face_up_skills),
            discards=counted(snapshot.discards),
            alert_backs=[colour for colour, n in zip(COLOURS, snapshot.alerts_left, strict=True) for _ in range(n)],
            face_up_alerts=[],
            known_alerts={},
            drawn=None if snapshot.drawn is None else self.cards[snapshot.drawn],
            second_pass=snapshot.alert_pass == 2,
            revealed={self.tiles[tile] for tile in snapshot.revealed},
            known_tiles={self.tiles[tile]: self.cards[card] for tile, card in snapshot.known_tiles.items()},
            bugs=self._located(snapshot.bugs.items()),
            artifacts=self._located(snapshot.artifacts.items()),
            devices={DEVICES[device]: self.places[location] for device, location in snapshot.devices.items()},
            lost_devices={DEVICES[device] for device in snapshot.lost_devices},
            under_force_field=snapshot.force_field_damage,
            frozen=self._located([snapshot.frozen] if snapshot.frozen else []),
            unseen_alerts=None,
            unseen_tiles=None,
        )
        known = dict(enumerate(snapshot.face_up_alerts)) | snapshot.known_alerts
        cards.lay_out(table, {place: self.cards[card] for place, card in known.items() if card is not None})
        return table

    def start(self, snapshot):
        """The table with its unseen cards, for a snapshot that lists every card seen so far."""
        table = self.table(snapshot)
        seen = Counter({self.cards[card]: count for card, count in snapshot.seen.items()})
        gone = [*seen, *table.face_up_alerts]
        table.unseen_alerts = [alert for alert in box.alert_cards(self.variants) if alert not in gone]
        table.unseen_tiles = box.TILES - seen
        return table
