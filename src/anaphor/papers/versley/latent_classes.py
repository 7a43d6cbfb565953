"""Fit the verb preferences that are shipped with the package.

Run it as `python -m anaphor.papers.versley.latent_classes CORPORA WORK`.
"""

import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from anaphor.lang import LANGUAGES
from anaphor.lexicon import preferences
from anaphor.lexicon.preferences import RELATIONS, Preferences
from anaphor.lexicon.storage import packed
from anaphor.models.folder import open_model
from anaphor.papers.versley.arguments import Argument
from anaphor.papers.versley.verb_pairs import gather, running_texts

CLASSES = 32
_ROUNDS = 60
_LEAST_COUNT = 5
_SMOOTHING = 0.05


def fit(pairs: Counter[Argument], classes: int = CLASSES) -> dict[str, np.ndarray]:
    """Fit the latent-class model by expectation maximisation, and return the arrays that `Preferences` takes.

    Rare words are left out. The random start has a fixed seed, so the result is reproducible.
    """
    nouns, verbs = (_vocabulary(pairs, field) for field in ("noun", "verb"))
    factors = []
    for relation in RELATIONS:
        known = (pair for pair in pairs if pair.relation == relation and pair.noun in nouns and pair.verb in verbs)
        noun, verb, count = np.array(sorted((nouns[p.noun], verbs[p.verb], pairs[p]) for p in known)).T
        factors.append(_maximise(noun, verb, count, (len(nouns), len(verbs)), classes))
    of_nouns, of_verbs = (np.log(np.stack(side)).astype(np.float16) for side in zip(*factors, strict=True))
    words = {"nouns": packed(nouns), "verbs": packed(verbs)}
    return words | {"of_nouns": of_nouns, "of_verbs": of_verbs}


def _vocabulary(pairs: Counter[Argument], field: str) -> dict[str, int]:
    counts = Counter[str]()
    for pair, count in pairs.items():
        counts[getattr(pair, field)] += count
    return {word: k for k, word in enumerate(sorted(word for word in counts if counts[word] >= _LEAST_COUNT))}


def _maximise(
    noun: np.ndarray, verb: np.ndarray, count: np.ndarray, sizes: tuple[int, int], classes: int
) -> tuple[np.ndarray, np.ndarray]:
    each = np.arange(len(count))
    by_noun, by_verb = (
        csr_array((count, (word, each)), (size, len(count))) for word, size in zip((noun, verb), sizes, strict=True)
    )
    shares = np.random.default_rng(0).dirichlet(np.ones(classes), len(count))
    for _ in range(_ROUNDS):
        of_nouns, of_verbs = by_noun @ shares + _SMOOTHING, by_verb @ shares + _SMOOTHING
        of_nouns, of_verbs = of_nouns / of_nouns.sum(axis=0), of_verbs / of_verbs.sum()
        shares = of_nouns[noun] * of_verbs[verb]
        shares /= shares.sum(axis=1, keepdims=True)
    return of_nouns, of_verbs


def pseudo_disambiguation(pairs: Counter[Argument]) -> tuple[float, float, int]:
    """Test how often a model prefers the true noun of a held-out pair to another noun.

    Return the model's accuracy, the accuracy of a baseline that picks the more frequent noun, and the number of trials.

    A tenth of the distinct pairs is held out. The other noun comes from a random held-out pair with the same relation,
    and never occurs in that relation with this verb. A tie counts as half right.
    """
    random, distinct = np.random.default_rng(0), sorted(pairs)
    held = [distinct[k] for k in random.permutation(len(distinct))[: len(distinct) // 10]]
    seen = pairs - Counter({pair: pairs[pair] for pair in held})
    model, frequency, trials = Preferences(fit(seen)), Counter[tuple[str, str]](), []
    for pair, count in seen.items():
        frequency[pair.relation, pair.noun] += count
    for relation in RELATIONS:
        own = [pair for pair in held if pair.relation == relation and min(model.row(*pair)) >= 0]
        for pair, other in pairwise(own):
            if (false := pair._replace(noun=other.noun)) not in pairs:
                true_odds, false_odds = model.joint(*np.array([model.row(*pair), model.row(*false)]).T)
                trials.append(
                    (true_odds - false_odds, frequency[relation, pair.noun] - frequency[relation, false.noun])
                )
    by_model, by_frequency = (np.sign(trials).mean(axis=0) + 1) / 2
    return by_model, by_frequency, len(trials)


def main(corpora: Path, work: Path) -> None:
    """For each language, parse the texts, test the model on held-out pairs, then fit it on all pairs and write it.

    The parsed pairs are kept in `work`, so that an interrupted run can resume.
    """
    analyser = open_model("default").analyser()
    for code, language in LANGUAGES.items():
        pairs, words = gather(analyser, language, running_texts(corpora, code), work)
        model, baseline, trials = pseudo_disambiguation(pairs)
        np.savez_compressed(preferences.file(code), allow_pickle=False, **fit(pairs))
        print(f"{code}: {words} words, {pairs.total()} pairs")
        print(f"of {trials} trials, {100 * model:.1f}% right; by frequency, {100 * baseline:.1f}%")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
