"""One random game on the engine and the model together, compared at every step."""

import random
from collections import Counter
from dataclasses import fields
from math import inf, isclose

from advisor.games.dangerous_planet.codes import Outcome
from tests.games.dangerous_planet.comparison import starts
from tests.games.dangerous_planet.comparison.bridge import Bridge
from tests.games.dangerous_planet.second_model import box, cards, game, skills, walking
from tests.games.dangerous_planet.second_model.table import LOOK, GameOver

REVEALS = ("skill", "alert", "tile", "relic", "tool")

# How much the random player likes each kind of step. Uniform play would teleport and pass cards until it lost.
APPETITE = {"collect": 40, "kill": 15, "deploy": 8, "research": 15, "repair": 8, "override": 8, "heal": 8}
APPETITE |= {"use": 3, "move": 4, "draw": 4, "teleport": 3, "ability": 3, "relic": 3, "activate": 2, "end": 0.3}


class Lockstep:
    """``reached`` counts what the game came across, and ``reached["steps"]`` the steps compared."""

    most_steps = inf

    def __init__(self, seed, reached):
        self.seed, self.reached, self.rng = seed, reached, random.Random(seed)
        self.from_set_up = self.rng.random() < 0.3
        difficulty = self.rng.choice(list(box.TARGETS))
        self.position = self._start(difficulty)
        self.engine, self.state = self.position.engine, self.position.state
        self.bridge = Bridge(self.position, difficulty)
        self.table = self.bridge.start(self.position.snapshot)
        self.history = []

    def _start(self, difficulty):
        return (starts.fresh_deal if self.from_set_up else starts.mid_game)(self.rng, difficulty)

    def _model(self):
        return game.play(self.table, from_set_up=self.from_set_up)

    def run(self):
        try:
            self._play()
        except Exception as error:
            error.add_note(f"Game {self.seed}, {self.bridge.roles}, {sorted(self.bridge.variants)}")
            error.add_note(f"Last steps: {self.history[-8:]}\nEngine: {self.engine.unpack(self.state)}")
            raise
        self.reached["steps"] += len(self.history)
        self.reached.update([*self.bridge.roles, *self.bridge.variants, self.position.scenario.layout or "tree"])
        self.reached.update(self.table.happened)

    def _play(self):
        model = self._model()
        step = None
        try:
            while len(self.history) < self.most_steps:
                question = model.send(step)
                if question.kind not in REVEALS:
                    self._turn_cards_up()
                if question is LOOK:
                    step = None
                    continue
                self._compare_tables()
                assert self.engine.phase(self.state).name.lower() == question.kind, (question, "is not pending")
                answer = self._reveal if question.kind in REVEALS else self._decide
                step = answer(question.options)
            return
        except GameOver as end:
            (result,) = end.args
        assert self.engine.unpack(self.state).outcome == Outcome["WON" if result == "won" else f"LOST_{result.upper()}"]
        assert self.engine.legal(self.state) == []
        self.reached[f"end: {result}"] += 1

    def _apply(self, move):
        self.history.append(self.bridge.step(move, self.state))
        self.state = self.engine.apply(self.state, move)
        assert self.engine.faults(self.state) == []

    def _compare_tables(self):
        theirs = self.bridge.table(self.engine.unpack(self.state))
        if theirs != self.table:
            pairs = {
                f.name: (getattr(self.table, f.name), getattr(theirs, f.name)) for f in fields(theirs) if f.compare
            }
            raise AssertionError(f"(model, engine): { {name: two for name, two in pairs.items() if two[0] != two[1]} }")

    def _turn_cards_up(self):
        """The engine's own shuffle names each new face-up card. The model must expect one, and hold that card."""
        while (move := self.engine.deal(self.state, self.seed)) is not None:
            kind, card = self.bridge.step(move, self.state)
            if kind == "skill":
                assert skills.unnamed_face_up(self.table), "no Skill is due"
                skills.name_face_up(self.table, card)
            else:
                assert cards.alert_to_turn_up(self.table), "no Alert is due"
                assert card in cards.next_unseen_alerts(self.table), card
                cards.turn_up(self.table, card)
            self._apply(move)
        assert not cards.alert_to_turn_up(self.table), "an Alert is due"
        assert not skills.unnamed_face_up(self.table), "a Skill is due"

    def _reveal(self, pile):
        outcomes = self.engine.outcomes(self.state)
        chances = {self.bridge.step(move, self.state): chance for move, chance in outcomes}
        assert chances.keys() == pile.keys(), f"only one side may show {chances.keys() ^ pile.keys()}"
        assert all(isclose(chances[card], n / pile.total(), rel_tol=1e-4) for card, n in pile.items()), (chances, pile)
        (move,) = self.rng.choices(*zip(*outcomes, strict=True))
        self._apply(move)
        return self.history[-1]

    def _decide(self, options):
        legal = self.engine.legal(self.state)
        moves = {self.bridge.step(move, self.state): move for move in legal}
        assert len(moves) == len(legal), "a move is listed twice"
        options = set(options)
        assert moves.keys() == options, f"engine only: {moves.keys() - options}; model only: {options - moves.keys()}"
        step = self._choose(list(moves))
        self._note(step)
        self._apply(moves[step])
        return step

    def _choose(self, steps):
        verbs = list(dict.fromkeys(step[0] for step in steps))
        (verb,) = self.rng.choices(verbs, [APPETITE.get(verb, 1) for verb in verbs])
        steps = [step for step in steps if step[0] == verb]
        return self.rng.choice(steps if self.rng.random() < 0.3 else list(filter(self._purposeful, steps)) or steps)

    def _purposeful(self, step):
        table = self.table
        match step:
            case "use", ("grenade", _), location:
                return table.players_at(location)
            case "move", location, hauled:
                return hauled or walking.face_down(table, location) or table.bugs[location]
            case "teleport", role, "shuttle":
                return not table.player(role).hand["S"] or table.player(role).injured or table.player(role).carried
            case "teleport", role, location:
                return role == table.current.role and (table.artifacts[location] or table.bugs[location])
        return step == ("pick", "S")

    def _note(self, step):
        match step:
            case "use", (name, side), target:
                self.reached[f"use {name} {side}"] += 1
                caught = self.table.players_at(target) if name == "grenade" else []
                if any(not player.injured and player.role != "Hologram" for player in caught):
                    self.reached["grenade at a player"] += 1
            case "ability", *_:
                self.reached[f"ability {self.table.current.role}"] += 1
            case "deploy" | "fire" | "activate" | "repair" | "research" | "relic" as verb, name, *_:
                self.reached[f"{verb} {name}"] += 1
            case "override", role, _ if role != self.table.current.role:
                self.reached["override out of turn"] += 1
            case verb, *_:
                self.reached[verb] += 1


def compare(steps, first_seed=0):
    """Plays games until that many steps are compared, and returns what they came across."""
    reached = Counter()
    while reached["steps"] < steps:
        Lockstep(first_seed + reached["games"], reached).run()
        reached["games"] += 1
    return reached
