"""The ``[tunnels]`` keys that give a map, in a position file or as one of the catalog's layouts."""

from collections.abc import Mapping
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.file.schema import BranchKeys, TunnelKeys
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import ROOT, Tunnel, Tunnels, read_fork

DEFAULT_LAYOUT = "three-trunks"


def read_layout(catalog: Catalog, name: str) -> dict[int, Tunnel]:
    """The tunnels of one of the catalog's layouts, by Nest."""
    faults = Faults()
    tunnels = _read_tree(faults.check(TunnelKeys, look_up("layout", name, catalog.layouts)), faults)
    faults.raise_any()
    return tunnels


def read_map(catalog: Catalog, keys: TunnelKeys) -> Tunnels:
    """The map of a position. A fault's key is within ``[tunnels]``."""
    faults = Faults()
    tunnels = _read_tree(keys, faults)
    if tunnels and keys.layout is not None:
        faults.add("layout", "give a layout or the tunnels A to F, not both")
    elif not tunnels:
        with faults.at("layout"):
            tunnels = read_layout(catalog, DEFAULT_LAYOUT if keys.layout is None else keys.layout)
    faults.raise_any()
    return Tunnels.build(tunnels, None if keys.nests is None else "".join(keys.nests))


def given_order(document: Mapping[str, Any]) -> str:
    """The Nests' letters as a sound position file lists them; empty if that is the alphabet's order."""
    keys = {
        fold(key): value for name, table in document.items() if fold(name) == "tunnels" for key, value in table.items()
    }
    typed = "".join(keys.get("nests") or (key for key in keys if len(key) == 1)).upper()
    letters = [letter for letter in typed if letter in NEST_LETTERS]
    return "" if letters == sorted(letters) else "".join(letters)


def write_map(tunnels: Tunnels) -> dict[str, Any]:
    return {
        NEST_LETTERS[nest]: len(tiles) if parent == ROOT else {"from": tunnels.tile_names[parent], "tiles": len(tiles)}
        for nest, parent, tiles in tunnels.branches
    }


def layout_name(catalog: Catalog, tunnels: Tunnels) -> str | None:
    """The layout of this shape, wherever its Nests lie."""
    shapes = {Tunnels.build(read_layout(catalog, name)).shape: name for name in catalog.layouts}
    return shapes.get(tunnels.shape)


def _read_tree(keys: TunnelKeys, faults: Faults) -> dict[int, Tunnel]:
    tunnels = {}
    for nest, letter in enumerate(NEST_LETTERS):
        value = getattr(keys, letter)
        if isinstance(value, Mapping):
            branch = faults.check(BranchKeys, value, letter)
            with faults.at(letter):
                if branch.tiles is None and not faults.under(letter):
                    raise InputError('needs its number of tiles, as in { from = "A3", tiles = 3 }')
                tunnels[nest] = Tunnel(branch.tiles or 0, read_fork(branch.from_))
        elif value is not None:
            tunnels[nest] = Tunnel(faults.count(value, letter))
    return tunnels
