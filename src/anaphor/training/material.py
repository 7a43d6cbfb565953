"""What the shipped model learns from: only data that allows commercial use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from anaphor.corpora import gap, gerdracor, gum, litbank, running_text, tne, treebanks
from anaphor.lang import ENGLISH, GERMAN
from anaphor.training.examples import PARTIAL, Example, examples_of, excerpt, whole_example

_HELD_BACK = 6
_GSD_RUN = 10


@dataclass(frozen=True)
class Material:
    """The examples of each source."""

    gum: list[Example]
    litbank: list[Example]
    tne: list[Example]
    gap: list[Example]
    ewt: list[Example]
    german: list[Example]
    """Trees."""
    drama: list[Example]


def read_material(corpora: Path) -> Material:
    """Read a folder that holds the corpora under the names that the training guide gives."""
    versions = zip(gum.read_gum(corpora / "gum", "train"), gum.read_ontogum(corpora / "gum", "train"), strict=True)
    texts = [(own, onto) for own, onto in versions if gum.genre(own.id) not in gum.NON_COMMERCIAL]
    novels = [novel for novel in litbank.read_litbank(corpora / "litbank", "train") if novel.id != litbank.KEPT_UNSEEN]
    pronouns = [text for text in gap.read_gap(corpora / "gap", "development") if len(text.chains[0]) > 1]
    return Material(
        drama=list(_drama(corpora)),
        gum=[
            e for own, onto in texts for e in examples_of(own, ENGLISH, {"gum": own.chains, "ontonotes": onto.chains})
        ],
        litbank=[e for novel in novels for e in examples_of(novel, ENGLISH, {"litbank": novel.chains})],
        tne=[whole_example(text, ENGLISH, {PARTIAL: text.chains}) for text in tne.read_tne(corpora / "tne", "train")],
        gap=[whole_example(text, ENGLISH, {PARTIAL: text.chains}) for text in pronouns],
        ewt=[e for text in treebanks.read_ewt_train(corpora / "ewt") for e in examples_of(text, ENGLISH, {})],
        german=[e for text in treebanks.read_pud(corpora / "de-ud-pud") for e in examples_of(text, GERMAN, {})]
        + list(_gsd(corpora)),
    )


def _drama(corpora: Path) -> Iterator[Example]:
    """Only the coreference of these plays is manual, so their sentence breaks are left out."""
    for act in map(gerdracor.as_transcript, gerdracor.read_gerdracor(corpora / "de-gerdracor-coref", "train")):
        for example in examples_of(act, GERMAN, {"ontonotes": act.chains}, longest=900):
            yield replace(example, words=replace(example.words, opens_sentence=None))


def _gsd(corpora: Path) -> Iterator[Example]:
    """Runs of nine sentences of GSD's dev file. Every tenth sentence is left for tuning."""
    [text] = treebanks.read_gsd(corpora / "de-ud-gsd", "dev")
    whole, starts = whole_example(text, GERMAN, {}), text.tokens.sentence_starts or ()
    for start, end in zip(starts[::_GSD_RUN], starts[_GSD_RUN - 1 :: _GSD_RUN], strict=False):
        yield excerpt(whole, start, end)


def hold_back(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """The examples of five documents in six, and those of the sixth, on which the ranker is fitted."""
    held = set(list(dict.fromkeys(example.id for example in examples))[::_HELD_BACK])
    return [e for e in examples if e.id not in held], [e for e in examples if e.id in held]


def vocabulary_samples(material: Material, corpora: Path) -> list[Iterable[str]]:
    """The text that decides which subwords the encoder keeps."""
    english = (material.gum, material.ewt, material.tne, material.gap, material.litbank)
    return [
        *([" ".join(example.words.forms) for example in examples] for examples in english),
        running_text.read_onestop(corpora / "onestop"),
        running_text.read_klexikon(corpora / "de-klexikon", "klexikon"),
        islice(running_text.read_klexikon(corpora / "de-klexikon", "wiki"), 0, None, 4),
    ]


def narrowing_samples(material: Material) -> list[Example]:
    """Some 40,000 words of both languages."""
    sources = ((material.gum, 14), (material.litbank, 3), (material.gap, 80), (material.german, 120))
    return [example for examples, count in sources for example in examples[:: max(len(examples) // count, 1)]]
