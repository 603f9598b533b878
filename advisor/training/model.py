"""The network in floating point. ``ext/network`` has it as advice runs it, with integers in the first two layers."""

import torch
from torch.nn.functional import linear, relu

from advisor.ext.network.weights import LIMIT
from advisor.network.files import Shape
from advisor.training.layout import FIRST_GUESS, sizes

Parameters = dict[str, torch.Tensor]


def at_random(shape: Shape, seed: int) -> Parameters:
    """For inputs of about unit size. It says the same of every state and move, since its last layers are zeros."""
    random = torch.Generator().manual_seed(seed)
    parameters = {name: torch.zeros(size) for name, size in sizes(shape).items()}
    for name, inputs in (("first", shape.features), ("second", shape.first), ("policy", shape.first), ("marks", 8)):
        if name in parameters:
            parameters[name].normal_(0, inputs**-0.5, generator=random)
    parameters["last_biases"][:2] = torch.tensor(FIRST_GUESS)
    return parameters


def grow(fresh: Parameters, known: Parameters) -> None:
    """Makes ``fresh`` say what a network of at most its size says. Its further inputs and units start unread."""
    units = len(known["first_biases"])
    fresh["first"][:, :units] = 0
    for name in {"second", "policy"} & known.keys() & fresh.keys():
        fresh[name][: len(known[name])] = 0
    for name in known.keys() & fresh.keys():
        fresh[name][tuple(map(slice, known[name].shape))] = known[name]


def first_layer(parameters: Parameters, inputs: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.hardtanh(torch.addmm(parameters["first_biases"], inputs, parameters["first"]), 0, LIMIT)


def value_logits(parameters: Parameters, hidden: torch.Tensor) -> torch.Tensor:
    deeper = relu(linear(hidden, parameters["second"], parameters["second_biases"]))
    return linear(deeper, parameters["last"], parameters["last_biases"])


def policy_logits(parameters: Parameters, hidden: torch.Tensor, marks: torch.Tensor) -> torch.Tensor:
    """``marks`` is states by moves by marks."""
    shared = linear(hidden, parameters["policy"], parameters["policy_biases"])
    return relu(shared[:, None] + marks @ parameters["marks"]) @ parameters["policy_last"]
