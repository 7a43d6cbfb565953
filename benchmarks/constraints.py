"""How many true links each constraint would remove on the dev splits: `python benchmarks/constraints.py CORPORA`.

A link goes from a gold mention to the one before it in its chain. Trees and attributes are predicted.
A constraint with entity scope removes it if it is broken with any earlier mention of the chain.
"""

import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from anaphor import corpora
from anaphor.analysis.words import adopt_words
from anaphor.features.feature import Feature
from anaphor.features.history import Entities
from anaphor.formats import Annotated
from anaphor.lang import LANGUAGES
from anaphor.linking.default import DEFAULT
from anaphor.mentions import detection
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model

SETS = {"gum": ("gum", "en"), "ontogum": ("gum", "en"), "pcc": ("de-pcc", "de")}


def chains_in(m: Mentions, document: Annotated) -> list[np.ndarray]:
    """The document's chains as numbers of mentions."""
    chain_of = {(span.start, span.end): k for k, chain in enumerate(document.chains) for span in chain}
    members = defaultdict(list)
    for k, phrase in enumerate(m.phrases):
        members[chain_of[phrase.start, phrase.end]].append(k)
    return [np.array(chain) for chain in members.values()]


def removed(constraint: Feature, m: Mentions, chain: np.ndarray) -> int:
    """How many of one chain's links are removed."""
    if constraint.reads == "entity":
        entities, count = Entities(m), 0
        for earlier, anaphor in pairwise(chain):
            count += constraint.function(m, entities, anaphor, np.array([earlier])).item()
            entities.join(anaphor, earlier)
        return count
    broken = np.broadcast_to(constraint.function(m, chain[:, None], chain[None]), (len(chain),) * 2)
    return int(np.tril(broken, -1).any(axis=1).sum() if constraint.scope == "entity" else broken.diagonal(-1).sum())


def main(folder: Path, model_name: str = "default") -> None:
    """Print a line for each corpus."""
    analyser = open_model(model_name).analyser()
    for name, (place, lang) in SETS.items():
        links, counts = 0, Counter[str]()
        for document in corpora.read(name, folder / place, "dev"):
            tree = Tree(analyser(adopt_words(document.text, document.tokens), LANGUAGES[lang]), LANGUAGES[lang])
            m = Mentions(tree, detection.given(tree, [(s.start, s.end) for chain in document.chains for s in chain]))
            for chain in (chain for chain in chains_in(m, document) if len(chain) > 1):
                links += len(chain) - 1
                counts.update({constraint.name: removed(constraint, m, chain) for constraint in DEFAULT.hard})
        print(
            f"{name}, {links} links:", ", ".join(f"{own} {100 * count / links:.2f}%" for own, count in counts.items())
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
