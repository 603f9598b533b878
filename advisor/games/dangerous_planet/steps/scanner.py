"""Reading the words of a step one name at a time. A name may be several words long."""

from collections.abc import Callable, Mapping

from advisor.base.errors import InputError, MalformedStepError
from advisor.base.names import fold, unknown
from advisor.games.dangerous_planet.codes import Skill
from advisor.games.dangerous_planet.model.names import (
    DEVICE_SPELLINGS,
    OPTIONS,
    SKILL_WORDS,
    SYSTEM_SPELLINGS,
    Noun,
)
from advisor.games.dangerous_planet.model.tunnels import is_place_name, near
from advisor.games.dangerous_planet.scenario.compiled import Scenario

EITHER_SIDE = 256  # added to the card of a Tool that is named without its side

_FILLERS = ("to", "from", "at", "on", "the")


def step_words(text: str) -> list[str]:
    return fold(text).replace(",", " ").split()


class Words:
    """What is left of a step. Its errors are ``MalformedStepError``."""

    def __init__(self, scenario: Scenario, text: str) -> None:
        self._scenario = scenario
        self._words = step_words(text)

    def __bool__(self) -> bool:
        return bool(self._words)

    def __str__(self) -> str:
        return " ".join(self._words)

    def split_off(self, word: str) -> str | None:
        """Removes the last such word and all that follows it, and returns what followed. One in a name stays."""
        if word not in self._words:
            return None
        index = len(self._words) - self._words[::-1].index(word)
        scenario = self._scenario
        for name in map(step_words, (*scenario.tool_names, *scenario.relic_names, *scenario.anomaly_spellings)):
            if any(self._words[start : start + len(name)] == name for start in range(max(0, index - len(name)), index)):
                return None
        self._words, tail = self._words[: index - 1], self._words[index:]
        return " ".join(tail)

    def is_one(self, noun: Noun) -> bool:
        """Whether all that is left is one name of this kind."""
        return str(self) in self._spellings(noun)

    def take_from(self, names: Mapping[str, int]) -> int | None:
        """Takes the longest of these folded names that comes next, if any does."""
        return self._take(names.get)

    def take(self, noun: Noun) -> int | None:
        """Takes a name of this kind, if one comes next."""
        tunnels = self._scenario.tunnels
        if noun not in (Noun.LOCATION, Noun.TILE):
            return self.take_from(self._spellings(noun))
        read = tunnels.location if noun == Noun.LOCATION else lambda text: near(tunnels.tile(text))
        try:
            return self._take(lambda text: read(text) if is_place_name(text) else None)
        except InputError as error:
            raise MalformedStepError(error.faults) from None

    def need(self, noun: Noun) -> int:
        found = self.take(noun)
        if found is None:
            raise self.refusal(noun)
        return found

    def discard_rest(self) -> None:
        self._words.clear()

    def finish(self) -> None:
        if self._words:
            raise MalformedStepError(f'"{str(self)[:60]}" is left over at the end')

    def refusal(self, *nouns: Noun, more: tuple[str, ...] = ()) -> MalformedStepError:
        """The error for what comes next not being one of these."""
        kinds = " or ".join(noun.value for noun in nouns)
        if not self._words:
            return MalformedStepError(f"the {kinds} is missing")
        if Noun.SEAT in nouns:
            roles = list(self._scenario.catalog.roles)
            if (absent := self.take_from({fold(name): index for index, name in enumerate(roles)})) is not None:
                return MalformedStepError(
                    f"the {roles[absent]} is not in this crew: {', '.join(self._scenario.role_names)}"
                )
        sideless = (each for noun in nouns for each in ((Noun.SKILL, Noun.TOOL_KIND) if noun == Noun.CARD else [noun]))
        names = (name for noun in sideless for name in self._scenario.names[noun].values())
        if nouns == (Noun.ANOMALY,):
            names = (self._scenario.called(each)[0] for each in self._scenario.anomalies)
        return MalformedStepError(unknown(kinds, str(self), [*more, *names]))

    def _take(self, read: Callable[[str], int | None]) -> int | None:
        start = 0
        while start < len(self._words):
            for end in range(len(self._words), start, -1):
                if (found := read(" ".join(self._words[start:end]))) is not None:
                    del self._words[:end]
                    return found
            if self._words[start] not in _FILLERS:
                break
            start += 1
        return None

    def _spellings(self, noun: Noun) -> Mapping[str, int]:
        if noun == Noun.CARD:
            tools = {
                " ".join(step_words(name)): len(Skill) + 2 * kind for kind, name in enumerate(self._scenario.tool_names)
            }
            sides = {
                f"{name} {side}{letter}": card + flipped
                for name, card in tools.items()
                for flipped, letter in enumerate("ab")
                for side in ("", "side ")
            }
            return {**sides, **{name: EITHER_SIDE + card for name, card in tools.items()}, **SKILL_WORDS}
        fixed: dict[Noun, Mapping[str, int]] = {
            Noun.SKILL: SKILL_WORDS,
            Noun.SYSTEM: SYSTEM_SPELLINGS,
            Noun.DEVICE: DEVICE_SPELLINGS,
            Noun.OPTION: {name: index for index, word in enumerate(OPTIONS) for name in (word, str(index + 1))},
        }
        if noun == Noun.ANOMALY:
            return {" ".join(step_words(name)): number for name, number in self._scenario.anomaly_spellings.items()}
        names = self._scenario.names[noun]
        return fixed.get(noun) or {" ".join(step_words(name)): number for number, name in names.items()}
