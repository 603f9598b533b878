"""How Levee looks. The terminal and the page both draw this."""

from itertools import pairwise

from advisor.gamekit.view import Board, Event, Forecast, Item, Panel, Piece, Place, Step, View
from advisor.text.sentences import capital
from tests.levee.catalog import DIKES
from tests.levee.engine import BAIL, BREACH, END, STORM, STORMS, WALK


class LeveeView(View):
    def board(self, position):
        places = [Place(name, "dike", 2 * x, 0, setting="water") for x, name in enumerate(DIKES)]
        pieces = [Piece("warden", "warden", DIKES[position.warden], "Warden", setting="warden")]
        for name, water in zip(DIKES, position.water, strict=True):
            pieces += [Piece(f"water {name}", "water", name, "Water", water, setting="water")] * bool(water)
        tracks = [
            Item("track", "Storms passed", len(position.passed), STORMS, setting="passed"),
            Item("count", "Actions", position.actions, setting="actions"),
        ]
        heading = position.ending or capital(position.waiting_for)
        return Board(heading, places, [*pairwise(DIKES)], pieces, [Panel("tracks", "Levee", tracks)])

    def draw_map(self, position):
        dikes = (f"{name} {position.water[dike]}{' W' * (dike == position.warden)}" for dike, name in enumerate(DIKES))
        return " - ".join(dikes)

    def step(self, position, move):
        text, here = position.step(move), DIKES[position.warden]
        if move >= STORM:
            storm = position.catalog.storms[move - STORM]
            return Step(text, "storm", storm.name, storm.words, path=[DIKES[storm.dike]])
        if move >= WALK:
            there = DIKES[move - WALK]
            return Step(text, "walk", f"Walk to the {there}", targets=[there], path=[here, there])
        return Step(text, text, {END: "End the turn", BAIL: f"Bail 1 water at the {here}"}[move], targets=[here])

    def events(self, position, moves):
        events = []
        for move in moves:
            step = self.step(position, move)
            if move >= STORM:
                events.append(Event("Storm", f"Put {step.words}.", "harm", [step.path]))
            else:
                events.append(Event("Warden", f"{step.label}.", "step", [step.path]))
            position = position.after(move)
        return events

    def forecast(self, position):
        water, to_come = position.water, [*position.catalog.storms]
        for storm in position.passed:
            to_come.remove(storm)
        risks = {storm.name: storm.words for storm in to_come if water[storm.dike] + storm.water >= BREACH}
        return Forecast("Storms that would break a dike", [*risks.items()], [{"storm": name} for name in risks])

    def title(self, position):
        return f"{len(position.passed)} Storms passed"

    def player(self, position):
        return "Warden"
