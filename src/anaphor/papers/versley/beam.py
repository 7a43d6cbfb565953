"""Beam search over a whole document, as an alternative to choosing each antecedent greedily."""

import numpy as np

from anaphor.features.history import Entities
from anaphor.linking.ranker import Ranker
from anaphor.linking.shortlist import all_candidates, values_of
from anaphor.linking.weighing import Weigher
from anaphor.mentions.table import Mentions


def beam_search(m: Mentions, ranker: Ranker, width: int) -> np.ndarray:
    """Return each mention's antecedent, or -1 for none, in the most probable reading that the search finds.

    This works only for systems that do not use a network for linking.
    """
    everything = np.arange(len(m))
    block, empty = all_candidates(everything, everything), Entities(m)
    weigher = Weigher(m, block, ranker, values_of(ranker.system.new_features, (len(m),), m), empty)
    beam: list[tuple[float, Entities, tuple[int, ...]]] = [(0.0, empty, ())]
    for i in everything.tolist():
        options = []
        for score, entities, antecedents in beam:
            probabilities = weigher.weigh(i, entities).probabilities
            for choice in np.argsort(-probabilities, kind="stable")[: min(width, np.count_nonzero(probabilities))]:
                antecedent = int(block.candidates[i, choice - 1]) if choice else -1
                options.append((score + np.log(probabilities[choice]), entities, (*antecedents, antecedent)))
        beam = []
        for score, entities, antecedents in sorted(options, key=lambda option: -option[0])[:width]:
            if antecedents[-1] >= 0:
                entities = entities.copy()
                entities.join(i, antecedents[-1])
            beam.append((score, entities, antecedents))
    return np.array(beam[0][2])
