"""The definition of German for the pipeline."""

from functools import partial

from anaphor.lang.de import mail, names, nouns, pronouns, rewriting, spelling, vocabulary
from anaphor.lang.language import Language
from anaphor.lang.lemmas import lemma
from anaphor.lexicon import genders, preferences, wordnet


def _first_name_gender(name: str) -> str:
    """Return the gender of a first name from the name lists or, if it is in none of them, from its ending.

    Names arrive without a final s, which may have been a genitive ending or a part of the name. Each name is therefore
    looked up both without and with an s.
    """
    lists = vocabulary.FIRST_NAMES, genders.shipped("first-names")
    by_ending = next((gender for gender, endings in names.ENDINGS.items() if name.endswith(endings)), "")
    return next((known[form] for known in lists for form in (name, f"{name}s") if form in known), by_ending)


GERMAN = Language(
    code="de",
    spelling=spelling.SPELLING,
    common_words=vocabulary.COMMON_WORDS,
    pronouns=pronouns.PRONOUNS,
    read_pronoun=pronouns.read_pronoun,
    determiners=pronouns.DETERMINERS,
    titles=vocabulary.TITLES,
    name_suffixes=vocabulary.NAME_SUFFIXES,
    naming=names.NAMING,
    noun_heads_name=True,
    speech_verbs=vocabulary.SPEECH_VERBS,
    hearer_prepositions=vocabulary.HEARER_PREPOSITIONS,
    speaker_roles=vocabulary.SPEAKER_ROLES,
    greetings=vocabulary.GREETINGS,
    name_joints=vocabulary.NAME_JOINTS,
    grammar=rewriting.GRAMMAR,
    mail=mail.MAIL,
    defining_cues=vocabulary.DEFINING_CUES,
    definition=vocabulary.DEFINITION,
    contrasting_adjectives=vocabulary.CONTRASTING_ADJECTIVES,
    unique_adjectives=vocabulary.UNIQUE_ADJECTIVES,
    class_nouns=vocabulary.CLASS_NOUNS,
    compare_as=nouns.compare_as,
    singular=lambda noun: noun,
    verb_lemma=partial(lemma, lang="de"),
    genders=nouns.noun_genders,
    first_name_gender=_first_name_gender,
    wordnet=partial(wordnet.shipped, "de"),
    preferences=partial(preferences.shipped, "de"),
    reread_noun=nouns.reread_noun,
)
