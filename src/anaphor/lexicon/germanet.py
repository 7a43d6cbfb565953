"""GermaNet, for those who hold its licence. Needs the `germanet` extra."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

from anaphor.errors import AnaphorError, InputError
from anaphor.lang.de.sources import GERMANET_CLASSES


class GermaNet:
    """A `Wordnet` over a folder of GermaNet's XML files."""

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
        """The senses of a lower-case lemma. Only nouns have capitals."""
        spellings = dict.fromkeys((lemma.title(), lemma.replace("ss", "ß").title()))
        return [synset for word in spellings for synset in self._net.get_synsets_by_orthform(word)]

    def hypernyms(self, sense: Any) -> Sequence[Hashable]:
        """The senses directly above one."""
        return sorted(sense.direct_hypernyms, key=str)

    def semantic_class(self, sense: Any) -> str:
        """One of `wordnet.CLASSES`."""
        return self._classes.get(sense.word_class.name, "")
