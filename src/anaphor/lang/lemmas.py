"""Lemmas from simplemma, whose dictionaries are slow to load and so wait until a word needs them."""


def lemma(form: str, lang: str) -> str:
    """The dictionary form, in lower case."""
    return cased_lemma(form, lang).lower()


def cased_lemma(form: str, lang: str) -> str:
    """The dictionary form."""
    import simplemma

    return simplemma.lemmatize(form, lang) if form else ""


def is_known(form: str, lang: str) -> bool:
    """Whether the dictionary has the form."""
    import simplemma

    return simplemma.is_known(form, lang)
