import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.catalog.layouts import layout_name, read_layout, write_map
from advisor.games.dangerous_planet.model.tunnels import Tunnel, Tunnels

CATALOG = load_catalog("reference")
TRUNKS = Tunnels.build(read_layout(CATALOG, "three-trunks"))


@pytest.mark.parametrize("layout", CATALOG.layouts)
def test_a_layout_uses_the_whole_box_and_every_name_reads_back(layout):
    tunnels = Tunnels.build(read_layout(CATALOG, layout), "FCAEBD")
    assert len(tunnels.locations) == 67
    assert [tunnels.location(tunnels.name(location)) for location in tunnels.locations] == list(tunnels.locations)
    assert layout_name(CATALOG, tunnels) == layout


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("B2n", "A2n"),
        ("b4 far", "B4f"),
        (" F3_Near ", "E3n"),
        ("Nest c", "nestC"),
        ("nest-a near", "nestAn"),
        ("nestFf", "nestF"),
        ("SHUTTLE", "shuttle"),
    ],
)
def test_a_location_is_printed_with_its_first_letter(typed, name):
    assert TRUNKS.name(TRUNKS.location(typed)) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("A3", "A3n .near. or A3f"),
        ("A7n", "A1 to A6"),
        ("A0f", "A1 to A6"),
        ("G1n", "no Nest G"),
        ("shutle", '"shuttle"'),
    ],
)
def test_a_bad_location_says_what_would_do(typed, message):
    with pytest.raises(InputError, match=message):
        TRUNKS.location(typed)


@pytest.mark.parametrize("typed", ["A3-B5", "b3 - b5", "B3-5", "B5-B3", "B3 to B5", "B3\N{EN DASH}B5"])
def test_a_run_of_tiles_follows_one_path(typed):
    assert [TRUNKS.tile_names[tile] for tile in TRUNKS.tiles(typed)] == ["A3", "B4", "B5"]


@pytest.mark.parametrize("typed", ["A5-B5", "A1-C2", "A14"])
def test_a_run_never_jumps_between_tunnels(typed):
    with pytest.raises(InputError):
        TRUNKS.tiles(typed)


def test_one_tree_described_in_two_ways_is_one_map():
    first = Tunnels.build({0: Tunnel(5), 1: Tunnel(1, (0, 2))})
    assert Tunnels.build({1: Tunnel(3), 0: Tunnel(3, (1, 2))}) == first
    assert Tunnels.build({0: Tunnel(3), 1: Tunnel(3, (0, 2))}, "BA") == first
    assert layout_name(CATALOG, first) is None


def test_a_nest_may_lie_at_a_fork():
    tunnels = Tunnels.build({0: Tunnel(0, (1, 2)), 1: Tunnel(4)})
    assert write_map(tunnels) == {"A": 2, "B": {"from": "A2", "tiles": 2}}
    assert [tunnels.name(each) for each in tunnels.beyond(tunnels.location("A2f"))] == ["B3n", "nestAn"]
    assert tunnels.distance(tunnels.location("nestB")) == 10
