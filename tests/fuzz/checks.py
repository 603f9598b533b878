"""What must hold for a position that was accepted, whatever text it came from."""

import json
from contextlib import contextmanager, suppress

import advisor
from advisor.base.toml_text import parse_toml
from advisor.companion.saved.records import changes
from advisor.games import view_of

from .samples import played_on, random_move

SIMULATIONS = 12


@contextmanager
def accepted():
    """Once an input has been accepted, nothing that follows from it may be refused."""
    try:
        yield
    except advisor.InputError as error:
        if str(error).startswith("no map was found"):
            raise  # whether Insecta's rules allow a map is only worked out when one is needed
        raise AssertionError(f"refused after it was accepted: {error}") from error


def round_trips(position, read):
    document = position.document()
    assert json.loads(json.dumps(document)) == document
    again = read(parse_toml(position.text()))
    assert not (changed := changes(document, again.document())), f"the file reads back with {changed}"
    assert (again.pending, again.result) == (position.pending, position.result), "the file reads back in another phase"


def exercise(position, read, chooser, moves=30):
    """Takes a position through the engine. ``read`` gives the position of a document, under the same catalog.

    The slow parts each get a share of the inputs, so that more inputs are tried.
    """
    with accepted():
        round_trips(position, read)
        steps = position.moves()
        assert steps or position.engine.actor(position.state) < 0, "a decision has no legal step"
        if steps:
            position.apply(chooser.choice(steps))
        later = played_on(position, chooser, chooser.randint(1, moves))
        round_trips(later, read)
        if (move := random_move(later, chooser)) is not None:
            later.apply(*later.spell([move]))
        position = chooser.choice((position, position, later))
        position.engine.evaluate(position.state)
        if chooser.random() < 0.2:
            _show(position)
        if chooser.random() < 0.3 and position.engine.actor(position.state) >= 0:
            _advise(position, chooser)


def _show(position):
    with suppress(advisor.InputError):  # a reveal may be pending
        advisor.show(position)
        json.dumps(
            [view_of(position).forecast(position).keys, view_of(position).findings(position), list(position.notes)]
        )


def _advise(position, chooser):
    try:
        position.decision()
    except advisor.InputError:
        return  # it says what to enter first
    advice = advisor.advise(position, simulations=SIMULATIONS, threads=1, seed=1)
    assert 0 <= advice.best.win <= 1, "the chance to win is no chance"
    position.apply(*advice.best.steps)
    if chooser.random() < 0.3:
        advisor.show(position, advice)
        json.dumps([each.to_json() for each in view_of(position).stand_ins(position, advice.best)])
