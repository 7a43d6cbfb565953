"""The loss of one training step."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor
from torch.nn.functional import cosine_similarity

from anaphor.analysis import trees
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.frozen import encoder_inputs
from anaphor.analysis.labels import MORPHOLOGY, RELATIONS, WORD_LABELS, WORD_SLICES, Column
from anaphor.analysis.subwords import MASK, UNKNOWN
from anaphor.mentions.tree import Tree
from anaphor.training import targets
from anaphor.training.augmentation import disturb
from anaphor.training.examples import PARTIAL, Example, TaughtWords
from anaphor.training.layers import Losses, choice_loss, drop
from anaphor.training.link_losses import link_losses, soft_link_losses
from anaphor.training.network import Network, as_array
from anaphor.training.phrase_losses import phrase_losses, soft_phrase_losses

WEIGHTS = {
    "tag": 0.5,
    "morphology": 0.2,
    "type": 0.7,
    "sentence": 2.0,
    "relations": 0.7,
    "shortlist": 0.7,
    "links": 2.5,
    "vectors": 2.0,
}
"""The weight of each kind of loss, where it is not 1."""

_MASKED = 0.03


def step_losses(
    network: Network, examples: Sequence[Example], random: np.random.Generator, links: bool = True
) -> Losses:
    """Yield the losses for every kind of annotation that the examples have."""
    if not network.frozen:  # The states of frozen layers are cached, so their input text must not change.
        examples = [disturb(example, random) for example in examples]
    for example, vectors in zip(examples, _encode(network, examples, random), strict=True):
        yield from _example_losses(network, example, vectors, random, links)


def _encode(network: Network, examples: Sequence[Example], random: np.random.Generator) -> Sequence[Tensor]:
    """Encode all the windows of all the examples in one pass, and return the word vectors of each example.

    Unless layers are frozen, each pass draws a new window size and masks a few subwords at random.
    """
    size = network.subwords.windowing.size
    size = size if network.frozen else min(int(random.integers(size * 3 // 4, size * 5 // 4)), network.size.positions)
    windows = [window for example in examples for window in network.subwords.windows(example.words, size)]
    lengths = [len(window["pieces"]) for window in windows]
    windows = [encoder_inputs(window, network.frozen) for window in windows]
    for window, offset in zip(windows, np.cumsum([0, *lengths]), strict=False):
        window["first"], window["last"] = window["first"] + offset, window["last"] + offset
    inputs = {key: np.concatenate([window[key] for window in windows]) for key in windows[0]}
    if not network.frozen:
        inputs["pieces"][(random.random(sum(lengths)) < _MASKED) & (inputs["pieces"] > UNKNOWN)] = MASK
    vectors = network.encoder(**{key: network.tensor(value) for key, value in inputs.items()}, lengths=lengths)
    return drop(vectors, 0.1, network.training).split([len(example.words) for example in examples])


def _example_losses(
    network: Network, example: Example, vectors: Tensor, random: np.random.Generator, links: bool
) -> Losses:
    golds: dict[str, targets.Gold] = {}
    scores, heads_mention = network.call("tagger", vectors=vectors)
    if example.layers or example.soft_labels:
        # Spans and links are trained on predicted trees, since those are the only trees available when resolving.
        analysis = Analyser(network, network.subwords).read(example.words, example.language, as_array(vectors))
        tree = Tree(analysis, example.language)
        golds = targets.gold_mentions(example, tree)
    for name, labels in targets.word_labels(example, golds).items():
        yield "morphology" if name in MORPHOLOGY else name, choice_loss(scores[:, WORD_SLICES[name]], labels)
    if example.syntax and example.words.opens_sentence is not None:
        parents, relations = np.array(example.syntax.parents), Column.of(RELATIONS, example.syntax.relations).codes
        yield from _tree_losses(network, vectors, parents, relations, example.words.opens_sentence)
    if taught := example.taught_words:
        yield from _taught_losses(network, vectors, taught)
    if example.soft_labels:
        # One scheme is drawn for each pass, since new text teaches more than a second scheme on the same text.
        scheme, soft_labels = list(example.soft_labels.items())[random.integers(len(example.soft_labels))]
        yield from soft_link_losses(network, vectors, tree, scheme, soft_labels)
        yield from soft_phrase_losses(network, vectors, heads_mention, analysis, scheme, soft_labels)
    for scheme, gold in golds.items():
        if links:
            yield from link_losses(network, vectors, tree, scheme, gold, random)
        if scheme != PARTIAL:
            yield from phrase_losses(network, vectors, heads_mention, analysis, scheme, golds)


def _taught_losses(network: Network, vectors: Tensor, taught: TaughtWords) -> Losses:
    """Yield the losses against a teacher's trees, and against the directions of its word vectors."""
    opens_sentence = taught.labels[:, list(WORD_LABELS).index("sentence")] == 1
    yield from _tree_losses(network, vectors, taught.parents, taught.relations, opens_sentence)
    predicted, wanted = network.imitation(vectors).float(), network.tensor(taught.vectors).float()
    yield "vectors", (1 - cosine_similarity(predicted, wanted)).sum()


def _tree_losses(
    network: Network, vectors: Tensor, parents: np.ndarray, relations: np.ndarray, opens_sentence: np.ndarray
) -> Losses:
    units, index = trees.parse_units(opens_sentence), np.arange(len(parents))
    parents = np.where((parents < 0) | (units[parents] != units), index, parents)
    for block in trees.blocks(units):
        scores = network.call("arcs", vectors=vectors[block], units=units[block])
        yield "arcs", choice_loss(scores, parents[block] - block.start)
    labels = network.call("relations", vectors=vectors, parents=parents)
    yield "relations", choice_loss(labels, relations)
