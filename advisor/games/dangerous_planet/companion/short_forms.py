"""Playing what a player types in a hurry. A short form is tried only if the text is not a step as it stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from advisor.base.errors import AmbiguousStepError, InputError, MalformedStepError
from advisor.base.names import first_word, fitting, fold, nearest
from advisor.cards.schema import CardText
from advisor.cards.values import Reading
from advisor.gamekit.companion import Played, Question
from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, MAX_HAND, Phase
from advisor.games.dangerous_planet.file.pieces import read_tool
from advisor.games.dangerous_planet.model.names import (
    DEVICE_NAMES,
    SKILL_LETTERS,
    SKILL_NAMES,
    SYSTEM_NAMES,
    parse_skill,
)
from advisor.games.dangerous_planet.phrases.plain import plain_words
from advisor.games.dangerous_planet.phrases.reading import Kind, is_prose, parse_phrases, read_card
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.choices import SKIPPABLE
from advisor.games.dangerous_planet.steps.notation import REVEALS
from advisor.games.dangerous_planet.steps.parsing import VERBS
from advisor.games.dangerous_planet.steps.playing import play_steps

REVEAL_VERBS = ("tile", "skill", "alert", "unlock", "tool")
# A fixed list, not any start of a verb, so that a slip such as "kil" is refused.
SHORT_VERBS = {"m": "move", "t": "teleport", "tp": "teleport", "k": "kill", "c": "collect", "d": "draw", "g": "give"}
SHORT_VERBS |= {"p": "pick", "e": "end", "o": "override", "a": "accept", "x": "discard"}
HELP = (
    ("Steps", "m a3f (move), t sol a2n (teleport), k (kill), c 2 (collect), d (draw), p s (pick), g adm c (give),"
     " x c (discard), e (end), o (override), a (accept). Names may be cut short."),
    ("Alerts", '3a (3 Bugs in Nest A), 2b 2e, 1 each, off tel, inj, adv, anom move -1. Add ", override 4" or'
     ' ", no override" unless it costs 3 Command.'),
    ("Tiles", '2an (2 Artifacts near), 1af, 1bf (1 Bug far), 0 (nothing).'),
    ("Cards", 'Any card may be typed as it is printed, or else as "NAME = by hand".'),
    ("Skills", "c e s t a, several at once: cs"),
    ("Set", 'Any other key of a position file goes by its dotted name: "set alerts.pass 2".'),
)  # fmt: skip

_MOST_READINGS = 24
_MOST_CLAUSES = 6  # of one card
_MOST_STEPS = 60  # in one entry
_KINDS: dict[str, Kind] = {"tile": "tile", "alert": "alert", "unlock": "relic", "tool": "tool"}


def play(position: Position, texts: Sequence[str], question: Question | None = None) -> Played:
    if not 1 <= len(texts) <= _MOST_STEPS:
        raise InputError(f"an entry has 1 to {_MOST_STEPS} steps")
    played = _play(position, [])
    for index, text in enumerate(_rejoined(position, texts, question)):
        try:  # even at the end, a step may spell out a choice that was forced
            played = _within_turns(played, _play_one(played, " ".join(text.split()), None if index else question))
        except InputError:
            if not index or (result := played.end.result) == "playing":
                raise
            raise InputError(f'the game would be {result} before "{text}"; enter the steps up to there') from None
    return played


def readings(position: Position, texts: Sequence[str], question: Question | None) -> list[Reading]:
    """Of each text that gives a card in other words than the advisor's phrases."""
    found = []
    for index, text in enumerate(_rejoined(position, texts, question) if texts else ()):
        verb, text = _as_card(text, None if index else _awaited(position, question))
        if verb in _KINDS and (reading := read_card(_KINDS[verb], text)).parts:
            meaning = parse_phrases(_KINDS[verb], reading.text)[1] if reading.understood else None
            found.append(reading.told(plain_words(_KINDS[verb], meaning)) if meaning else reading)
    return found


def _awaited(position: Position, question: Question | None) -> str | None:
    if question is None and position.pending in ("tile", "skill", "alert", "relic", "tool"):
        return position.pending.replace("relic", "unlock")
    return question.key if question else None


def _as_card(text: str, awaited: str | None) -> tuple[str | None, str]:
    """The verb that would reveal it, and the card's own text. A card may be named "Skill Drain"."""
    verb, rest = first_word(text)
    named = awaited in _KINDS and (re.match(r"(?i)skill [^:=]*[:=]", text) or verb == "tool" != awaited)
    return (verb, rest) if verb in REVEAL_VERBS and rest and not named else (awaited, text)


def _rejoined(position: Position, texts: Sequence[str], question: Question | None) -> Sequence[str]:
    """A Relic's clauses, and the sentences of any card, may be parted by ";" as steps are."""
    verb, first = _as_card(texts[0], _awaited(position, question))
    if verb in _KINDS and (verb == "unlock" or is_prose(first)):
        for count in range(min(len(texts), _MOST_CLAUSES), 1, -1):
            if read_card(_KINDS[verb], "; ".join([first, *texts[1:count]])).understood:
                return ["; ".join(texts[:count]), *texts[count:]]
    return texts


def _play(position: Position, steps: Sequence[str]) -> Played:
    try:
        game = play_steps(position, steps)
    except InputError as error:
        raise type(error)("\n".join(fault.message for fault in error.faults)) from None
    start = Position(game.here.scenario, position.state)  # new cards leave the old numbers as they are
    state, turns = start.state, 0
    for move in game.moves:
        state, ended = start.engine.step(state, move)
        turns += ended
    return Played(start, start.with_state(game.here.state), tuple(steps), tuple(game.moves), turns)


def _within_turns(before: Played, after: Played) -> Played:
    """Spells out the last choices of a turn where a step of the next one skips them, so that it is rated by itself."""
    start, here = _ours(before)
    new, skipped, end = after.moves[len(before.moves) :], 0, here
    while end.phase in SKIPPABLE and skipped < len(new) and new[skipped] == end.legal[0]:
        end, skipped = end.after(new[skipped]), skipped + 1
    is_skipping = skipped and end.phase == Phase.ACTION and skipped < len(new)
    if not is_skipping or (end.in_set_up, end.snapshot.turn) == (here.in_set_up, here.snapshot.turn):
        return after
    spelled = [each for at in range(skipped) for each in here.after(*new[:at]).spell([new[at]])]
    with suppress(InputError):  # those of them that are forced need no step
        return _play(start, [*before.steps, *spelled, *after.steps[len(before.steps) :]])
    return after


def _play_one(so_far: Played, text: str, question: Question | None) -> Played:
    start, here = _ours(so_far)
    verb, _, rest = text.partition(" ")
    verb = verb.casefold()
    awaited = _awaited(here, question)

    def then(steps: Sequence[str]) -> Played:
        return _play(start, [*so_far.steps, *steps])

    if awaited and fold(text) in map(fold, known_names(here, awaited)):  # such as a Tool Kit
        return then(_reveal(here, awaited, text))
    if awaited and _as_card(text, awaited)[1] == text:
        if verb in VERBS and verb not in REVEAL_VERBS:  # "draw" is a step, and "draw 2" a card
            with suppress(InputError if is_prose(text) and here.phase in REVEALS else MalformedStepError):
                return _in_full(here, f"{verb} {rest}".strip(), then)
        elif verb in SHORT_VERBS and rest and awaited in _KINDS and not question:  # "c 2" after a move is no tile
            with suppress(MalformedStepError):
                return _decide(here, SHORT_VERBS[verb], rest, then)
        try:
            return then(_reveal(here, awaited, text))
        except MalformedStepError:
            if verb not in SHORT_VERBS:
                raise
    if verb in REVEAL_VERBS:
        return then(_reveal(here, verb, rest))
    return _decide(here, SHORT_VERBS.get(verb, verb), rest, then)


def known_names(position: Position, verb: str) -> Sequence[str]:
    """Of the cards that this step may reveal."""
    scenario = position.scenario
    names = {"tool": scenario.tool_names, "unlock": scenario.relic_names, "skill": ()}
    return (
        names[verb]
        if verb in names
        else [*dict.fromkeys(str(card.name) for card in scenario.named_cards(_KINDS[verb]))]
    )


def _ours(played: Played) -> tuple[Position, Position]:
    assert isinstance(played.start, Position) and isinstance(played.end, Position)
    return played.start, played.end


def _reveal(here: Position, verb: str, text: str) -> list[str]:
    scenario = here.scenario
    if verb == "skill":
        return [f"skill {name}" for name in _skills(text)]
    text = re.sub(r"(?i)^([^:=,]+)(:.*)?, by hand$", r"\1 = by hand", text)  # a card as printed, and then that wish
    with suppress(InputError):
        if verb in ("tile", "alert"):
            catalog, name = scenario.catalog, scenario.name_in(_KINDS[verb], text)
            face = catalog.tile(text, scenario.named_cards("tile")) if verb == "tile" else scenario.alert_face(text)
            text = catalog.tile_text(face) if verb == "tile" else catalog.alert_text(face, scenario.koyashi_baru)
            text = text if face.name else CardText(name, text).line
        elif verb == "tool":
            names = fitting(text, scenario.tool_names)
            scenario, tool = read_tool(scenario, names[0] if len(names) == 1 else text)
            text = scenario.tool_line(tool)
        else:
            scenario, relic = scenario.with_relic(text, here.snapshot.relics)
            text = scenario.relic_line(relic)
    return [f"{verb} {text}"]


def _skills(text: str) -> list[str]:
    """In the order typed. What is no Skill is left for the step to refuse."""
    names: list[str] = []
    for word in fold(text).replace(",", " ").replace("alien language", "alien").split():
        if len(word) > 2 and len(found := fitting(word, SKILL_NAMES.values())) == 1:
            names += found
        elif set(word) <= set(SKILL_LETTERS.lower()):
            names += (SKILL_NAMES[parse_skill(letter)] for letter in word)
        else:
            return [text]
    return names[: MAX_HAND + FACE_UP_SKILLS] or [text]


def _decide(here: Position, verb: str, rest: str, then: Callable[[Sequence[str]], Played]) -> Played:
    typed = f"{verb} {rest}".strip()
    try:
        return _in_full(here, typed, then)
    except MalformedStepError as error:
        failure: InputError = error
    found: dict[tuple[int, ...], Played] = {}
    for reading in islice(_completions(here, rest), _MOST_READINGS):
        try:
            played = _in_full(here, f"{verb} {reading}", then)
            found[played.moves] = played
        except InputError as error:
            failure = failure if isinstance(error, MalformedStepError) else error
    if len(found) > 1:
        raise AmbiguousStepError(
            "say which: " + ", ".join(f'"{here.spoken(each.steps[-1])}"' for each in found.values())
        )
    if found:
        return next(iter(found.values()))
    if (
        isinstance(failure, MalformedStepError)
        and here.engine.actor(here.state) >= 0
        and (legal := [*map(here.spoken, here.moves())])
    ):
        closest = ", ".join(f'"{step}"' for step in nearest(typed, legal, 3))
        raise MalformedStepError(f"{failure}. Nearest legal steps: {closest}")
    raise failure


def _in_full(here: Position, step: str, then: Callable[[Sequence[str]], Played]) -> Played:
    """Plays a step, and keeps it in the advisor's own spelling if that plays the same."""
    played = then([step])
    with suppress(InputError):
        spelled = here.spell(here.read_plan([step]))[:1]
        if spelled and spelled[0].split()[0] == step.split()[0] and (tidy := then(spelled)).moves == played.moves:
            return tidy
    return played


def _completions(here: Position, rest: str) -> Iterator[str]:
    scenario = here.scenario
    kinds = (
        scenario.role_names,
        scenario.tool_names,
        scenario.relic_names,
        *(names.values() for names in (SKILL_NAMES, SYSTEM_NAMES, DEVICE_NAMES)),
    )
    options = [[*(name for names in kinds for name in fitting(word, names)), word] for word in rest.split()]
    return map(" ".join, product(*options))
