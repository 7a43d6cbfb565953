"""The training loop. Every step has its own seed, so a resumed run gives the same result as an uninterrupted one."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np
import torch

from anaphor.analysis.threads import available_cores, in_order
from anaphor.training.averaging import Averager, in_forks
from anaphor.training.examples import Example
from anaphor.training.layers import Losses
from anaphor.training.losses import WEIGHTS, step_losses
from anaphor.training.network import Network

_WORDS_A_STEP = 800
_WARM_UP = 60
_STEPS_A_ROUND = 8
"""When several processes train, each takes this many steps before their weights are averaged."""
_SECONDS_A_CHECKPOINT = 120

Mix = Sequence[tuple[Sequence[Example], float]]
"""Sets of examples, each with its number of epochs."""
Report = Callable[[str, int, int, dict[str, float]], None]
"""A progress callback, which receives the stage's name, the steps done, the total steps and recent losses per word."""


@dataclass(frozen=True)
class Run:
    """The settings that say how a training run is carried out."""

    work: Path
    """The folder for checkpoints."""
    seed: int = 0
    device: str = "auto"
    """The name of a torch device, or "auto" to use a GPU if there is one."""
    report: Report = lambda *_: None
    processes: int = 1
    """The number of copies of the network that train in parallel, each on one core."""

    @property
    def chosen_device(self) -> str:
        """The name of the torch device that is used."""
        # Unlike `is_available`, `device_count` does not start CUDA, which a forked process could then not use.
        return ("cuda" if torch.cuda.device_count() else "cpu") if self.device == "auto" else self.device


@dataclass(frozen=True)
class Stage:
    """One stage of training, with its own examples, learning rates and losses."""

    name: str
    mix: Mix
    rates: tuple[float, float]
    """The encoder's learning rate at the start and at the end."""
    losses: Callable[..., Losses] = step_losses
    """A function that computes the losses from the network, the examples of a step and a random generator."""
    head_rate: float = 4.0
    """The multiplier of the learning rate for the networks above the encoder."""


def train(network: Network, stage: Stage, run: Run) -> None:
    """Train the network for one stage, resuming from the stage's checkpoint if there is one."""
    steps = _schedule(stage, np.random.default_rng([run.seed, *stage.name.encode()]))
    checkpoint = run.work / f"{stage.name}.pt"
    if network.frozen and run.chosen_device == "cpu":
        _cache_states(network, stage, run)
    if run.processes == 1 or len(steps) < run.processes:
        _train(network, stage, run, steps, checkpoint)
    else:
        count, averager = len(steps) // run.processes, Averager(network, run.processes)
        shares = [steps[copy :: run.processes][:count] for copy in range(run.processes)]
        in_forks(lambda copy: _train(network, stage, run, shares[copy], checkpoint, copy, averager), run.processes)
        network.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True)["network"])
    network.eval()


def _cache_states(network: Network, stage: Stage, run: Run) -> None:
    """Compute the frozen layers' states for all of a stage's examples in advance, on all cores."""
    assert network.frozen
    examples = (example for own, _ in stage.mix for example in own)
    windows = [window["pieces"] for example in examples for window in network.subwords.windows(example.words)]
    for done, _ in enumerate(in_order(network.frozen, windows, available_cores()), 1):
        run.report(f"{stage.name}: encoding", done, len(windows), {})


def _train(
    network: Network,
    stage: Stage,
    run: Run,
    steps: list[list[Example]],
    checkpoint: Path,
    copy: int = 0,
    averager: Averager | None = None,
) -> None:
    """Run the training steps of one process. Only the first copy reports progress and writes checkpoints."""
    network.move(run.chosen_device)
    optimiser, done = _optimiser(network, stage.head_rate), 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]
    network.train()
    recent: dict[str, float] = defaultdict(float)
    saved = time.monotonic()
    for step in range(done, len(steps)):
        random = np.random.default_rng([run.seed, step, copy, *stage.name.encode()])
        torch.manual_seed(int(random.integers(1 << 62)))
        rate = float(np.interp(step, [0, len(steps)], stage.rates))
        for group in optimiser.param_groups:
            group["lr"] = group["factor"] * rate * min(1, (step + 1) / min(_WARM_UP, len(steps) / 10))
        for name, loss in _step(network, optimiser, steps[step], random, stage).items():
            recent[name] += max(0.02, 1 / (step - done + 1)) * (loss - recent[name])
        is_last = step + 1 == len(steps)
        ends_round = averager is None or is_last or (step + 1) % _STEPS_A_ROUND == 0
        if averager and ends_round:
            averager.average(network, copy)
        if copy == 0 and (is_last or (ends_round and time.monotonic() - saved > _SECONDS_A_CHECKPOINT)):
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved = time.monotonic()
        if copy == 0:
            run.report(stage.name, step + 1, len(steps), dict(recent))


def _step(
    network: Network,
    optimiser: torch.optim.Optimizer,
    examples: list[Example],
    random: np.random.Generator,
    stage: Stage,
) -> dict[str, float]:
    device = network.links.new.weight.device.type
    losses: dict[str, torch.Tensor] = defaultdict(lambda: network.tensor(torch.zeros(())))
    # With autocast's cache, a weight that is first used without gradients would get no gradient for the whole step.
    with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device), cache_enabled=False):
        for name, loss in stage.losses(network, examples, random):
            losses[name] = losses[name] + loss
    if not losses:
        return {}
    total = torch.stack([WEIGHTS.get(name, 1.0) * loss for name, loss in losses.items()]).sum()
    (total / _WORDS_A_STEP).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
    optimiser.step()
    optimiser.zero_grad()
    words = sum(len(example.words) for example in examples)
    return {name: loss.item() / words for name, loss in losses.items()}


def _has_bfloat16(device: str) -> bool:
    return (
        torch.cuda.is_bf16_supported()
        if device == "cuda"
        else device == "cpu" and torch.cpu._is_avx512_bf16_supported()
    )


def _optimiser(network: Network, head_rate: float) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            groups[name.startswith("encoder."), weight.dim() > 1].append(weight)
    options = [
        {"params": weights, "factor": 1.0 if pretrained else head_rate, "weight_decay": 0.05 if matrix else 0.0}
        for (pretrained, matrix), weights in groups.items()
    ]
    return torch.optim.AdamW(options, betas=(0.9, 0.98), fused=True)


def _schedule(stage: Stage, random: np.random.Generator) -> list[list[Example]]:
    """Return the examples for each step. The epochs of every set of examples are spread evenly over the stage."""
    timed: list[tuple[float, Example]] = []
    for examples, epochs in stage.mix:
        count = ceil(len(examples) * epochs)
        order = [k for _ in range(int(epochs) + 1) for k in random.permutation(len(examples)).tolist()][:count]
        timed += [((place + random.random()) / count, examples[k]) for place, k in enumerate(order)]
    steps: list[list[Example]] = []
    for _, example in sorted(timed, key=lambda item: item[0]):
        if not steps or sum(len(other.words) for other in steps[-1]) >= _WORDS_A_STEP:
            steps.append([])
        steps[-1].append(example)
    return steps
