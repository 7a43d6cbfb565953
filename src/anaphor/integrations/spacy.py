"""The spaCy component: `nlp.add_pipe("anaphor")`."""

import shutil
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from anaphor.errors import InputError

if TYPE_CHECKING:
    from anaphor.resolver import Resolver, Result

_SETTINGS = {
    "model": "default",
    "lang": None,
    "scheme": "ontonotes",
    "singletons": False,
    "threshold": 0.0,
    "threads": None,
}


class Component:
    """A component that puts each entity into `doc.spans`, and the rewritten text into `doc._.rewritten`.

    It reads only the document's raw text.
    """

    def __init__(self, prefix: str, **settings: Any) -> None:
        self._prefix, self._settings = prefix, settings

    @cached_property
    def resolver(self) -> Resolver:
        """The resolver. It is loaded on first use, because `from_disk` may still choose another model folder."""
        from anaphor.resolver import Resolver

        return Resolver(**self._settings, rewrite=True)

    def __call__(self, doc: Doc) -> Doc:
        return self._filled(doc, self.resolver(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Resolve a stream of documents, several at a time, using all threads."""
        docs, again = tee(docs)
        return map(self._filled, docs, self.resolver.pipe(doc.text for doc in again), strict=False)

    def _filled(self, doc: Doc, result: Result) -> Doc:
        if result.error:
            raise InputError(result.error)
        for key in [key for key in doc.spans if key.removeprefix(f"{self._prefix}_").isdigit()]:
            del doc.spans[key]
        for entity in result.entities:
            spans = (doc.char_span(m.start, m.end, entity.type or "", alignment_mode="expand") for m in entity.mentions)
            found: list[Span] = [span for span in spans if span is not None]
            attrs: dict[str, Any] = {
                "name": entity.name,
                "type": entity.type,
                "parts": [self._key(part) for part in entity.parts],
            }
            attrs["confidences"] = [mention.confidence for mention in entity.mentions]
            doc.spans[self._key(entity.id)] = SpanGroup(doc, name=self._key(entity.id), attrs=attrs, spans=found)
        doc._.rewritten = result.rewrite().text
        return doc

    def _key(self, entity: int) -> str:
        return f"{self._prefix}_{entity + 1}"

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        """Copy the model into the saved pipeline, if the model is a folder of your own."""
        model = Path(self._settings["model"])
        if (model / "model.json").is_file() and model.resolve() != Path(path).resolve():
            shutil.copytree(model, path, dirs_exist_ok=True)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Component:
        """Use the model folder that `to_disk` copied into the saved pipeline, if there is one."""
        if Path(path).is_dir():
            self._settings["model"] = Path(path).absolute()
            vars(self).pop("resolver", None)
        return self


@Language.factory(
    "anaphor",
    default_config={**_SETTINGS, "aliases": [], "apart": [], "prefix": "coref_clusters"},
    assigns=["doc.spans", "doc._.rewritten"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    lang: str | None,
    scheme: str,
    singletons: bool,
    threshold: float,
    threads: int | None,
    aliases: list[list[str]],
    apart: list[list[str]],
    prefix: str,
) -> Component:
    """Create the component.

    If `lang` is not given, the pipeline's language is used if it is English or German. Otherwise the language is
    detected from each text.
    """
    lang = lang or (nlp.lang if nlp.lang in ("en", "de") else "auto")
    own = {"singletons": singletons, "threshold": threshold, "threads": threads, "aliases": aliases, "apart": apart}
    return Component(prefix, model=model, lang=lang, scheme=scheme, **own)


if not Doc.has_extension("rewritten"):
    Doc.set_extension("rewritten", default=None)
