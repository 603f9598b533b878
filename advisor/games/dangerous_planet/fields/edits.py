"""The fields that are typed in the words of the table, and not as the position file has them.

Counts and pieces change only where they are named. Lists of cards are replaced whole.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fitting, fold, one_name, read_names, split_list, split_words, take_name
from advisor.cards.schema import CardText
from advisor.gamekit import fields
from advisor.games.dangerous_planet.catalog.settings import LAYOUT
from advisor.games.dangerous_planet.codes import Device, Do
from advisor.games.dangerous_planet.file.pending import actions_are_over
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, SYSTEM_NAMES, SYSTEM_SPELLINGS
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.snapshot import HeldTool
from advisor.games.dangerous_planet.model.tunnels import is_place_name, tile_of
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.phrases.effects import bonus_text
from advisor.games.dangerous_planet.phrases.reading import UNSTATED, is_prose
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.compiled import Scenario

Edit = fields.Edit[Position]


def crew(edit: Edit, _: str, text: str) -> None:
    roles = read_names("Role", text, edit.position.scenario.catalog.roles)
    edit.put(["crew"], [{"role": role} for role in roles])


def difficulty(edit: Edit, _: str, text: str) -> None:
    """A name or a target, and then any variants."""
    targets, target = edit.position.scenario.catalog.targets, re.search("[0-9]+", text)
    names = read_names("difficulty or variant", re.sub("[0-9]+", " ", text), [*targets, *Variant])
    if (level := next((name for name in reversed(names) if name in targets), None)) or target:
        edit.put(["difficulty"], level)
        edit.put(["target"], target and target[0])
    if variants := [str(name) for name in names if name not in targets]:
        edit.put(["variants"], variants)


def tunnels(edit: Edit, _: str, text: str) -> None:
    layouts = edit.position.scenario.catalog.layouts
    if fitting(text, layouts) or not re.search("[0-9]", text):
        edit.put(["tunnels"], {"layout": one_name("layout", text, layouts)})
    else:
        edit.put(["tunnels"], dict(LAYOUT.parse(re.sub(r"(?<=[0-9])\s+(?=[a-fA-F] ?[0-9])", ", ", text))))


def piles(key: str, edit: Edit, _: str, text: str) -> None:
    """Of "bugs" or of "artifacts"."""
    words, named = split_words(text.replace("=", " ")), dict[str, int]()
    while words:
        count = _number(words.pop(0)) if words[0].isdecimal() else None
        place = _take_place(edit, words, stood_on=key == "artifacts")
        if count is None and not words:
            raise InputError('each location needs its count, as in "A4n 2"')
        if place in named:
            raise InputError(f"{place} is given twice")
        named[place] = _number(words.pop(0)) if count is None else count
    edit.put([key], edit.table([key]) | named if named else {})
    if frozen := edit.table(["devices"]).get("frozen"):
        at, held = (frozen["at"], frozen["bugs"]) if isinstance(frozen, dict) else (frozen, 0)
        if (bugs := edit.table(["bugs"]).get(at, 0)) <= held:
            edit.put(["devices", "frozen"], at if bugs else None)


def devices(edit: Edit, _: str, text: str) -> None:
    if not (words := split_words(text)):
        edit.put(["devices"], {})
    keys = edit.table(["devices"])
    while words:
        name = take_name("Device", words, DEVICE_NAMES.values())
        former = keys.pop(name, {})
        keys["destroyed"] = [lost for lost in keys.get("destroyed", ()) if lost != name]
        if words and fold(words[0]) in (fields.NONE, "", "destroyed", "lost"):
            keys["destroyed"] += [name] * (fold(words.pop(0)) in ("destroyed", "lost"))
            continue
        keys[name] = (former if isinstance(former, dict) else {}) | {"at": _take_place(edit, words)}
        if words and name == DEVICE_NAMES[Device.FORCE_FIELD] and words[0].isdecimal():
            keys[name]["damage"] = _number(words.pop(0))


def tiles(revealed: bool, edit: Edit, _: str, text: str) -> None:
    layout, keys = edit.position.scenario.tunnels, edit.table(["tunnels"])
    runs = split_words(re.sub(r"\s*(-|\bto\b)\s*", "-", text))
    named, were = {layout.tile_names[tile] for run in runs for tile in layout.tiles(run)}, {*keys.get("revealed", ())}
    keys["revealed"] = sorted(were - named if not revealed else were | named if runs else ())
    if len(keys.get("seen", ())) > len(keys["revealed"]):
        del keys["seen"]  # which face went back down is not known


def systems(offline: bool, edit: Edit, _: str, text: str) -> None:
    words = [word for word in split_words(text) if word.casefold() not in ("external", "internal", "system")]
    spelled = (SYSTEM_NAMES[SYSTEM_SPELLINGS[fold(word)]] if fold(word) in SYSTEM_SPELLINGS else word for word in words)
    named = set(read_names("System", " ".join(spelled), SYSTEM_NAMES.values()))
    were = {*edit.table(["shuttle"]).get("offline", ())}
    edit.put(["shuttle", "offline"], sorted(were - named if not offline else were | named if text else ()))


def anomalies(edit: Edit, _: str, text: str) -> None:
    scenario = edit.position.scenario
    faces = ((scenario.anomaly_face(part), part) for part in split_list(text, ";"))
    edit.put(["shuttle", "anomalies"], [scenario.with_name(face, part).line(face) for face, part in faces])


def relics(edit: Edit, _: str, text: str) -> None:
    """Commas part Relics too, except in a name or a sentence."""
    scenario = edit.position.scenario
    lines = {fold(name): scenario.relic_line(index) for index, name in enumerate(scenario.relic_names)}
    whole = ":" in text or "=" in text or is_prose(text)
    parts = (
        each
        for part in split_list(text, ";")
        for each in ([part] if whole or fold(part) in lines else split_list(part, ","))
    )
    edit.put(["shuttle", "relics"], [lines.get(fold(part), part) for part in parts])


def face_up_alerts(edit: Edit, _: str, text: str) -> None:
    edit.put(["alerts", "face_up"], [_alert(edit, each) for each in split_list(text, ";")])


def drawn_alert(edit: Edit, _: str, text: str) -> None:
    _check_no_card_is_turned(edit.position)
    if edit.position.pending == "alert":
        raise InputError(f"no Alert has been entered as drawn; {edit.position.waiting_for}")
    if not text:
        raise InputError('an Alert goes back by "undo". To change it, give the right one')
    now, scenario = edit.position.snapshot, edit.position.scenario
    top = now.face_up_alerts[0]
    if now.drawn is None and top is not None and scenario.cards[top].face == scenario.alert_face(_alert(edit, text)):
        raise InputError('that Alert still lies face up; "end" draws it')
    edit.put(["alerts", "drawn"], _alert(edit, text))


def location(edit: Edit, role: str, text: str) -> None:
    edit.put(["crew", role, "at"], _take_place(edit, words := split_words(text)))
    if words:
        raise InputError(f'"{" ".join(words)}" is left over at the end')


def tools(edit: Edit, role: str, text: str) -> None:
    edit.put(["crew", role, "tools"], list(_tools(edit.position.scenario, split_words(text))))


def injuries(injured: bool, edit: Edit, _: str, text: str) -> None:
    words, roles = split_words(text), edit.position.scenario.role_names
    for role in () if words else roles:
        edit.put(["crew", role, "injured"], False)
    while words:
        role = take_name("crew member", words, roles)
        stated = words.pop(0).casefold() if words and words[0].casefold() in ("yes", "true", "no", "false") else "yes"
        edit.put(["crew", role, "injured"], injured == (stated in ("yes", "true")))


def turn(edit: Edit, _: str, text: str) -> None:
    """It gets the bonuses that cards give at a turn's start. What they do to the pieces is not done again."""
    _check_no_card_is_turned(position := edit.position)
    roles, engine = position.scenario.role_names, position.engine
    role = one_name("crew member", text, roles)
    start = replace(position.snapshot, turn=roles.index(role), agenda=[Op(Do.FIRST_TURN)], drawn=None, march=None)
    bonuses = [] if start.outcome else engine.unpack(engine.resume(start)[0]).bonuses
    edit.put(["turn"], role)
    edit.put(["pending"], {"bonuses": [bonus_text(*each) for each in bonuses]} if bonuses else None)


def actions(edit: Edit, _: str, text: str) -> None:
    if edit.position.result == "playing" and actions_are_over(edit.position.snapshot.agenda):
        again = worded(f', and "set turn {edit.document["turn"]}" starts the turn again')
        raise InputError(f'this turn\'s actions are over; "undo" goes back{again}')
    edit.put(["actions_left"], text or 0)


def _check_no_card_is_turned(position: Position) -> None:
    """For a correction that drops the rest of the turn, and would drop that card with it."""
    if position.pending in ("tile", "skill", "relic", "tool"):
        raise InputError(f'not now; {position.waiting_for}. Or "undo" the step that led to it')


def _alert(edit: Edit, text: str) -> str:
    """The document cannot call a card by the name that only the table gave it."""
    scenario = edit.position.scenario
    named = (card for card in scenario.named_cards("alert") if fold(str(card.name)) == fold(text))
    if card := next((card for card in named if card.name not in scenario.titles(card.face) or card.face.name), None):
        return CardText(str(card.name), card.face.text_unless(UNSTATED)).line
    return text


def _tools(scenario: Scenario, words: list[str]) -> Iterator[str]:
    while words:
        if not fitting(words[0], scenario.tool_names):
            new = f'Give its text too, as in "{words[0]}: Draw a Skill"'
            known = (card.name for card in scenario.tools if card.value.copies)
            raise InputError(f'the catalog has no Tool "{words[0]}", only {", ".join(known)}. {new}')
        kind = scenario.tool_names.index(take_name("Tool", words, scenario.tool_names))
        side = words.pop(0).casefold() if words and words[0].casefold() in ("a", "b") else "a"
        yield scenario.tool_line(HeldTool(kind, side == "b"))


def _take_place(edit: Edit, words: list[str], stood_on: bool = True) -> str:
    """A tile that something stands on is face up, whatever the advisor thought."""
    if not words:
        raise InputError("the location is missing, such as A3f, nestC or shuttle")
    layout = edit.position.scenario.tunnels
    length = next((n for n in (3, 2) if is_place_name(fold(" ".join(words[:n])))), 1)
    typed = " ".join(words[:length])
    at = layout.location("shuttle" if len(typed) > 1 and fitting(typed, ["shuttle"]) else typed)
    del words[:length]
    if stood_on and (tile := tile_of(at)) is not None:
        edit.table(["tunnels"]).setdefault("revealed", []).append(layout.tile_names[tile])
    return layout.name(at)


def _number(text: str) -> int:
    text = "0" if fold(text) == fields.NONE else text
    if not re.fullmatch("[0-9]{1,4}", text):
        raise InputError(f'needs a whole number from 0 up, not "{text[:40]}"')
    return int(text)
