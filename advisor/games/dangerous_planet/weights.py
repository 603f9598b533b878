"""The value network that engines are built with."""

from advisor.ext.network import Network


def load_network() -> Network | None:
    return None
