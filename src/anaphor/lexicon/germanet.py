"""GermaNet, for those who hold its licence. Needs the `germanet` extra."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

from anaphor.errors import AnaphorError, InputError
from anaphor.lang.de.sources import GERMANET_CLASSES


class GermaNet:
    """A `Wordnet` that reads a folder of GermaNet's XML files."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError.at(folder, None, "no such folder")
        try:
            from germanetpy.germanet import Germanet
        except ImportError:
            raise AnaphorError(
                "GermaNet needs germanetpy: install the extra, as in pip install '.[germanet]'"
            ) from None
        self._net = Germanet(str(folder))
        self._classes = {theirs: ours for ours, listed in GERMANET_CLASSES.items() for theirs in listed.split()}

    def senses(self, lemma: str) -> Sequence[Hashable]:
        """Return the senses of a lower-case lemma. It is looked up with a capital, so that only nouns are found."""
        spellings = dict.fromkeys((lemma.title(), lemma.replace("ss", "ß").title()))
        return [synset for word in spellings for synset in self._net.get_synsets_by_orthform(word)]

    def hypernyms(self, sense: Any) -> Sequence[Hashable]:
        """Return the direct hypernyms of a sense."""
        return sorted(sense.direct_hypernyms, key=str)

    def semantic_class(self, sense: Any) -> str:
        """Return the semantic class of a sense, which is one of `wordnet.CLASSES`."""
        return self._classes.get(sense.word_class.name, "")
