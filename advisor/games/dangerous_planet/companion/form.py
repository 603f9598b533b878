"""The set-up's questions: for a new game in the order of the rules, and for one in progress across the table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from advisor.base.names import first_word
from advisor.cards.edits import with_cards
from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.catalog.layouts import DEFAULT_LAYOUT
from advisor.games.dangerous_planet.catalog.settings import LAYOUT
from advisor.games.dangerous_planet.codes import Do
from advisor.games.dangerous_planet.companion.abbreviations import fitting, one_name, read_names, take_name
from advisor.games.dangerous_planet.companion.awaiting import ALERT_HINT, phrases
from advisor.games.dangerous_planet.companion.edits import edited
from advisor.games.dangerous_planet.game import DangerousPlanet
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, NEST_LETTERS, SYSTEM_NAMES
from advisor.games.dangerous_planet.model.tunnels import Tunnels
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.phrases.reading import read_card
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import DEFAULT_DIFFICULTY, OPENING_HAND, opening_agenda
from advisor.protocol.companion import Answers, Card, Question
from advisor.text.deferred import Deferred

if TYPE_CHECKING:
    from rich.console import RenderableType

NONE, UNKNOWN = "none", "unknown"
_FRAME = ("crew", "difficulty", "map", "nests")  # the rest are answered as `set` takes them
_HAND_HINT = "Letters: Command, Engineering, Science, Tactical, Alien Language, as in ccest"
_TOOL_HINT = 'A name or its start; for one that is new, "Name: its text" or "NAME = by hand"'
_SKILLS = Question("skills", "Face-up Skills", "Three letters, as in cst", UNKNOWN)
_IN_PROGRESS = (
    Question("hull", "Hull markers", "First the Shuttle board", "all"),
    Question("swarm", "Swarm", "", "1"),
    Question("collected", "Artifacts collected", "", "0"),
    Question("destroyed", "Artifacts destroyed", "", "0"),
    Question("offline", "Systems Offline", "As in comm tel", NONE, tuple(SYSTEM_NAMES.values())),
    Question("anomalies", "Anomalies", "What each does, as in move -1; swarm +1", NONE),
    Question("relics", "Relics", "What each does, as in move +1; kill +1", NONE),
    _SKILLS,
    Question("left", "Alerts left", "The deck and the face-up ones together", "as after the set-up"),
    Question("revealed", "Revealed tiles", "Now the tunnels. Tiles or runs of them, as in a1-4 c1 c2", NONE),
    Question("bugs", "Bugs", "Each location (n near, f far) and its count, as in a5f 3 nestc 2", NONE),
    Question("artifacts", "Artifacts in the tunnels", "As in a4n 2", NONE),
    Question(
        "device", "Devices", "As in zap a3f, blast lost, force c1n 2 (its damage)", NONE, tuple(DEVICE_NAMES.values())
    ),
)


@dataclass(frozen=True)
class Form:
    """Implements ``advisor.protocol.companion.Form``."""

    catalog: Catalog
    joining: bool
    _stages: dict[str, Position] = field(default_factory=dict)

    def questions(self, answers: Answers) -> Sequence[Question]:
        return list(self._questions(answers))

    def keyed(self, answers: Answers, line: str) -> tuple[str, str] | None:
        key, rest = first_word(re.sub(r"(?i)^set ", "", line))
        key = {"tool": "tools", "layout": "map", "devices": "device"}.get(key, key)
        keys = [question.key for question in self._questions(answers)]
        if not rest or not (key in _FRAME or any(each.split()[0] == key for each in keys)):
            return None
        if key in keys or key in _FRAME:
            return key, rest
        words = rest.split()
        role = take_name("crew member", words, self._crew(answers))
        return f"{key} {role}", " ".join(words) or NONE

    def lay_out(self, answers: Answers) -> tuple[Position, Sequence[Card]]:
        cards: list[Card] = []
        edits: list[str] = []
        for question in self._questions(answers):
            if question.key not in _FRAME and (text := answers.get(question.key, question.default)) != question.default:
                edits.append(
                    f"{question.key} {_new_tools(text or '', cards) if question.key.startswith('tools') else text}"
                )
        catalog = load_catalog(with_cards(self.catalog.sheet, cards).overlay()) if cards else self.catalog
        position = frame = self._read(self._frame(answers), catalog)
        for edit in edits:
            position = self._read(edited(position, edit), catalog)
        return (position if self.joining else _opening(position)).arranged(frame.arrangement), cards

    def _read(self, document: dict[str, Any], catalog: Catalog) -> Position:
        """Every answer lays the table out anew, so the earlier stages are kept."""
        key = repr((document, catalog.overlay()))
        if key not in self._stages:
            self._stages[key] = DangerousPlanet().read(document, catalog)
        return self._stages[key]

    def _questions(self, answers: Answers) -> Iterator[Question]:
        catalog = self.catalog
        hint = "The Roles in turn order, by their first letters: adm sci tac sold"
        yield Question("crew", "Crew", hint, None, tuple(catalog.roles), remembered=True)
        if "crew" not in answers:
            return
        settings = (*catalog.targets, *Variant)
        hint = f"{', '.join(catalog.targets)}; then any variants, as in veteran quick"
        yield Question("difficulty", "Difficulty", hint, DEFAULT_DIFFICULTY, settings, remembered=True)
        hint = f"{', '.join(catalog.layouts)}; or each tunnel's tiles, as in a6, b3 from a3, c5"
        yield Question("map", "Map", hint, DEFAULT_LAYOUT, tuple(catalog.layouts), remembered=True)
        yield self._nests(answers)
        crew, tools = self._crew(answers), tuple(tool.name for tool in catalog.tools)
        if self.joining:
            yield from _IN_PROGRESS[:9]
            yield Question(
                "alerts", "Face-up Alerts", f"The next first, with ; between. {ALERT_HINT}", UNKNOWN, phrases("yellow")
            )
            yield from _IN_PROGRESS[9:]
        else:
            yield _SKILLS
        for role in crew:
            if self.joining:
                yield Question(f"at {role}", f"{role} is at", "Now the crew. A location, as in a3f", "shuttle")
            dealt = "" if self.joining else ". All five, for advice on the discard"
            yield Question(f"hand {role}", f"{role}'s Skills", _HAND_HINT + dealt, NONE)
            yield Question(f"tools {role}", f"{role}'s Tools", _TOOL_HINT, NONE, tools)
        if self.joining:
            yield Question("injured", "Injured", "Their Roles", NONE, crew)
            yield Question("turn", "Whose turn", "", crew[0], crew)
            yield Question("actions", "Actions left", "", "all")

    def _nests(self, answers: Answers) -> Question:
        unlettered = {key: answers[key] for key in ("crew", "map") if key in answers}
        tunnels = self._read(self._frame(unlettered), self.catalog).scenario.tunnels
        letters = "".join(NEST_LETTERS[branch.nest] for branch in tunnels.branches)
        hint = f"The letters of your Nests where this drawing has {' '.join(letters)}, as in {letters[::-1].lower()}"
        return Question("nests", "Nests", hint, letters, picture=Deferred(lambda: _picture(tunnels)))

    def _crew(self, answers: Answers) -> list[str]:
        return read_names("Role", answers["crew"], self.catalog.roles)

    def _frame(self, answers: Answers) -> dict[str, Any]:
        document: dict[str, Any] = {"crew": [{"role": role} for role in self._crew(answers)], "variants": []}
        if target := re.search("[0-9]+", answers.get("difficulty", "")):
            document["target"] = target[0]
        words = re.sub(r"[0-9]+", " ", answers.get("difficulty", ""))
        for name in read_names("difficulty or variant", words, [*self.catalog.targets, *Variant]):
            if name in self.catalog.targets:
                document["difficulty"] = name
            else:
                document["variants"].append(str(name))
        document["tunnels"] = self._tunnels(answers.get("map", DEFAULT_LAYOUT))
        if "nests" in answers:
            document["tunnels"]["nests"] = answers["nests"]
        return document

    def _tunnels(self, text: str) -> dict[str, Any]:
        if fitting(text, self.catalog.layouts) or not re.search("[0-9]", text):
            return {"layout": one_name("layout", text, self.catalog.layouts)}
        return dict(LAYOUT.parse(re.sub(r"(?<=[0-9])\s+(?=[a-fA-F] ?[0-9])", ", ", text)))


def _new_tools(text: str, cards: list[Card]) -> str:
    """The names alone. The Tools that the text defines are added to ``cards``."""
    names = []
    for part in re.split(r";(?! *\(?(?:side )?b\b)", text, flags=re.IGNORECASE):
        if defined := re.search("[=:]", part) and read_card("tool", part).name:
            cards.append(Card("tools", part.strip()))
        names.append(defined or part)
    return ", ".join(names)


def _opening(position: Position) -> Position:
    """Puts the rest of the set-up before the first turn, less the choices that the players have made already."""
    scenario = position.scenario
    now = replace(position.snapshot, actions_left=0, alerts_left=scenario.alert_counts)
    agenda = [
        op
        for op in opening_agenda(scenario, now.crew)
        if not (op.do == Do.DISCARD and sum(now.crew[op.arg].hand) < OPENING_HAND)
        and not (op.do == Do.GAIN_TOOL and len(now.crew[op.arg].tools) > 1)
    ]
    return position.with_state(position.engine.pack(replace(now, agenda=agenda))).apply()


def _picture(tunnels: Tunnels) -> "RenderableType":
    from advisor.games.dangerous_planet.text.tunnel_map import draw_tunnels
    from advisor.text.layout import page

    return page(draw_tunnels(tunnels, set(), defaultdict(list)))
