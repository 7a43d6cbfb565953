"""Surface features: how alike two mentions look."""

import numpy as np

from anaphor.features.feature import YES_OR_NO, Bins, constraint, feature, first_of
from anaphor.mentions.table import Mentions

_LENGTHS = Bins(1, 2, 3, 4, 6, 10)
SHARES = ("no content words", "none", "some", "most", "all")


@feature("surface", "differ", "same word", "same lemma", "same stem")
def head_match(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The heads are the same word, forms of one word, or begin alike."""
    same_lemma = m.lemma[i] == m.lemma[j]
    return first_of(same_lemma & (m.head_word[i] == m.head_word[j]), same_lemma, m.stem[i] == m.stem[j])


@feature("surface", *YES_OR_NO)
def nearest_head_match(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The candidate is the last mention with the anaphor's head."""
    return m.previous_same_head[i] == j


@feature("surface", "differ", "same", "same but for determiners")
def string_match(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The mentions have the same words."""
    return first_of(m.text[i] == m.text[j], (m.bare_text[i] == m.bare_text[j]) & (m.bare_text[i] > 0))


@feature("surface", "neither", "anaphor's", "candidate's", "both")
def head_inclusion(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """One mention's head is among the other's words."""
    return m.content.hold(j, m.lemma[i]) + 2 * m.content.hold(i, m.lemma[j])


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Return how large `part` is in relation to `whole`, as indices into SHARES."""
    return (whole > 0) * (1 + (part > 0) + (2 * part > whole) + (part == whole))


@feature("surface", *SHARES)
def words_repeated(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How many of the anaphor's content words the candidate has."""
    return share(m.content.shared(i, m.content, j), m.content.sizes[i])


@feature("surface", *SHARES)
def words_kept(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """How many of the candidate's content words the anaphor has."""
    return share(m.content.shared(i, m.content, j), m.content.sizes[j])


@feature("surface", "not two names", "same", "shorter", "longer", "acronym", "overlap", "kin", "unrelated")
def name_match(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """The anaphor's name is the same as the candidate's, or is a part, an acronym or an alias of it."""
    names = m.names
    shared, own, other = names.words.shared(i, names.words, j), names.words.sizes[i], names.words.sizes[j]
    acronym = (names.as_acronym[i] == names.acronym[j]) & (names.acronym[j] > 0)
    acronym |= (names.acronym[i] == names.as_acronym[j]) & (names.acronym[i] > 0)
    same, kin = names.whole[i] == names.whole[j], names.kin.shared(i, names.words, j) > 0
    both = (own > 0) & (other > 0)
    return both * first_of(same, shared == own, shared == other, acronym, shared > 0, kin, both)


@constraint("surface", scope="entity")
def conflicting_names(m: Mentions, i: np.ndarray, j: np.ndarray) -> np.ndarray:
    """Two personal names differ in the first or last name, or share nothing, and the text does not equate them."""
    names = m.names
    personal = m.is_personal_name[i] & m.is_personal_name[j]
    if not personal.any():
        return personal
    unrelated = (names.kin.shared(i, names.words, j) == 0) & (names.words.shared(i, names.kin, j) == 0)
    is_initial = (names.first_letters[i] == 0) | (names.first_letters[j] == 0)
    alike = np.where(is_initial, names.initial[i] == names.initial[j], names.first_letters[i] == names.first_letters[j])
    own, other = names.words.sizes[i], names.words.sizes[j]
    full = (own > 1) & (other > 1)
    contained = names.words.shared(i, names.words, j) == np.minimum(own, other)
    equated = names.aliases.shared(i, names.words, j) == other
    other_first_name = full & ~alike & ~contained & ~equated
    other_last_name = full & (m.lemma[i] != m.lemma[j]) & ~contained & ~equated
    return personal & (unrelated & ~alike | other_first_name | other_last_name)


@feature("surface", *_LENGTHS.names, reads="anaphor")
def length(m: Mentions) -> np.ndarray:
    """The number of words in the mention."""
    return _LENGTHS(m.ends - m.starts)


@feature("surface", *YES_OR_NO, reads="anaphor")
def head_seen_before(m: Mentions) -> np.ndarray:
    """An earlier mention has the same head."""
    return m.previous_same_head >= 0
