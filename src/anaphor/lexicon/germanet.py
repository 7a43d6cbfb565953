"""GermaNet, for those who hold its licence."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from anaphor.errors import InputError
from anaphor.formats.source import parse_xml
from anaphor.lang.de.sources import GERMANET_CLASSES

_RELATIONS = "gn_relations.xml"
_SPELLINGS = ("orthForm", "orthVar", "oldOrthForm", "oldOrthVar")


class GermaNet:
    """A `Wordnet` of the nouns in a folder of GermaNet's XML files. A sense is the id of a synset.

    The files are read directly, since the library germanetpy demands an older rapidfuzz than anaphor does.
    """

    def __init__(self, folder: Path) -> None:
        if not (folder / _RELATIONS).is_file():
            raise InputError.at(folder, None, f"this is no folder of GermaNet's XML files: it has no {_RELATIONS}")
        ours = {theirs: name for name, listed in GERMANET_CLASSES.items() for theirs in listed.split()}
        self._classes: dict[str, str] = {}
        self._senses: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for synset in (own for file in sorted(folder.glob("nomen*.xml")) for own in parse_xml(file).iter("synset")):
            self._classes[name := synset.get("id", "")] = ours.get(synset.get("class", ""), "")
            for unit in synset.iter("lexUnit"):
                for spelling in {(form.text or "").casefold() for form in unit if form.tag in _SPELLINGS}:
                    self._senses[spelling].append((int(unit.get("sense", 1)), name))
        self._hypernyms: dict[str, list[str]] = defaultdict(list)
        for relation in parse_xml(folder / _RELATIONS).iterfind("con_rel[@name='has_hypernym']"):
            self._hypernyms[relation.get("from", "")].append(relation.get("to", ""))

    def senses(self, lemma: str) -> Sequence[str]:
        """Return the senses of a noun in the order of their numbers. Letter case is ignored, and ß counts as ss."""
        return list(dict.fromkeys(name for _, name in sorted(self._senses.get(lemma.casefold(), ()))))

    def hypernyms(self, sense: str) -> Sequence[str]:
        """Return the direct hypernyms of a sense."""
        return self._hypernyms.get(sense, ())

    def semantic_class(self, sense: str) -> str:
        """Return the semantic class of a sense, which is one of `wordnet.CLASSES`."""
        return self._classes.get(sense, "")
