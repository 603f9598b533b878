"""How the network learns."""

from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from advisor.ext.network.weights import OUTPUTS, SCALE
from advisor.network.files import Shape, Weights
from advisor.training import layout, model
from advisor.training.replay import MOST_MOVES, PEERS, STATES, Replay

CHOICES, GROUPS = 96, 512  # in one step
# In the loss. The win is noisier than the progress, and the further targets are one game's results, luck and all.
OUTPUT_WEIGHTS = torch.tensor([0.3, 1] + [0.004] * (OUTPUTS - 2))
POLICY_WEIGHT = 0.002  # small, so that the first layer serves the value first
# The gaps between plans are far smaller than the error that a game's luck puts into its targets. Peers have none.
PEER_WEIGHT = 6
TARGET_RANGE = (-0.5, 1.5)  # taking luck out can push a target past 0 or 1; clipping it there would bias the mean
WEIGHT_DECAY = 0.2
POLICY_RATE = 40  # the policy head's rate against the others': its targets are steady, and it is never far along


class Learner:
    """It learns on (features - centre) / spread, which ``weights`` folds into the first layer."""

    def __init__(self, shape: Shape, sample: NDArray[np.uint8], seed: int, start: Weights | None = None) -> None:
        """``sample`` gives the features' usual range. ``start`` may be smaller than ``shape``."""
        torch.set_num_threads(1)  # the other cores are playing
        torch.set_float32_matmul_precision("medium")  # twice as fast where the processor has bfloat16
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
            {"params": [values.requires_grad_()], "scale": POLICY_RATE if name.startswith(("policy", "marks")) else 1}
            for name, values in self._current.items()
        ]
        self._optimizer = torch.optim.AdamW(groups, lr=0, betas=(0.9, 0.995), weight_decay=WEIGHT_DECAY, fused=True)
        for values in self._current.values():  # a step of nothing makes the optimizer's own tensors
            values.grad = torch.zeros_like(values)
        self._optimizer.step()

    def learn(self, replay: Replay, random: np.random.Generator, rate: float, window: int) -> None:
        """One step. The weights that play follow the mean of about ``window`` steps, which is much the stronger."""
        for group in self._optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        self._optimizer.zero_grad()
        self._loss(replay, random).backward()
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

    def _loss(self, replay: Replay, random: np.random.Generator) -> torch.Tensor:
        parameters = self._current
        features, targets = replay.states.sample(STATES, random)
        peers, values = replay.peers.sample(GROUPS, random)
        choices, marks, shares = replay.choices.sample(CHOICES * self.shape.policy, random)
        inputs = torch.from_numpy(np.concatenate([features, peers.reshape(-1, self.shape.features), choices])).float()
        first = parameters["first"] / self._spread[:, None]  # which is less work than scaling the inputs
        hidden = model.first_layer(parameters | {"first": first}, inputs.sub_(self._centre))
        judging, choosing = hidden.split([len(hidden) - len(choices), len(choices)])
        played, searched = model.value_logits(parameters, judging).split([STATES, PEERS * len(peers)])
        loss = _value_loss(played, torch.from_numpy(targets).clamp(*TARGET_RANGE))
        if len(peers):
            loss += PEER_WEIGHT * _peer_loss(searched[:, :2], torch.from_numpy(values))
        if len(choices):
            bits = np.unpackbits(marks, axis=1, bitorder="little").reshape(len(choices), MOST_MOVES, -1)
            logits = model.policy_logits(parameters, choosing, torch.from_numpy(bits).float())
            loss += POLICY_WEIGHT * _policy_loss(logits, torch.from_numpy(shares).float())
        return loss


def _value_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    losses = binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return losses.mean(0) @ OUTPUT_WEIGHTS[: logits.shape[1]]


def _peer_loss(logits: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
    """The error that a group has in common is forgiven, so only the gaps within it are learned."""
    win, progress, so_far = values.view(-1, PEERS, 3).unbind(2)
    outputs = logits.detach().sigmoid().view(-1, PEERS, 2)
    errors = torch.stack([outputs[..., 0] - win, so_far + (1 - so_far) * outputs[..., 1] - progress], 2)
    errors -= errors.mean(1, keepdim=True)
    errors[..., 1] /= (1 - so_far).clamp(min=0.05).mean(1, keepdim=True)  # as a share of the open progress again
    return _value_loss(logits, (outputs - errors).view(-1, 2))


def _policy_loss(logits: torch.Tensor, shares: torch.Tensor) -> torch.Tensor:
    wanted = shares.clamp(min=0)
    return cross_entropy(logits.masked_fill(shares < 0, -1e4), wanted / wanted.sum(1, keepdim=True))
