"""Links that a document states outright: to whom a mail is written, and for whom a contract's term stands."""

import numpy as np

from anaphor.features.feature import antecedent_rule
from anaphor.features.speakers import headed_by
from anaphor.mentions.defined_terms import defined_terms
from anaphor.mentions.table import Mentions


@antecedent_rule("semantics")
def you_is_recipient(m: Mentions) -> np.ndarray:
    """In a mail, "you" refers to the one person whom its headers name as the recipient."""
    found = np.full(len(m), -1)
    for number, turn in enumerate(m.turns):
        if turn.addressee >= 0:
            found[m.is_pronoun & m.person.among("2") & (m.quotation == number)] = headed_by(m)[turn.addressee]
    return found


@antecedent_rule("semantics")
def defined_term(m: Mentions) -> np.ndarray:
    """A term that the text defines, as in 'Velmora Ltd (the "Supplier")', refers to the party that it is defined as."""
    return defined_terms(m).parties


STATED_LINKS = (you_is_recipient, defined_term)
