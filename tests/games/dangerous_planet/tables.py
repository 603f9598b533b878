"""Small tables for the tests of files and steps."""

import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.game import DangerousPlanet

GAME = DangerousPlanet()


def table(*crew, catalog="reference", **keys):
    """A position with A1 to A4 and C1 revealed, and two harmless Alerts face up. A member may be just a Role."""
    document = {
        "tunnels": {"revealed": ["A1-A4", "C1"]},
        "alerts": {"face_up": ["bugs 1 nest D", "bugs 2 nest F"]},
        "crew": [{"role": each} if isinstance(each, str) else each for each in crew or ("Admiral", "Soldier")],
    }
    return GAME.read(document | keys, catalog)


def member(role, at="shuttle", hand="", **keys):
    return {"role": role, "at": at, "hand": hand, **keys}


def faults(*crew, **keys):
    """The messages that a bad table is refused with, by key."""
    with pytest.raises(InputError) as raised:
        table(*crew, **keys)
    return {fault.key: fault.message for fault in raised.value.faults}


def hand(position, seat=0):
    return position.document()["crew"][seat]["hand"]
