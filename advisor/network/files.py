"""Reading a weights file. It needs no NumPy, since every command does it."""

from functools import lru_cache
from pathlib import Path

from advisor.base.errors import Fault, InputError
from advisor.ext.network.weights import Network

MAX_BYTES = 2 << 20


def read_weights(path: Path, feature_count: int) -> bytes:
    """The bytes of a file that has this network's shape."""
    return _read(path, feature_count)[0]


@lru_cache(maxsize=4)
def read_network(path: Path, feature_count: int) -> Network:
    return _read(path, feature_count)[1]


def _read(path: Path, feature_count: int) -> tuple[bytes, Network]:
    try:
        with path.open("rb") as file:
            weights = file.read(MAX_BYTES)
        return weights, Network(feature_count, weights)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(Fault(str(path), f"cannot be used as weights ({reason}); remove it, or train again")) from None
