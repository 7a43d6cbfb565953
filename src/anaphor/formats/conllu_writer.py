"""Writing CoNLL-U. A document that was read from CoNLL-U keeps its original lines, and only its coreference changes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from anaphor.formats.annotated import Annotated, Node
from anaphor.formats.brackets import sentences
from anaphor.formats.conllu import NEW_DOCUMENT, Lines
from anaphor.formats.conllu_entities import COREFUD_FIELDS, entity_values
from anaphor.formats.conllu_ids import EntityIds

_HEADER = f"# global.Entity = {'-'.join(COREFUD_FIELDS)}"
_OLD_HEADER = re.compile(r"#\s*global\.Entity\b")
_COREFERENCE = ("Entity=", "Bridge=", "SplitAnte=", "Split=")


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield the text of the file, one document at a time.

    Documents from different input files never share an entity id, and nor do documents whose chains are newly written.
    """
    ids, first_id, separator = EntityIds(), 1, None
    for document in (document for document in documents if len(document.tokens)):
        kept = document.source if isinstance(document.source, Lines) else None
        if kept and document.predicted is None:
            lines = kept.lines
            if kept.opens_file:
                ids.begin_file()
        else:
            lines = _with_entities(kept or _new_lines(document), document, first_id)
            first_id += len(document.response)
            ids.begin_file()
        lines = list(map(ids.renamed, lines))
        if separator is not None and not any(map(NEW_DOCUMENT.match, lines)):
            lines = [f"# newdoc id = {document.id}", *lines]
        text = "\n".join(lines)
        yield (separator or "") + text
        separator = "\n" * max(0, 2 - text[len(text.rstrip()) :].count("\n"))


def _with_entities(kept: Lines, document: Annotated, first_id: int) -> list[str]:
    values = entity_values(document, list(kept.nodes.values()), first_id)
    lines = list(kept.lines)
    for number, node in kept.nodes.items():
        content = lines[number].rstrip()
        columns, _, old = content.rpartition("\t")
        items = [item for item in old.split("|") if item != "_" and not item.startswith(_COREFERENCE)]
        if node in values:
            items.insert(sum(item < "Entity" for item in items), f"Entity={values[node]}")
        lines[number] = f"{columns}\t{'|'.join(items) or '_'}{lines[number][len(content) :]}"
    lines = [line for line in lines if not _OLD_HEADER.match(line)]
    after = next((number + 1 for number, line in enumerate(lines) if NEW_DOCUMENT.match(line)), 0)
    lines.insert(after, _HEADER + "\r" * lines[0].endswith("\r"))
    return lines


def _new_lines(document: Annotated) -> Lines:
    tokens, name = document.tokens, _cell(document.id)
    lines, nodes = [f"# newdoc id = {name}"], dict[int, Node]()
    gaps = [document.text[end:start] for end, start in zip(tokens.ends, tokens.starts[1:], strict=False)] + [" "]
    for number, words in enumerate(sentences(document), 1):
        if words[0] == 0 or gaps[words[0] - 1].count("\n") > 1:
            lines.append("# newpar")
        lines += [f"# sent_id = {re.sub('[ /]', '_', name)}-{number}", "# text = "]
        text = len(lines) - 1
        # Words that share their offsets, as those of German "im", are one multiword token.
        for place, group in groupby(words, lambda word: document.offsets(word, word + 1)):
            own, written = list(group), _cell(document.text[slice(*place)])
            after = "_" if gaps[own[-1]] else "SpaceAfter=No"
            lines[text] += written + " " * bool(gaps[own[-1]] and own[-1] < words[-1])
            if len(own) > 1:
                lines.append("\t".join([f"{own[0] - words[0] + 1}-{own[-1] - words[0] + 1}", written, *"_" * 7, after]))
            for word in own:
                nodes[len(lines)] = word
                lines.append("\t".join([*_columns(document, words, word), after if len(own) == 1 else "_"]))
        lines.append("")
    return Lines([*lines, ""], nodes)


def _columns(document: Annotated, sentence: range, word: int) -> list[str]:
    """Return the first nine columns of a word's line, that is, all except MISC."""
    tree = ["_"] * 6
    if syntax := document.syntax:
        parent = syntax.parents[word] - sentence[0] + 1 if syntax.parents[word] in sentence else 0
        lemma = _cell(syntax.lemmas[word]) if syntax.lemmas else "_"
        tree = [lemma, syntax.tags[word], "_", syntax.features[word], str(parent), syntax.relations[word]]
    return [str(word - sentence[0] + 1), _cell(document.tokens.forms[word]), *tree, "_"]


def _cell(form: str) -> str:
    """Return a form as CoNLL-U demands it: on one line, and with its accents composed."""
    return unicodedata.normalize("NFC", " ".join(form.split())) or "_"
