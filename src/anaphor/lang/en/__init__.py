"""The definition of English for the pipeline."""

from functools import lru_cache, partial

from anaphor.lang.en import mail, names, pronouns, rewriting, spelling, vocabulary
from anaphor.lang.language import Language, Noun
from anaphor.lang.lemmas import lemma
from anaphor.lexicon import frequencies, genders, preferences, wordnet


def _genders(noun: Noun) -> tuple[str, str]:
    natural = vocabulary.GENDERED_NOUNS.get(noun.lemma, "") if noun.is_person else ""
    return natural, natural


ENGLISH = Language(
    code="en",
    spelling=spelling.SPELLING,
    common_words=vocabulary.COMMON_WORDS,
    pronouns=pronouns.PRONOUNS,
    read_pronoun=pronouns.read_pronoun,
    determiners=pronouns.DETERMINERS,
    titles=vocabulary.TITLES,
    name_suffixes=vocabulary.NAME_SUFFIXES,
    naming=names.NAMING,
    noun_heads_name=False,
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
    compare_as=lru_cache(maxsize=1 << 16)(lambda form, tag: (form.lower(),)),
    singular=partial(lemma, lang="en"),
    verb_lemma=partial(lemma, lang="en"),
    genders=_genders,
    first_name_gender=lambda name: genders.shipped("first-names").get(name, ""),
    wordnet=partial(wordnet.shipped, "en"),
    preferences=partial(preferences.shipped, "en"),
    word_ranks=partial(frequencies.shipped, "en"),
    class_senses=vocabulary.CLASS_SENSES,
    hedges=vocabulary.HEDGES,
)
