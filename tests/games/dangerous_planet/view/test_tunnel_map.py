import random
import re

import pytest

from advisor.games.dangerous_planet.model.tunnels import Tunnel, Tunnels
from advisor.games.dangerous_planet.view.tunnel_map import Token, draw_tunnels


def drawn(tunnels, revealed=(), pieces=None):
    by_location = {
        tunnels.location(name): [Token(label, "") for label in labels.split()]
        for name, labels in (pieces or {}).items()
    }
    return [line.plain for line in draw_tunnels(tunnels, {tunnels.tile(name) for name in revealed}, by_location)]


def random_tunnels(rng):
    tunnels, depths, spare = {}, {}, 27
    for nest in range(rng.randint(1, 6)):
        trunk = rng.choice([None, *tunnels])
        fork = None if trunk is None else (trunk, rng.randint(1, depths[trunk]))
        tiles = rng.randint(0 if fork else 1, max(1, min(spare - 5 + nest, rng.choice([4, 22]))))
        tunnels[nest], depths[nest], spare = Tunnel(tiles, fork), tiles + (fork[1] if fork else 0), spare - tiles
    return Tunnels.build(tunnels, "".join(rng.sample("ABCDEF", len(tunnels))))


def test_forks_pieces_and_face_down_tiles():
    tunnels = Tunnels.build({0: Tunnel(3), 1: Tunnel(1, (0, 1)), 2: Tunnel(1, (0, 2)), 3: Tunnel(1)})
    assert drawn(tunnels, ["A1", "A2"], {"A2n": "2* Sol!", "B2f": "3b", "nestD": "12b"}) == [
        "  | 1n 1f   2n   2f    3n 3f",
        "A +-o==o--+-2*===o---+-?..?--o~~o~ Nest A",
        "  |       | Sol!     |",
        "  |       |        C +-?..?--o~~o~ Nest C",
        "  |     B +-?....3b----o~~o~ Nest B",
        "D +-?..?----o~~~~12b~~ Nest D",
    ]


def test_one_long_tunnel_goes_on_in_bands():
    lines = drawn(Tunnels.build({0: Tunnel(27)}), pieces={"A27f": "5b"})
    assert re.findall(r"\d+[nf]", " ".join(lines)) == [f"{tile}{end}" for tile in range(1, 28) for end in "nf"]
    assert lines[-1].startswith("A >-") and lines[-1].endswith("Nest A")
    assert lines[-1].index("5b") == lines[-2].index("27f")


@pytest.mark.parametrize("seed", range(60))
def test_any_tree_fits_the_screen_and_shows_each_piece_once_under_its_name(seed):
    rng = random.Random(seed)
    tunnels = random_tunnels(rng)
    names = [tunnels.name(location) for location in tunnels.locations[1:]]
    pieces = {name: f"<{index}> " + "x " * rng.randint(0, 2) for index, name in enumerate(names) if rng.random() < 0.4}
    lines = drawn(tunnels, pieces=pieces)

    assert max(map(len, lines)) <= 80
    for name, labels in pieces.items():
        label = labels.split()[0]
        [row] = [row for row, line in enumerate(lines) if label in line]
        assert lines[row].lstrip(" |")[0] == name.removeprefix("nest")[0]
        if not name.startswith("nest"):
            heading = next(line for line in reversed(lines[:row]) if re.search(r"\dn", line))
            assert heading[lines[row].index(label) :].split()[0] == name[1:]
