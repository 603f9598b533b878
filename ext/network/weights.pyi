SCALE: int  # an integer weight is the real one times this
LIMIT: int  # where the first layer's outputs are clipped
POLICY_SHAPE: tuple[int, int]  # the marks that a move can have, and the width of the policy head
OUTPUTS: int  # of a network in training: the win, the progress, the turns to the end, and the facts of the ending
KERNELS: dict[str, int]  # those that can run here, the fastest first: "avx512", "avx2", "neon", "wasm", "portable"

def check_shape(shape: tuple[int, int, int, int, bool]) -> None:
    """Raises ``ValueError`` for sizes that the kernels cannot run."""

class Network:
    def __init__(self, shape: tuple[int, int, int, int, bool], weights: bytes, kernel: str | None = None) -> None:
        """``shape`` is a ``network.files.Shape``, and ``weights`` holds the arrays that ``training.layout`` lists."""

    @property
    def feature_count(self) -> int: ...
    @property
    def kernel(self) -> str: ...
    def predict(self, features: bytes) -> tuple[float, float]:
        """The chance to win, and the share of the open progress that will be made."""

    def rate(self, features: bytes, marks: bytes) -> list[float]:
        """The policy head's logit for each move. A move's marks take 16 bytes."""
