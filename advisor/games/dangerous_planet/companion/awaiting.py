"""The cards on the table that the advisor has yet to be told, and the ways to tap them in."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from advisor.gamekit.companion import DONT_KNOW, Question
from advisor.gamekit.controls import Blank, Builder, Option, counter
from advisor.gamekit.view import Step
from advisor.games.dangerous_planet.catalog.box import SCHEMA
from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, Cause, Do, Phase
from advisor.games.dangerous_planet.companion.short_forms import known_names
from advisor.games.dangerous_planet.fields import ALERT_HINT, controls
from advisor.games.dangerous_planet.model.names import NEST_LETTERS, SKILL_NAMES, Noun
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.variants import OPENING_ALERTS, colour_at
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.steps import card_step

SKILL_HINT = "c, e, s, t or a (Alien Language); several as in cs"
_TILE_HINT = "As printed, or in short: 2an is 2 Artifacts near, 1bf is 1 Bug far, 0 is nothing"
_RELIC_HINT = 'Its name and text as printed, or "NAME = by hand" if that is not understood'
_TOOL_HINT = 'Its name; for one that the catalog lacks, its text too, as in "Flare: Draw a Skill"'
_ENDS = Blank("Where", "one", [Option("near", "Near"), Option("far", "Far")], ["near"])
_WHO = [Option("current", "Current player"), Option("next", "Next player"), Option("all", "Everyone")]
_STEADY = (Phase.ACTION, Phase.OVERRIDE, Phase.PICK, Phase.CHOOSE)  # naming a card would skip any other choice


def awaited(position: Position) -> Question | None:
    """A question's key is the verb of the step that answers it."""
    asked = _asked(position)
    return asked and replace(asked, completions=(*known_names(position, asked.key), *asked.completions))


def _asked(position: Position) -> Question | None:
    now, phase = position.snapshot, position.phase
    by_hand = bool(now.agenda) and now.agenda[0].do == Do.BY_HAND
    if phase == Phase.TILE:
        name = position.scenario.name(Noun.TILE, now.agenda[0].arg)
        return Question(
            "tile", f"What tile {name} did" if by_hand else f"Tile {name}", _TILE_HINT, None, phrases("tiles")
        )
    if phase == Phase.ALERT:
        prompt = "What the Alert did" if by_hand else "Alert drawn"
        if now.agenda[0] == (opening := Op(Do.ALERT, item=Cause.OPENING)):
            prompt = f"Opening Alert {OPENING_ALERTS + 1 - now.agenda.count(opening)} of {OPENING_ALERTS}"
        if now.agenda[0].do == Do.LOOK_AHEAD:
            prompt = f"Alert {position.engine.awaited_place(position.state) + 1} to come"
        return Question("alert", prompt, ALERT_HINT, None, phrases("yellow"))
    if phase == Phase.SKILL:
        cards = now.agenda[0].n if now.agenda[0].do == Do.DRAW else 1
        prompt = f"{cards} Skills drawn" if cards > 1 else "Skill drawn"
        if now.agenda[0].do == Do.DISCARD_AT_RANDOM:
            prompt = "Skill discarded at random"
        return Question("skill", prompt, SKILL_HINT, None, tuple(SKILL_NAMES.values()))
    if phase == Phase.RELIC:
        return Question("unlock", "Relic unlocked", _RELIC_HINT, None, phrases("relics"))
    if phase == Phase.TOOL:
        return Question("tool", "Tool drawn", _TOOL_HINT)
    return _face_up_alert(position) or _face_up_skill(position)


@cache
def phrases(deck: str) -> tuple[str, ...]:
    return tuple(phrase.rpartition(" = ")[2] for phrase in SCHEMA.phrases(deck))


def _face_up_alert(position: Position) -> Question | None:
    place = position.engine.unknown_place(position.state)
    if place is None or not (position.phase in _STEADY or position.in_set_up):
        return None
    which = "First" if place == 0 else "New"
    colour = colour_at(position.snapshot.alerts_left, place).name.lower()
    return Question("alert", f"{which} face-up Alert ({colour})", ALERT_HINT, DONT_KNOW, phrases("yellow"))


def _face_up_skill(position: Position) -> Question | None:
    now = position.snapshot
    unknown = min(FACE_UP_SKILLS - sum(now.face_up_skills), sum(position.engine.unseen_skills(position.state)))
    if unknown < 1 or not position.sensors_work or position.phase not in _STEADY:
        return None
    prompt = "New face-up Skill" if unknown == 1 else f"{unknown} new face-up Skills"
    return Question("skill", prompt, SKILL_HINT, DONT_KNOW, tuple(SKILL_NAMES.values()))


def offers(position: Position, question: Question) -> list[Step]:
    """For the face-up Skill or Alert that is not known."""
    now, scenario = position.snapshot, position.scenario
    if question.key == "skill":
        unseen = position.engine.unseen_skills(position.state)
        return _cards(position, {f"skill {name}": unseen[skill] for skill, name in SKILL_NAMES.items()})
    colour = colour_at(now.alerts_left, now.face_up_alerts.index(None))
    copies: dict[str, float] = defaultdict(float)
    for index, card in enumerate(scenario.cards):
        if card.deck == colour:
            gone = now.seen.get(index, 0) + (*now.face_up_alerts, now.drawn).count(index)
            copies[f"alert {scenario.card_names[index]}"] += card.copies - gone
    return _cards(position, copies)


def _cards(position: Position, weights: Mapping[str, float]) -> list[Step]:
    total = sum(weight for weight in weights.values() if weight > 0)
    return [replace(card_step(position, text), chance=each / total) for text, each in weights.items() if each > 0]


def card_builders(position: Position, question: Question | None) -> list[Builder]:
    """The usual effects of a tile or an Alert. Several make one card."""
    if question is None or question.key not in ("tile", "alert"):
        return []
    nests = [Option(f"nest {NEST_LETTERS[nest]}", NEST_LETTERS[nest]) for nest in position.scenario.tunnels.paths]
    bugs = counter("Bugs", 1, 8, 1)
    effects = [
        Builder("Bugs in a Nest", "bugs {} {}", [bugs, Blank("Nest", "one", [*nests, Option("each nest", "Each")])]),
        Builder("Offline", "offline {}", [Blank("System", "one", controls.systems(position))]),
        Builder("Injury", "injure {}", [Blank("Who", "one", _WHO, ["current"])]),
        Builder("Bugs advance", "advance"),
        Builder("Discard", "discard {}", [counter("Skills", 1, 6, 1)]),
        Builder("Draw", "draw {}", [counter("Skills", 1, 6, 1)]),
        Builder("Swarm +1", "swarm +1"),
        Builder("Hull -1", "hull -1"),
        Builder("Another Alert", "alert"),
    ]
    if question.key == "tile":
        found = Builder("Artifacts", "artifacts {} {}", [counter("Artifacts", 1, 6, 1), _ENDS])
        effects = [found, Builder("Bugs here", "bugs {} {}", [bugs, _ENDS]), *effects]
    else:
        anomalies = Blank("Anomaly", "one", controls.anomalies(position))
        effects += [
            Builder("Anomaly", "anomaly {}", [anomalies]),
            Builder("Override cost", "override {}", [counter("Command", 3, 9, 1)]),
            Builder("No override", "no override"),
        ]
    return [*(replace(effect, joiner=", ") for effect in effects), Builder("Resolve it by hand", "by hand")]
