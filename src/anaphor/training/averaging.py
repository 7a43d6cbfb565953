"""Training in several processes, each on its own examples, whose weights are averaged every few steps."""

import mmap
import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import wait

import torch
from torch import nn
from torch.nn.utils import parameters_to_vector

from anaphor.errors import AnaphorError


class Averager:
    """Shared memory through which forked copies of a network exchange their weights."""

    def __init__(self, network: nn.Module, copies: int) -> None:
        size = sum(weight.numel() for weight in network.parameters() if weight.requires_grad)
        memory = mmap.mmap(-1, 4 * size * (copies + 1))
        self._rows = torch.frombuffer(memory, dtype=torch.float32).view(copies + 1, size)
        self._copies, self._barrier = copies, multiprocessing.get_context("fork").Barrier(copies)

    @torch.no_grad()
    def average(self, network: nn.Module, copy: int) -> None:
        """Wait for the other copies, then set this copy's weights to the mean of all the copies' weights.

        Each copy computes one part of the mean.
        """
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        self._rows[copy].copy_(parameters_to_vector(weights))
        self._barrier.wait()
        part = self._rows.tensor_split(self._copies, dim=1)[copy]
        torch.mean(part[:-1], dim=0, out=part[-1])
        self._barrier.wait()
        means = self._rows[-1].to(weights[0].device).split([weight.numel() for weight in weights])
        for weight, mean in zip(weights, means, strict=True):
            weight.copy_(mean.view_as(weight))


def in_forks(work: Callable[[int], None], count: int) -> None:
    """Call `work` with each number below `count`, in a process of its own. If one fails, all are stopped.

    If `count` is 1, the work is done in this process.
    """
    if count == 1:
        return work(0)

    def on_one_thread(number: int) -> None:
        torch.set_num_threads(1)
        work(number)

    context = multiprocessing.get_context("fork")
    running = [context.Process(target=on_one_thread, args=(number,), daemon=True) for number in range(count)]
    try:
        for process in running:
            process.start()
        while alive := [process.sentinel for process in running if process.exitcode is None]:
            wait(alive)
            if any(process.exitcode for process in running):
                break
        if any(process.exitcode for process in running):
            raise AnaphorError("a training process failed; the same command again goes on from the last checkpoint")
    finally:
        for process in running:
            if process.is_alive():
                process.kill()
