"""Lemmas from simplemma, whose dictionaries are slow to load and so wait until a word needs them."""


def lemma(form: str, lang: str) -> str:
    """The dictionary form, in lower case."""
    import simplemma

    return simplemma.lemmatize(form, lang).lower() if form else ""


def is_known(form: str, lang: str) -> bool:
    """Whether the dictionary has the form."""
    import simplemma

    return simplemma.is_known(form, lang)
