"""Plain words for the terms of a score and for the constraints.

In these words, "it" is the candidate and "this" is the mention that is being explained. A value that says nothing to a
reader, such as "no reflexive", has no words, and its term appears only among the numbers.
"""

from typing import NamedTuple


class Wording(NamedTuple):
    """The words for a term, and whether they speak for a choice (1) or against it (-1)."""

    words: str
    sign: int


_CONTEXT = "the surrounding words"
_FAR = "it is some way back"
_SAME_KIND, _OTHER_KIND = "the same kind of thing", "a different kind of thing"
_SAME_GENDER, _OTHER_GENDER = "the same gender", "a different gender"
_SAME_NAME = "the same name"

FOR: dict[str, dict[tuple[str, ...], str]] = {
    "encoder": {("",): _CONTEXT},
    "head_match": {
        ("same word",): "the same word",
        ("same lemma",): "a form of the same word",
        ("same stem",): "a similar word",
    },
    "nearest_head_match": {("yes",): "it is the latest use of this word"},
    "string_match": {("same", "same but for determiners"): "the same wording"},
    "words_repeated": {("most", "all"): "this repeats its words"},
    "name_match": {
        ("same",): _SAME_NAME,
        ("shorter",): "this is a shorter form of its name",
        ("longer",): "this is a fuller form of its name",
        ("acronym",): "one is the initials of the other",
        ("overlap", "kin"): "the names are related",
    },
    "number_agreement": {("agree",): "both singular or both plural", ("plural for a group",): "it is a group"},
    "tree_relation": {
        ("apposition",): "the two stand side by side",
        ("predicate",): "the sentence says that one is the other",
        ("clause's subject",): "it is the subject of the same clause",
    },
    "reflexive_binding": {("bound",): "a word such as “herself” points to the subject"},
    "modifiers": {("repeated",): "the two are described alike"},
    "candidate_kind": {("name",): "it is a name"},
    "parallelism": {("same role", "same role and verb"): "the two play the same part in their sentences"},
    "gender_agreement": {("agree",): _SAME_GENDER},
    "animacy_agreement": {("agree",): "both living or both not"},
    "type_agreement": {("agree",): _SAME_KIND},
    "class_agreement": {("agree",): _SAME_KIND},
    "wordnet_relation": {("synonym", "hypernym", "hyponym"): "the words have related meanings"},
    "speaker": {
        ("speaks as I",): "one is the speaker and the other says “I”",
        ("same speaker",): "one speaker says both",
    },
    "mention_distance": {("1", "2", "3", "4"): "it is close by"},
    "sentence_distance": {("0",): "it is in the same sentence", ("1",): "it is in the sentence before"},
    "paragraph_distance": {("0",): "it is in the same paragraph"},
    "quotation": {("the same",): "both are in one quotation"},
    "candidate_role": {("subject",): "it is the subject of its clause"},
    "candidate_position": {("opens the text",): "it opens the text", ("opens a sentence",): "it opens a sentence"},
    "cataphor": {("subject pronoun", "possessive"): "it is the subject that this pronoun looks ahead to"},
    "entity_size": {("5 to 8", "9 to 16", "17 or more"): "it is often mentioned"},
    "entity_distance": {("0", "1"): "it was just mentioned"},
    "entity_gender": {("agree",): _SAME_GENDER},
    "entity_pronoun": {("agree",): "it was last called by the same pronoun"},
    "entity_name": {("agree",): _SAME_NAME},
    "entity_head_match": {("yes",): "this word last meant it"},
    "participant": {
        ("the speaker", "the speaker, named later"): "it is the speaker",
        ("the hearer", "the hearer, named later"): "it is the one spoken to",
    },
    "head_seen_before": {("no",): "this word has not come up before"},
    "form": {("name",): "names often bring in something new", ("noun",): "nouns often bring in something new"},
    "definiteness": {("indefinite", "quantified"): "words such as “a” and “any” bring in something new"},
    "modification": {("before the head", "after the head"): "this comes with a description of its own"},
    "position": {("0", "1"): "the text has only just begun"},
    "is_mention": {("very unlikely", "unlikely", "doubtful"): "this may not refer to anything"},
}
"""For each feature, the words for those of its values that speak for a choice."""

AGAINST: dict[str, dict[tuple[str, ...], str]] = {
    "encoder": {("",): _CONTEXT},
    "head_match": {("differ",): "a different word"},
    "name_match": {("unrelated",): "a different name"},
    "number_agreement": {("plural for a singular", "singular for a plural"): "one is singular and the other plural"},
    "person_agreement": {("differ",): "the two differ as “I”, “you” and “she” do"},
    "tree_relation": {("inside",): "one is part of the other", ("conjunct",): "the two are items of one list"},
    "reflexive_binding": {("free",): "a word such as “herself” points to the subject, which it is not"},
    "modifiers": {("other number", "contrast", "replaced", "added"): "the two are described differently"},
    "gender_agreement": {("differ",): _OTHER_GENDER},
    "animacy_agreement": {("differ",): "one is living and the other not"},
    "type_agreement": {("differ",): _OTHER_KIND},
    "class_agreement": {("differ",): _OTHER_KIND},
    "speaker": {
        ("other speaker",): "different speakers say them",
        ("speaks of another",): "one is the speaker of the other",
    },
    "mention_distance": {("10 to 15", "16 to 31", "32 to 63", "64 to 127", "128 or more"): _FAR},
    "sentence_distance": {("2", "3 to 4", "5 to 7", "8 to 15", "16 or more"): _FAR},
    "paragraph_distance": {("1", "2", "3 or more"): "it is in an earlier paragraph"},
    "quotation": {("two",): "they are in different quotations", ("anaphor", "candidate"): "only one is in a quotation"},
    "candidate_is_mention": {("very unlikely", "unlikely", "doubtful"): "it may not refer to anything"},
    "entity_size": {("1",): "it was mentioned only once"},
    "entity_distance": {("4 to 7", "8 or more"): "it has not come up for a while"},
    "entity_gender": {("differ",): _OTHER_GENDER},
    "entity_pronoun": {("differ",): "it was last called by another pronoun"},
    "entity_name": {("differ",): "a different name"},
    "participant": {("not the speaker",): "it is not the speaker", ("not the hearer",): "it is not the one spoken to"},
    "head_seen_before": {("yes",): "this word has come up before"},
    "form": {("personal", "possessive", "reflexive"): "a pronoun seldom brings in something new"},
    "definiteness": {("definite", "demonstrative"): "words such as “the” and “that” point to something known"},
    "he_or_she": {("yes",): "“he” and “she” seldom bring in someone new"},
}

CONSTRAINTS = {
    "nesting": "one phrase is part of the other",
    "binding": "a subject is not its own object without a word like “herself”",
    "speaker_and_hearer": "the “I” and the “you” of one speech are two people",
    "person": "nobody calls one person both “I” and “he” or “she”",
    "you_is_recipient": "“you” is the one to whom the mail is written",
    "defined_term": "the text defines this term so",
    "natural_gender": "one is a man and the other a woman",
    "grammatical_gender": "the pronoun has another gender",
    "number": "one is singular and the other plural",
    "conflicting_names": "the names differ",
    "split_antecedent": "the plural means two people, not one of them",
    "other_character": "they are different characters",
    "same_speaker": "the two turns have the same speaker",
    "i_is_speaker": "“I” is the one whose turn it is",
    "same_character": "this is one of the character’s names throughout the text",
    "is_speaker": "“I” is whoever speaks this quotation",
    "is_addressee": "“you” is whoever this quotation is spoken to",
    "same_person": "seen over the whole text, the two are one person",
    "same_entity": "what this pointed to went to another speaker, so this stays with the rest of its entity",
    "aliases": "these were given as names of one entity",
    "apart": "these names were to be kept apart",
    "forced": "it is the nearest phrase with the same main word that fits",
    "nominal_only": "this model links only names and descriptions",
    "filter_names": "the names differ",
    "unique_names": "the names or the main words differ",
    "unique_description": "this description needs nothing before it",
    "bridging_window": _FAR,
    "same_number": "one is singular and the other plural",
    "description_modifiers": "the two are described differently",
}

_WORDINGS = {
    (name, value, sign): Wording(words, sign)
    for table, sign in ((FOR, 1), (AGAINST, -1))
    for name, own in table.items()
    for values, words in own.items()
    for value in values
}


def term_words(name: str, value: str, amount: float) -> Wording | None:
    """Return the words for a term, or None if it has none or its amount does not point the way that they do."""
    sign = 1 if amount > 0 else -1
    if value == "broken":
        return Wording(constraint_words(name), sign)
    return _WORDINGS.get((name, value, sign))


def constraint_words(name: str) -> str:
    """Return why a constraint removes a candidate or makes a link. A user's own constraint is called by its name."""
    return CONSTRAINTS.get(name) or f"the rule “{name.replace('_', ' ')}”"
