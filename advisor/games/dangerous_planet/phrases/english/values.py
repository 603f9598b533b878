"""Role cards and Devices, which give values and are in no deck."""

from advisor.games.dangerous_planet.model.names import cost_text, skills_text
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND
from advisor.games.dangerous_planet.phrases.english.cards import Card, cost_of
from advisor.games.dangerous_planet.phrases.english.scene import need
from advisor.games.dangerous_planet.phrases.english.tree import Deed


class Values:
    ways: tuple[str, ...] = ("value",)

    def __init__(self) -> None:
        self.values: dict[str, str] = {}

    def put(self, key: str, value: object) -> None:
        need(self.values.setdefault(key, str(value)) == str(value), "the card says that twice, and in two ways")

    def text(self) -> str:
        return "; ".join(self.values.values())

    def lack(self) -> str | None:
        return None


class Role(Card):
    def __init__(self, key: str) -> None:
        super().__init__("role")
        self._key, self._numbers = key, Values()

    def take(self, deed: Deed, way: str) -> None:
        need(deed.actions not in (0, 1, 2))  # that is the cost of a power
        discounts = skills_text(cost_of(deed.discounts).skills) if deed.discounts or deed.has("no_discounts") else None
        found = {
            "rank": deed.rank,
            "hand": deed.hand,
            "actions": deed.actions,
            "colour": deed.colour,
            "discounts": discounts,
        }
        for name, value in found.items():
            if value is not None:
                self._numbers.put(f"{self._key}.{name}", value)
        if deed.has("manual"):
            self._numbers.put(f"{self._key}.ability", BY_HAND)
        super().take(deed, way)

    @property
    def values(self) -> dict[str, str]:
        ability = super().text()
        need(not ability or f"{self._key}.ability" not in self._numbers.values, 'write "by hand, like ..."')
        return self._numbers.values | ({f"{self._key}.ability": ability} if ability else {})

    def text(self) -> str:
        return "; ".join(self.values.values())


class Device(Values):
    def __init__(self, key: str) -> None:
        super().__init__()
        self._key = key

    def take(self, deed: Deed, way: str) -> None:
        cost = cost_text(cost_of(deed.cost)) if deed.cost else None
        for name, value in {"cost": cost, "range": deed.range, "strength": deed.strength}.items():
            if value:
                self.put(f"{self._key}.{name}", value)
