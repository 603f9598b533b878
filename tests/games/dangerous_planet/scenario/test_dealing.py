import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.loading import parse_position
from tests.games.dangerous_planet.tables import GAME

ROLES = load_catalog("reference").roles


def new(seed=1, **options):
    return GAME.new(seed=seed, catalog="reference", **options)


def test_a_seed_gives_one_game_and_seeds_differ_in_crew_and_nests():
    assert new(5).text() == new(5).text()
    games = [new(seed) for seed in range(20)]
    assert len({game.scenario.role_names for game in games}) > 15
    assert len({game.scenario.tunnels for game in games}) > 10
    assert {game.scenario.layout for game in games} == {"three-trunks"}


@pytest.mark.parametrize("size", range(1, 8))
def test_a_random_crew_has_different_colours_in_rank_order(size):
    roles = [ROLES[name] for name in new(size, crew=size).scenario.role_names]
    assert len({role.colour for role in roles}) == len(roles) == size
    assert roles == sorted(roles, key=lambda role: role.rank)


def test_a_new_game_is_ready_for_its_first_turn():
    position = new(crew=["soldier", "Admiral"], difficulty="Insane")
    document = position.document()
    assert (position.pending, document["turn"], document["difficulty"]) == ("action", "Soldier", "insane")
    assert (document["alerts"]["left"], len(document["alerts"]["seen"])) == (33, 5)
    assert "?" not in document["skills"]["face_up"]


def test_set_up_leaves_the_opening_choices_open():
    position = new(crew=["Crewman", "Ensign", "Hologram", "Spy"], setup=True)
    document = position.document()
    assert (document["setup"], document["alerts"]["left"], "pending" in document) == (True, 38, False)
    assert [(len(each["hand"]), len(each["tools"])) for each in document["crew"]] == [(5, 2), (5, 1), (5, 0), (5, 1)]
    assert parse_position(position.text(), "reference") == position
    steps = []
    while position.pending == "choice":
        steps.append(position.moves()[0])
        position = position.apply(steps[-1])
    assert sum(step.startswith("choose") for step in steps) == 3
    held = [len(each["hand"]) + len(each["tools"]) for each in position.document()["crew"]]
    assert held[1:] == [4, 4, 7]


@pytest.mark.parametrize(
    ("options", "hull", "left"),
    [
        ({"variants": ["Quick Game"]}, 4, 16),
        ({"variants": ["advanced-quick-game", "koyashi-baru"]}, 4, 23),
        ({"variants": ["fragile-shuttle"]}, 3, 33),
        ({"hull": 1}, 1, 33),
    ],
)
def test_variants_change_the_set_up(options, hull, left):
    document = new(**options).document()
    assert (document["shuttle"]["hull"], document["alerts"]["left"]) == (hull, left)
    assert document["variants"]


def test_only_a_confirmed_colour_needs_any_role():
    assert new(crew=["Admiral", "First Officer"]).scenario.role_names == ("Admiral", "First Officer")
    with pytest.raises(InputError, match="any-role"):
        new(crew=["Counselor", "Diplomat"])
    assert new(crew=["Counselor", "Diplomat"], variants=["any-role"]).pending == "action"


def test_bad_options_come_together():
    with pytest.raises(InputError) as raised:
        new(-1, crew=["Spy", "spi"], difficulty="hard", variants=["quik game"], layout="ring", hull=0)
    assert {fault.key for fault in raised.value.faults} == {"seed", "crew", "difficulty", "variant", "layout", "hull"}
