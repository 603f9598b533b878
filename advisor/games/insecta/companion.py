"""Insecta at the table: the cards that it waits for, and its short forms."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from advisor.base.errors import IllegalStepError, InputError
from advisor.base.names import fold
from advisor.cards.values import Card
from advisor.gamekit.companion import Cardboard, Question, StepCompanion
from advisor.gamekit.controls import Builder
from advisor.games.insecta.fields import FIELDS, faces
from advisor.games.insecta.model.grid import NAMES, name
from advisor.games.insecta.position import Position
from advisor.games.insecta.steps.notation import DRAWS, REVEAL_VERBS, VERBS

SHORTEST = 4  # letters of a card's name


class InsectaCompanion(StepCompanion[Position]):
    fields = FIELDS
    reveal_verbs = REVEAL_VERBS
    short_forms = (
        ("Explore", '"B6" for "explore B6", and "B6 mud" to say at once what it shows'),
        ("Terrains", "wo, wa, fo, mu, fl, ms, ro, ti, sk; h2 is a Hill with a 2"),
        ("Answers", 'To a question, the terrain or the card alone: "mud", "insect"'),
        ("Choices", 'Without their verb: "wood" for "discard wood", "C3" for "place C3", "C3 C4" to move an Insect'),
        ("Cards", 'The start of a name: "char" for "use Charbonneau"'),
    )

    def awaited(self, position: Position) -> Question | None:
        if (verb := position.reveal_verb) is None:
            return None
        if verb == "found":
            terrains = [NAMES[each] for each in position.catalog.grid.terrains]
            return Question(verb, f"{name(position.now.next[1])} shows", 'A terrain: "mud", "hill 2"', None, terrains)
        names = list(dict.fromkeys(position.catalog.names(position.catalog.decks[DRAWS[verb]] & ~position.now.drawn)))
        hint = 'The card\'s name; for one that the catalog lacks, "NAME = TEXT"'
        prompt = f"{verb.title()} card" if position.pending == verb else "Next face-up Challenge"
        return Question(verb, prompt, hint, None if position.pending == verb else "", names)

    def in_full(self, position: Position, text: str) -> list[str]:
        question, word = self.awaited(position), fold(text).partition(" ")[0]
        if question and fold(text) in map(fold, question.completions):  # a card's name may look like a step
            return [f"{question.key} {text}"]
        if len(meant := _abridged(position, fold(text))) == 1:
            return meant
        found = re.fullmatch(r"(explore )?([a-z][0-9]+)(?: (.+))?", fold(text))
        if found and (found[1] or position.pending != "terrain"):  # where a terrain is awaited, "h2" is a Hill
            return [f"explore {found[2]}", *[f"found {found[3]}"] * bool(found[3])]
        if question:
            with suppress(IllegalStepError if word not in (*VERBS, *REVEAL_VERBS) else InputError):
                position.read_step(answer := f"{question.key} {text}")
                return [answer]
        return [text]

    def builders(self, position: Position, question: Question | None) -> Sequence[Builder]:
        return faces(position, "It shows", "found") if position.pending == "terrain" else ()

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        """A Path's name stands for "explored" and that name."""
        return super().edit(position, re.sub(r"(?i)^\s*([a-z][0-9]+)[\s=]+", r"explored \1 ", text))

    def defined(self, name: str, answer: str) -> tuple[str, Sequence[Card]]:
        title, equals, _ = answer.partition("=")
        return (title.strip(), [Card(DRAWS[name].name.lower(), answer)]) if equals and name in DRAWS else (answer, ())

    def may_go_on(self, position: Position) -> bool:
        return position.going_on is not position

    def cardboard(self, position: Position) -> Sequence[Cardboard]:
        listing = position.catalog.box.listing
        held = {name for cards in position.now.own for name in position.catalog.names(cards)}
        found = [Cardboard("Actions", each.key[7:].title(), each) for each in listing if each.topic == "action"]
        found += [Cardboard("Board", "", each) for each in listing if each.topic in ("boat", "limit", "night")]
        crew = (each for each in listing if each.key in ("characters", "gear") and each.name in held)
        return found + [Cardboard(each.key.title(), each.label, each) for each in crew]


def _abridged(position: Position, typed: str) -> list[str]:
    """The legal steps that these words may stand for: a choice without its verb, or the start of a card's name."""
    if position.pending not in ("action", "choice") or typed in VERBS:
        return []
    steps = {step: fold(step).partition(" ") for step in position.moves()}
    if whole := [step for step in steps if fold(step) == typed]:
        return whole
    due = position.step(position.legal[0]).partition(" ")[0] if position.pending == "choice" else None
    if choices := [step for step, (verb, _, rest) in steps.items() if (verb, rest) == (due, typed)]:
        return choices
    start = typed.removeprefix("use ")
    named = [step for step, (verb, _, rest) in steps.items() if verb == "use" and rest.startswith(start)]
    is_a_name = any(fold(card.name) == start for card in position.catalog.cards)
    return [step for step in named if steps[step][2] == start or (len(start) >= SHORTEST and not is_a_name)]
