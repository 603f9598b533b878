"""Levee, as the rest of the product sees it."""

from collections import Counter

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.gamekit.companion import Question, StepCompanion
from advisor.gamekit.fields import Ask, Field, FieldTable, names, number, text
from advisor.gamekit.game import Game
from advisor.gamekit.keys import Faults, TopKeys
from tests.levee.catalog import DIKES, dike_named, load_catalog
from tests.levee.engine import ACTIONS, STORMS
from tests.levee.position import Position
from tests.levee.view import LeveeView


def storm_names(position):
    return dict.fromkeys(storm.name for storm in position.catalog.storms)


FIELDS = FieldTable(
    {"": TopKeys},
    Field("warden", "warden", text("mill"), "The warden's dike", "chapel", ask=Ask("mill"), options=lambda _: DIKES),
    Field("actions", "actions", number(0, ACTIONS, ACTIONS), "Actions left", "1"),
    Field("water", "water", names("many", 24), "Each water's dike", "mill, mill", ask=Ask(), options=lambda _: DIKES),
    Field("passed", "passed", names("many", STORMS), "Storms that have passed", "Gale", ask=Ask(), options=storm_names),
)


class LeveeCompanion(StepCompanion):
    fields = FIELDS
    reveal_verbs = ("storm",)

    def awaited(self, position):
        if position.pending != "storm":
            return None
        return Question("storm", "Storm drawn", 'Its name, as in "Gale"', completions=[*storm_names(position)])


class Levee(Game):
    name = "levee"
    title = "Levee"
    load_catalog = load_catalog
    view = LeveeView()
    companion = LeveeCompanion()

    def lay_out(self, document, catalog):
        keys = FIELDS.check(faults := Faults(), "", document)
        with faults.at("warden"):
            warden = dike_named(keys.warden)
        with faults.at("water"):
            water = Counter(map(dike_named, keys.water))
        with faults.at("passed"):
            passed = passed_cards(catalog, keys.passed)
        faults.raise_any()
        return Position(catalog, bytes([*(water[dike] for dike in range(len(DIKES))), warden, keys.actions, passed]))

    def deal(self, catalog, seed, setup, options):
        return self.lay_out({}, catalog)


def passed_cards(catalog, typed):
    """A bit for each."""
    passed = 0
    for each in typed:
        name = look_up("Storm", each, {storm.name: storm.name for storm in catalog.storms})
        left = [card for card, storm in enumerate(catalog.storms) if storm.name == name and not passed >> card & 1]
        if not left:
            raise InputError(f"the deck has no more of {name}")
        passed |= 1 << left[-1]
    return passed
