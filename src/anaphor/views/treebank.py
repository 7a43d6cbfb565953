"""The analysis of a text as the columns of a treebank: lemmas, tags, morphology and trees."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from anaphor.analysis.analysis import Analysis
from anaphor.formats.annotated import Annotated, Syntax
from anaphor.lang import LANGUAGES
from anaphor.lang.language import Language
from anaphor.lang.lemmas import cased_lemma

_AS_WRITTEN = ("PROPN", "NUM", "PUNCT", "SYM", "X")
_INFLECTED = ("NOUN", "VERB", "AUX", "ADJ", "DET", "PRON")


class _Word(NamedTuple):
    """One word. Its `place` and its `parent` are a language code with an index among the words of that language."""

    start: int
    place: tuple[str, int]
    parent: tuple[str, int]
    tag: str
    features: str
    relation: str
    lemma: str


def with_syntax(document: Annotated, analyses: Mapping[str, Analysis]) -> Annotated:
    """Return a resolved document with the trees of its analyses, of which there is one for each of its languages.

    A document that has trees of its own keeps them.
    """
    words = sorted(word for code, analysis in analyses.items() for word in _words(analysis, LANGUAGES[code]))
    if document.syntax or not words:
        return document
    index = {word.place: k for k, word in enumerate(words)}
    _, _, parents, tags, features, relations, lemmas = zip(*words, strict=True)
    numbered = tuple(index.get(parent, -1) for parent in parents)
    return replace(document, syntax=Syntax(tags, features, numbered, relations, lemmas))


def _words(analysis: Analysis, language: Language) -> Iterator[_Word]:
    morphology = {name: analysis.morphology[name].names() for name in sorted(analysis.morphology, key=str.lower)}
    columns = analysis.words.forms, analysis.tags.names(), analysis.parents.tolist(), analysis.relations.names()
    roots: dict[int, int] = {}
    for k, (form, tag, parent, relation) in enumerate(zip(*columns, strict=True)):
        # A very long sentence is parsed in parts, but may have only one root.
        if parent < 0 and (root := roots.setdefault(int(analysis.sentences[k]), k)) != k:
            parent, relation = root, "parataxis"
        features = {name: values[k] for name, values in morphology.items() if values[k]}
        yield _Word(
            int(analysis.words.starts[k]),
            (language.code, k),
            (language.code, parent),
            tag,
            "|".join(f"{name}={value}" for name, value in features.items()) or "_",
            relation,
            _lemma(form, tag, features, language),
        )


def _lemma(form: str, tag: str, features: Mapping[str, str], language: Language) -> str:
    """Return a word's lemma. The dictionary knows no tags, so it is asked only about words that may be inflected."""
    if tag in _AS_WRITTEN or (tag in ("NOUN", "PRON") and form.isupper()):
        return form
    if tag in language.grammar.keeps_capital:
        lemma = cased_lemma(form, language.code)
        return lemma[:1].upper() + lemma[1:]
    is_plain = tag in ("NOUN", "ADJ") and not {"Plur", "Cmp", "Sup"} & set(features.values()) and "Case" not in features
    return form.lower() if is_plain or tag not in _INFLECTED else cased_lemma(form.lower(), language.code).lower()
