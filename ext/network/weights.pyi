SHAPE: tuple[int, int]  # the widths of the two hidden layers
SCALE: int  # an integer weight is the real one times this
LIMIT: int  # where the first layer's outputs are clipped
KERNELS: dict[str, int]  # those that this processor can run, the fastest first: "avx512", "avx2", "portable"

class Network:
    def __init__(self, feature_count: int, weights: bytes, kernel: str | None = None) -> None:
        """``weights`` holds the arrays of ``Weights`` in ``kernels.h``, the first with ``feature_count`` rows."""

    @property
    def feature_count(self) -> int: ...
    @property
    def kernel(self) -> str: ...
    def predict(self, features: bytes) -> tuple[float, float]:
        """The chance to win, and the share of the open progress that will be made."""
