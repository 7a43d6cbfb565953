"""Pruning the feed-forward layers, which take most of the time in resolving."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from anaphor.training.examples import Example
from anaphor.training.network import Network

_RIDGE = 1e-3


def pruned(network: Network, samples: Sequence[Example], inner: int) -> Network:
    """Return a copy of the network whose feed-forward layers are pruned to `inner` units.

    Units are removed one at a time. Each time, the unit removed is the one that the others can best replace on the
    samples, and their output weights are adjusted to make up for it.
    """
    network, weights = network.cpu().eval(), dict(network.state_dict())
    for number, moments in enumerate(_moments(network, samples)):
        name = f"encoder.layers.{number}"
        kept, outputs = _thinned(
            moments,
            torch.vstack([weights[f"{name}.feed_forward_output.weight"], weights[f"{name}.feed_forward_output.bias"]]),
            inner,
        )
        weights[f"{name}.feed_forward_output.weight"], weights[f"{name}.feed_forward_output.bias"] = (
            outputs[:-1],
            outputs[-1],
        )
        weights |= {
            f"{name}.feed_forward_input.{kind}": weights[f"{name}.feed_forward_input.{kind}"][..., kept]
            for kind in ("weight", "bias")
        }
    narrow = Network(replace(network.size, inner=inner), network.subwords)
    narrow.load_state_dict(weights)
    return narrow.eval()


def _moments(network: Network, samples: Sequence[Example]) -> list[Tensor]:
    """Return, for each layer, the product of the activations of every pair of units, summed over all subwords.

    An extra last unit, which is always 1, stands for the bias.
    """
    sums = {
        layer.get_submodule("feed_forward_output"): torch.zeros((network.size.inner + 1,) * 2)
        for layer in network.encoder.layers
    }

    def add(module: torch.nn.Module, inputs: tuple[Tensor]) -> None:
        units = torch.nn.functional.pad(inputs[0], (0, 1), value=1.0)
        sums[module].addmm_(units.T, units)

    hooks = [module.register_forward_pre_hook(add) for module in sums]
    for window in (window for example in samples for window in network.subwords.windows(example.words)):
        network.run("encoder", **window)
    for hook in hooks:
        hook.remove()
    return list(sums.values())


def _thinned(moments: Tensor, outputs: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Prune a layer to `count` units, and return a mask of the units that are kept and their new output weights.

    This is the Optimal Brain Surgeon method of Hassibi and Stork (1992), applied to whole units.
    """
    ridge = _RIDGE * moments.diagonal().mean() * torch.eye(len(moments))
    inverse, outputs = torch.linalg.inv((moments + ridge).double()), outputs.detach().double()
    kept = torch.ones(len(moments), dtype=torch.bool)
    for _ in range(len(moments) - 1 - count):
        costs = (outputs.square().sum(dim=1) / inverse.diagonal()).masked_fill(~kept, torch.inf)
        unit = int(costs[:-1].argmin())
        share = inverse[unit] / inverse[unit, unit]
        outputs.addr_(share, outputs[unit].clone(), alpha=-1)
        inverse.addr_(share, inverse[unit].clone(), alpha=-1)
        kept[unit] = False
    return kept[:-1], outputs[kept].float()
