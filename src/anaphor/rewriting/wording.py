"""Makes the phrase of a mention fit to stand in another place, or finds that it cannot."""

from anaphor.analysis.words import PARAGRAPH, split_words
from anaphor.lang.language import Language
from anaphor.lang.phrasing import Referent, Word, spelt
from anaphor.linking.naming import Core, referent
from anaphor.mentions.table import Mentions, derived

_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"))
_UNFINISHED = ("ADP", "DET", "CCONJ", "SCONJ", "AUX", "PART", "PRON")
_LONGEST = 14


def movable(text: str, m: Mentions, core: Core) -> Referent | None:
    """Return the phrase as it would be written in the middle of a sentence, or None if it is not a whole phrase."""
    core = _without_office(m, _trimmed(m, _whole(m, core)))
    if not _is_whole(m, core):
        return None
    called = referent(text, m, core)
    first, *rest = called.words
    if (
        rest
        and first.text.lower().rstrip(".") in m.language.titles
        and rest[-1].tag == "PROPN"
        and called.number != "plural"
    ):
        called = called._replace(is_name=called.is_name or all(word.tag == "PROPN" for word in rest))
    if _has_capital_of_position(m, core, called):
        called = called._replace(words=(first._replace(text=first.text.lower()), *rest))
    return m.language.grammar.reread(_as_elsewhere(text, m, called))


def _as_elsewhere(text: str, m: Mentions, called: Referent) -> Referent:
    """Undo what the rest of the text shows to be the capitals of a heading, or the old case ending of a name."""
    *before, last = called.words
    if called.is_person and called.is_name:
        stems = (last.text.removesuffix(own) for own in m.language.grammar.old_name_endings if last.text.endswith(own))
        if stem := next((own for own in stems if own.endswith("e") and own in _names(m)), ""):
            return called._replace(words=(*before, last._replace(text=stem)), case="Nom")
        return called
    content = [word for word in called.words if word.tag != "DET"]
    if len(content) > 1 and all(word.text.istitle() for word in content) and f" {spelt(content).lower()}" in text:
        return called._replace(words=tuple(word._replace(text=word.text.lower()) for word in called.words))
    return called


@derived
def _names(m: Mentions) -> set[str]:
    return {form for form, tag in zip(m.analysis.words.forms, m.tree.tags, strict=True) if tag == "PROPN"}


def _whole(m: Mentions, core: Core) -> Core:
    """Extend a core that begins or ends within a name or a word, and cut off a modifier that is left unfinished."""
    tree, words, (start, end) = m.tree, m.analysis.words, (core.start, core.end)

    def is_hyphen(word: int) -> bool:
        is_inner = 0 < word < len(words) - 1 and tree.forms[word] in ("-", "/", "&")
        return is_inner and not words.space_before(word) and not words.space_before(word + 1)

    while is_hyphen(start - 1):
        start -= 2
    while is_hyphen(end) and core.name and words.forms[end + 1][0].isupper():
        end += 2
    if core.name and tree.forms[end : end + 1] == ["&"] and tree.tags[end + 1 : end + 2] == ["PROPN"]:
        end += 2
    # The parser may have cut a name in two, although the mention holds all of it.
    phrase, is_cased = m.phrases[core.mention], "NOUN" not in tree.language.grammar.keeps_capital
    while end < phrase.end and tree.tags[end] == "PROPN" and tree.tags[end - 1] in ("PROPN", "NOUN"):
        end += 1
    while (
        core.name and is_cased and phrase.type != "person" and start > phrase.start and words.forms[start - 1].istitle()
    ):
        if tree.tags[start - 1] not in ("NOUN", "PROPN"):
            break
        start -= 1
    core = core._replace(start=start, end=end)
    if not _is_whole(m, core) and not core.name and not m.coordinated[core.mention]:
        return core._replace(end=core.head + 1)
    return core


def _trimmed(m: Mentions, core: Core) -> Core:
    """Cut off what follows the head without identifying it: "the prototype to Stroh" is "the prototype"."""
    tree, forms = m.tree, m.analysis.words.forms
    for word in range(core.head + 1, core.end) if not m.coordinated[core.mention] else ():
        is_marker = tree.tags[word] in ("ADP", "SCONJ", "ADJ") and tree.relations[word] == "case"
        is_attached = is_marker and not core.name and tree.forms[word] not in tree.language.name_joints
        is_date = m.phrases[core.mention].type == "person" and forms[word].isdigit() and len(forms[word]) == 4
        is_stray = bool(core.name) and all(own.isalpha() and own.islower() for own in forms[word : core.end])
        follows_full_name = word > core.start + 1 and all(tag == "PROPN" for tag in tree.tags[core.start : word])
        is_employer = is_marker and follows_full_name and _is_personal_name(m, core)
        if (
            is_attached
            or is_date
            or is_employer
            or (is_stray and forms[core.head][0].isupper() and tree.tags[word] != "NOUN")
        ):
            return core._replace(end=word)
    return core


def _is_personal_name(m: Mentions, core: Core) -> bool:
    """Return whether a core begins with a first name. The mention's type is not enough, as an office has it too."""
    return m.phrases[core.mention].type == "person" and bool(m.language.first_name_gender(m.tree.keys[core.start]))


def _is_whole(m: Mentions, core: Core) -> bool:
    tree, words, span = m.tree, m.analysis.words, range(core.start, core.end)
    forms, last = tree.forms[core.start : core.end], core.end - 1
    if len(span) > _LONGEST or PARAGRAPH in words.gaps[core.start + 1 : core.end] or not forms[0][0].isalnum():
        return len(span) <= _LONGEST and forms[0] == forms[-1] == '"' and len(forms) > 2
    is_balanced = all(forms.count(left) == forms.count(right) for left, right in _PAIRS) and forms.count('"') % 2 == 0
    marks = [word for word in span if tree.forms[word] == "'" and tree.relations[word] != "case"]
    if not is_balanced or len(marks) % 2 or not any(character.isalpha() for character in forms[core.head - core.start]):
        return False
    if core.name:
        return tree.tags[last] not in ("ADP", "DET", "CCONJ") or words.forms[last][0].isupper()
    is_cut = tree.forms[last + 1 : last + 2] == ["-"] and not words.space_before(last + 1)
    is_cut |= tree.relations[last] == "compound" and tree.parents[last] == last + 1 and last == core.head > core.start
    is_cut |= any(tree.forms[word] == "-" and words.space_before(word + 1) for word in span[:-1])
    has_clause = any(tree.feature(word, "VerbForm") == "Fin" for word in span)
    is_unfinished = last > core.head and (
        tree.tags[last] in (*_UNFINISHED, "ADJ", "ADV", "VERB") or tree.parents[last] > last
    )
    return not (is_cut or has_clause or is_unfinished)


def _without_office(m: Mentions, core: Core) -> Core:
    """Deal with a title of which the core holds only the end, such as "Minister" in "Prime Minister Teodor Vasko".

    A full name loses the title, and a surname gets the whole of it.
    """
    tree, phrase, forms, start = m.tree, m.phrases[core.mention], m.analysis.words.forms, core.start
    if not core.name or phrase.coordinated or tree.forms[start].rstrip(".") not in tree.language.titles:
        return core
    while start > phrase.start and forms[start - 1].istitle() and tree.tags[start - 1] in ("ADJ", "NOUN", "PROPN"):
        start -= 1
    if start == core.start or tree.language.noun_heads_name:
        return core
    first = next((w for w in range(core.start, core.end) if tree.forms[w].rstrip(".") not in tree.language.titles), -1)
    if 0 <= first < core.end - 1:
        return core._replace(start=first, head=max(first, core.head))
    return core._replace(start=start)


def _has_capital_of_position(m: Mentions, core: Core, called: Referent) -> bool:
    """Return whether the first word is capitalised only because it opens a sentence, a list item or a cell."""
    tree, first = m.tree, called.words[0]
    if not first.text[0].isupper() or first.text[1:] != first.text[1:].lower():
        return False
    opens = tree.opens(core.start) or not tree.forms[core.start - 1][-1].isalpha()
    is_function_word = first.text.lower() in tree.language.determiners or core.start in tree.pronouns
    if is_function_word and len(called.words) > 1:
        return opens or not called.is_name
    is_called_so = len(called.words) == 1 and called.is_person and called.number == "singular"  # As in "Dad".
    if not opens or is_called_so or first.tag in tree.language.grammar.keeps_capital or called.is_name:
        return False
    return not (first.tag == "ADJ" and tree.language.grammar.is_proper_adjective(first.text))


def named(name: str, like: Referent, language: Language) -> Referent:
    """Return a name that the user has given, with the number, gender and kind of the phrase that it replaces."""
    words = split_words(name, language.spelling)
    forms = [name[start:end] for start, end in zip(words.starts.tolist(), words.ends.tolist(), strict=True)]
    has_article = len(forms) > 1 and forms[0].lower() in language.determiners
    if not has_article:
        return like._replace(
            words=(Word(name, "PROPN", "root"),), head=0, is_name=True, case="Nom", owner=None, parts=()
        )
    # After an article, the head is the first noun that a language's capitals show, or else the last word.
    capitals = [
        k for k, form in enumerate(forms) if k and form[0].isupper() and "NOUN" in language.grammar.keeps_capital
    ]
    head = capitals[0] if capitals else len(forms) - 1
    tags = ["DET", *["ADJ"] * (head - 1), "NOUN", *["X"] * (len(forms) - head - 1)]
    own = (
        Word(form, tag, "det" if tag == "DET" else "dep", words.space_before(k))
        for k, (form, tag) in enumerate(zip(forms, tags, strict=True))
    )
    return like._replace(words=tuple(own), head=head, is_name=True, case="Nom", owner=None, parts=())
