"""English."""

from functools import partial

from anaphor.lang.en import pronouns, spelling, vocabulary
from anaphor.lang.language import Language
from anaphor.lexicon import first_names, wordnet


def _noun_lemma(form: str, plural: bool) -> str:
    if not plural:
        return form
    import simplemma  # its dictionary is slow to load, and a short text may have no plural

    return simplemma.lemmatize(form, "en").lower()


ENGLISH = Language(
    code="en",
    spelling=spelling.SPELLING,
    pronouns=pronouns.PRONOUNS,
    determiners=pronouns.DETERMINERS,
    titles=vocabulary.TITLES,
    name_suffixes=vocabulary.NAME_SUFFIXES,
    gendered_nouns=vocabulary.GENDERED_NOUNS,
    speech_verbs=vocabulary.SPEECH_VERBS,
    contrasting_adjectives=vocabulary.CONTRASTING_ADJECTIVES,
    noun_lemma=_noun_lemma,
    first_name_gender=first_names.gender,
    wordnet=partial(wordnet.shipped, "en"),
)
