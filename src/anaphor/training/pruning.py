"""Pruning the feed-forward layers, which take most of the time in resolving."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from anaphor.training.examples import Example
from anaphor.training.network import Network

_RIDGE = 1e-3


def pruned(network: Network, samples: Sequence[Example], inner: int) -> Network:
    """One by one, the unit goes that the others can best stand in for on the samples, and they take its part."""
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
    """For each layer, the products of every two units' values, summed over all subwords. A last unit is always 1."""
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
    """The optimal brain surgeon of Hassibi and Stork (1992), on whole units."""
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
