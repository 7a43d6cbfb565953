"""English pronouns and determiners."""

from anaphor.lang.language import Occurrence, Pronoun, words

_PARADIGMS = [
    # Each row holds the personal, possessive and reflexive forms, then the person, number, gender and animacy.
    ("i me", "my mine", "myself", "1", "singular", "", "animate"),
    ("we us 's", "our ours", "ourselves ourself", "1", "plural", "", ""),
    ("you u ya ye y'all", "your yours ur", "yourself yourselves", "2", "", "", ""),
    ("thou thee", "thy thine", "thyself", "2", "singular", "", "animate"),
    ("he him", "his", "himself", "3", "singular", "masculine", "animate"),
    ("she her", "hers", "herself", "3", "singular", "feminine", "animate"),
    ("it", "its", "itself", "3", "singular", "neuter", "inanimate"),
    ("they them em", "their theirs", "themselves themself", "3", "plural", "", ""),
]

PRONOUNS = {
    **{
        form: Pronoun(personal.split()[0], kind, person, number, gender, animacy)
        for personal, possessive, reflexive, person, number, gender, animacy in _PARADIGMS
        for kind, forms in (("personal", personal), ("possessive", possessive), ("reflexive", reflexive))
        for form in forms.split()
    },
    **{form: Pronoun(form, "demonstrative", number="singular", animacy="inanimate") for form in words("this that")},
    **{form: Pronoun(form, "demonstrative", number="plural") for form in words("these those")},
}

DETERMINERS = {
    **dict.fromkeys(words("the both"), "definite"),
    **dict.fromkeys(words("this that these those"), "demonstrative"),
    **dict.fromkeys(words("a an some another"), "indefinite"),
    **dict.fromkeys(words("no any every each all either neither which what whatever"), "quantified"),
}


def read_pronoun(pronoun: Pronoun, word: Occurrence) -> Pronoun | None:
    """Return the pronoun's usual reading, because in English the form alone decides it.

    Return None if the word is tagged as a name or a noun, as "US" and "mine" can be.
    """
    return None if word.tag in ("PROPN", "NOUN") else pronoun
