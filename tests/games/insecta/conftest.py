import pytest

from advisor.games.insecta.game import Insecta


@pytest.fixture
def table():
    """A position from a file's keys. G7 is explored, and the Challenge is a long one, unless the keys say otherwise."""

    def lay_out(catalog="reference", **keys):
        usual = {"explored": {"E4": "peak", "G7": "tipi"}, "challenges": ["Thicket", "Ford", "Leak"], "day": 1}
        return Insecta().read(usual | keys, catalog)

    return lay_out
