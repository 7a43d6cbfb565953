"""Lemmas from simplemma. Its dictionaries are slow to load, so they are loaded only when a word is first looked up."""


def lemma(form: str, lang: str) -> str:
    """Return the word's lemma in lower case."""
    return cased_lemma(form, lang).lower()


def cased_lemma(form: str, lang: str) -> str:
    """Return the word's lemma without converting it to lower case."""
    import simplemma

    return simplemma.lemmatize(form, lang) if form else ""


def is_known(form: str, lang: str) -> bool:
    """Return whether the form is in simplemma's dictionary."""
    import simplemma

    return simplemma.is_known(form, lang)
