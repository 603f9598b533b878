"""How the network learns."""

from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits

from advisor.ext.network.weights import OUTPUTS, SCALE
from advisor.network.files import Shape, Weights
from advisor.training import layout, model
from advisor.training.replay import MOST_MOVES, STATES, Replay

CHOICES = 64  # in one step
# In the loss. The win is noisier than the progress, and the further targets are one game's results, luck and all.
OUTPUT_WEIGHTS = torch.tensor([0.3, 1] + [0.004] * (OUTPUTS - 2))
POLICY_WEIGHT = 0.002  # small, so that the first layer serves the value first
TARGET_RANGE = (-0.5, 1.5)  # taking luck out can push a target past 0 or 1; clipping it there would bias the mean
WEIGHT_DECAY = 0.2
POLICY_HASTE = 40  # the policy head's rate against the others': its targets are steady, and it is never far along


class Learner:
    """It learns on (features - centre) / spread, which ``weights`` folds into the first layer."""

    def __init__(self, shape: Shape, sample: NDArray[np.uint8], seed: int, start: Weights | None = None) -> None:
        """``sample`` gives the features' usual range. ``start`` may be smaller than ``shape``."""
        torch.set_num_threads(1)  # the other cores are playing
        self.shape = shape
        self._centre = torch.tensor(sample.mean(0, np.float32))
        self._spread = torch.tensor(np.maximum(1, sample.std(0, np.float32)))
        self._current = model.at_random(shape, seed)
        if start:
            known = {name: torch.from_numpy(array) for name, array in layout.unpack(start).items()}
            known["first_biases"] += self._centre[: start.shape.features] @ known["first"]
            known["first"] *= self._spread[: start.shape.features, None]
            model.grow(self._current, known)
        self._averaged = {name: values.clone() for name, values in self._current.items()}
        groups = [
            {"params": [values.requires_grad_()], "haste": POLICY_HASTE if name.startswith(("policy", "marks")) else 1}
            for name, values in self._current.items()
        ]
        self._optimizer = torch.optim.AdamW(groups, lr=0, betas=(0.9, 0.995), weight_decay=WEIGHT_DECAY, fused=True)
        for values in self._current.values():  # a step of nothing makes the optimizer's own tensors
            values.grad = torch.zeros_like(values)
        self._optimizer.step()

    def learn(self, replay: Replay, random: np.random.Generator, rate: float, window: int) -> None:
        """One step. The weights that play follow the mean of about ``window`` steps, which is much the stronger."""
        for group in self._optimizer.param_groups:
            group["lr"] = rate * group["haste"]
        self._optimizer.zero_grad()
        value, policy = self._losses(replay, random)
        (value @ OUTPUT_WEIGHTS + POLICY_WEIGHT * policy).backward()
        self._optimizer.step()
        with torch.no_grad():
            for name, values in self._current.items():
                self._averaged[name].lerp_(values, 1 / window)

    def weights(self) -> Weights:
        first = torch.round(self._averaged["first"] / self._spread[:, None] * SCALE) / SCALE
        folded = {"first": first, "first_biases": self._averaged["first_biases"] - self._centre @ first}
        return layout.pack({name: values.numpy() for name, values in (self._averaged | folded).items()}, self.shape)

    def state(self) -> dict[str, NDArray[Any]]:
        return {name: values.detach().numpy() for name, values in self._tensors().items()}

    @classmethod
    def restored(cls, shape: Shape, state: dict[str, NDArray[Any]]) -> Self:
        learner = cls(shape, np.zeros((1, shape.features), np.uint8), 0)
        with torch.no_grad():
            for name, values in learner._tensors().items():
                values.copy_(torch.from_numpy(state[name]))
        return learner

    def _tensors(self) -> model.Parameters:
        tensors = {"centre": self._centre, "spread": self._spread}
        for name, values in self._current.items():
            kinds = {"current": values, "averaged": self._averaged[name], **self._optimizer.state[values]}
            tensors |= {f"{name} {kind}": each for kind, each in kinds.items()}
        return tensors

    def _losses(self, replay: Replay, random: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
        """The cross-entropy of each output, and that of the policy."""
        parameters = self._current
        features, targets = replay.states.sample(STATES, random)
        choices, marks, shares = replay.choices.sample(CHOICES * self.shape.policy, random)
        inputs = torch.from_numpy(np.concatenate([features, choices])).float().sub_(self._centre).div_(self._spread)
        hidden, choosing = model.first_layer(parameters, inputs).split([STATES, len(choices)])
        wanted = torch.from_numpy(targets).clamp(*TARGET_RANGE)
        value = binary_cross_entropy_with_logits(model.value_logits(parameters, hidden), wanted, reduction="none")
        if not len(choices):
            return value.mean(0), torch.zeros(())
        bits = np.unpackbits(marks, axis=1, bitorder="little").reshape(len(choices), MOST_MOVES, -1)
        share = torch.from_numpy(shares).float()
        logits = model.policy_logits(parameters, choosing, torch.from_numpy(bits).float()).masked_fill(share < 0, -1e4)
        share = share.clamp(min=0)
        return value.mean(0), torch.nn.functional.cross_entropy(logits, share / share.sum(1, keepdim=True))
