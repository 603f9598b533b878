"""The same comparison for cards that the reference box lacks: one is played on a random table, and the game goes on."""

from dataclasses import replace

from advisor.games.dangerous_planet.codes import Act, Deck, Do, Scope
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Move
from advisor.games.dangerous_planet.model.tunnels import near
from advisor.games.dangerous_planet.phrases.faces import parse_face
from advisor.games.dangerous_planet.position import Position
from tests.games.dangerous_planet.comparison import starts
from tests.games.dangerous_planet.comparison.lockstep import Lockstep
from tests.games.dangerous_planet.second_model import box, finding, game, odd_cards

THINGS = ("nest", "tile", "face down tile", "location", "stack", "device", "artifact", "player")
RANKS = ("any {}", "nearest {}", "farthest {}", "largest {}", "smallest {}")
RANKS += ("{} nearest you", "{} farthest from you", "{} nearest nest", "{} most bugs", "{} fewest bugs")
RANKS += ("{} nearest bug",)
PLACES = ("", "", "path A", "tunnels", "empty", "within 2 of bugs")
IN_FOCUS = [
    *(
        f"{verb} {end}"
        for verb in ("double", "kill 1", "push 3", "advance", "advance 1")
        for end in ("there", "this path")
    ),
    *(
        f"{verb} {end}"
        for verb in ("reveal", "look", "injure", "retreat 2", "summon")
        for end in ("there", "this path")
    ),
    *(f"{verb} there" for verb in ("bugs 2", "destroy device", "destroy artifact", "heal", "return", "fill hand")),
    *("bugs 1 this nest", "halt this path", "discard 2 random there", "discard down 2 there"),
    *("kill 1 somewhere this path", "pull 2 this path"),
]
ANYWHERE = [
    *("push 2 everywhere", "halt all", "retreat 3 tunnels", "summon others", "injure others", "double path A"),
    *("end turn", "collect 2 within 6", "restore device any", "fetch device", "restore artifact", "refresh skills"),
    *("destroy artifact collected", "swap alerts", "bury alert", "discard alert", "look 2 alerts"),
    *(f"anomaly {rule}" for rule in (box.SPORES, "through bugs", "move only 1", "wild alien", "no teleports")),
    "anomaly kill actions +1",
    *("draw tool, draw tool", "draw 3 at most", "discard 3 at most", "kill 2 everywhere at most"),
    *("give 2 anyone", "take 1 here", "trade 2 anyone", "advance 2 nest A", "double nest B"),
    *("find any player others, move 2 there", "find any player others here, injure there"),
    *(f"anomaly {rule}" for rule in ("no abilities", "no relics", "no sensors", "no research", "repair cost free")),
    *(f"anomaly {rule}" for rule in ("move is 3", "kill is 2", "draw is 3", "remote repair", "remote research")),
    *("anomaly remote draw", "injure current, anomaly remote heal", f"anomaly {box.DODGE}, injure everyone, advance"),
    *(f"bonus {activity} cost free once" for activity in ("deploy", "collect", "research", "override")),
    *("pull 3 anywhere", "swap places", "anomaly no firing", "injure current, anomaly ignore injury"),
    *("anomaly share any discounts", "anomaly two alike as one"),
    *("bonus move actions -1 once", "bonus teleport actions -1 once", "bonus remote draw once"),
    *("discard 3 together", "discard 2 engineering together or hull -1", "discard 3 at most, draw as many"),
    *("pull 3 everywhere", "send device", "discard 2 science together, recover 2 science", "kill 2 somewhere path A"),
    *("anomaly haul devices by teleport", "offline teleporter, offline sensors, anomaly use offline systems"),
    "anomaly tactical as science, anomaly tactical as engineering, anomaly command as science",
]
CONDITIONS = [f"if {test}" for test in ("injured", "in tunnels", "among bugs", "comm offline", "swarm 2")]
CONDITIONS += [
    f"{word} {test}" for word in ("if", "unless") for test in ("hull 2", "any anomaly", "any injured player")
]
CONDITIONS += [f"per {count}" for count in ("swarm", "player", "device", "offline system", "injured player")]


def invent(rng, seed):
    if seed % 2 == 0:
        return ANYWHERE[seed // 2 % len(ANYWHERE)]
    one, other = rng.sample(IN_FOCUS, 2)
    find = f"find {rng.choice(RANKS).format(rng.choice(THINGS))} {rng.choice(PLACES)}"
    way_out = rng.choice(["or", "else"])
    return rng.choice(
        [
            f"{one}, {other}",
            f"{find.strip()}, {one}, {other}",
            f"{find.strip()}, {one}, {other}",
            f"discard 1 science {way_out} {one} plus {other}",
            f"bugs 1 there {rng.choice(CONDITIONS)}, {one}",
            f"find each {rng.choice(['nest empty', 'nest there', 'player injured', 'player shuttle'])}, {one}",
            f"find each player, discard 1 command there {way_out} injure there",
        ]
    )


class OddCard(Lockstep):
    most_steps = 30

    def _start(self, difficulty):
        self.text, position = invent(self.rng, self.seed), starts.mid_game(self.rng, difficulty)
        scenario, self.card = position.scenario.with_card(Deck.TILES, parse_face(self.text))
        scenario, whistle = scenario.with_tool(box.WHISTLE)
        now = scenario.engine.unpack(position.state)
        if (tools := now.crew[now.turn].tools) and "draw tool" not in self.text:
            tools[0] = HeldTool(whistle, self.rng.random() < 0.5)
        return Position(scenario, scenario.engine.pack(now))

    def _model(self):
        """The card is what a tile that is resolved by hand did."""
        self._turn_cards_up()
        snapshot = self.engine.unpack(self.state)
        tile = self.rng.choice(sorted(snapshot.revealed))
        self.state = self.engine.pack(replace(snapshot, agenda=[Op(Do.BY_HAND, 0, Scope.AT, near(tile), Deck.TILES)]))
        self._apply(Move(Act.TILE, self.card).pack())
        self.reached.update(phrase for phrase in (*IN_FOCUS, *ANYWHERE) if phrase in self.text)
        yield from odd_cards.resolve(self.table, self.text.split(", "), finding.on_tile(self.bridge.tiles[tile]))
        yield from game.play(self.table)
