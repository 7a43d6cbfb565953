"""What each rule earns: `python benchmarks/rules.py CORPORA [--books] [--only NAME...]`.

Each row is the default model without one rule, on the dev splits and, with `--books`, on whole novels. Nothing is
fitted anew. The last row has no rule for links and no weights of the ranker: the network alone.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from books import CASTS, book, leading_characters
from rewriting import passes

import anaphor
from anaphor import corpora, resolver, scoring
from anaphor.analysis import repairs
from anaphor.analysis.analyser import Analyser
from anaphor.formats.offsets import annotated_from
from anaphor.lang import ENGLISH
from anaphor.linking.default import DEFAULT
from anaphor.linking.ranker import Ranker
from anaphor.mentions import rules, spans

LISTS = ((repairs, "REPAIRS"), (rules, "MENTION_RULES"), (spans, "SPAN_RULES"))
FIELDS = ("hard", "must_links", "candidate_rules", "soft")
OF_LINKS = [rule.name for rule in (*DEFAULT.hard, *DEFAULT.must_links, *DEFAULT.candidate_rules, *DEFAULT.rules)]
NAMES = [*(rule.__name__ for module, name in LISTS for rule in getattr(module, name)), *OF_LINKS]
ALONE = "the network alone"


@contextmanager
def without(name: str) -> Iterator[None]:
    """Resolvers that are made in here lack the rule."""
    dropped = OF_LINKS if name == ALONE else [name]
    system = replace(
        DEFAULT, **{own: tuple(r for r in getattr(DEFAULT, own) if r.name not in dropped) for own in FIELDS}
    )
    with ExitStack() as stack:
        for module, listed in LISTS:
            stack.enter_context(
                patch.object(module, listed, [r for r in getattr(module, listed) if r.__name__ != name])
            )
        stack.enter_context(
            patch.object(
                resolver,
                "with_user_rules",
                lambda own, *_: Ranker.from_dict(system, {} if name == ALONE else own.to_dict()),
            )
        )
        yield


def remember_encoding() -> None:
    """No rule changes what the encoder makes of a window, so that is computed once."""
    encode, known = Analyser._encode, {}

    def remembered(analyser, window):
        if (key := b"".join(array.tobytes() for array in window.values())) not in known:
            known[key] = encode(analyser, window)
        return known[key]

    Analyser._encode = remembered


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--books", nargs="*", choices=CASTS, help="all of them, if none is named")
    parser.add_argument("--only", nargs="+", choices=["none", *NAMES, ALONE], default=["none", *NAMES, ALONE])
    parser.add_argument("--cases", type=Path, help="as for rewriting.py; a last column counts those that pass")
    arguments = parser.parse_args()

    def dev(name: str, folder: str, split: str = "dev") -> list:
        return list(corpora.read(name, arguments.corpora / folder, split))

    labelled, gap = dev("labelled", "labelled"), dev("gap", "gap", "validation")
    sets = {
        "GUM": (dev("gum", "gum"), "gum", "head"),
        "OntoGUM": (dev("ontogum", "gum"), "ontonotes", "exact"),
        "LitBank": (dev("litbank", "litbank"), "litbank", "exact"),
        "PCC": (dev("pcc", "de-pcc"), "ontonotes", "head"),
        **{
            f"labelled {lang}": ([d for d in labelled if d.id.startswith(lang)], "ontonotes", "head")
            for lang in ("en", "de")
        },
    }
    novels = (
        {} if arguments.books is None else {name: book(arguments.corpora, name) for name in arguments.books or CASTS}
    )

    def response(keys: list, scheme: str = "ontonotes") -> list:
        model = anaphor.load(scheme=scheme, singletons=scheme == "litbank", threads=1)
        return [annotated_from(model(key.text, id=key.id)) for key in keys]

    remember_encoding()
    print("| Without |", " | ".join([*sets, "GAP", *novels]), "|")
    for name in arguments.only:
        with without(name):
            scores = [
                scoring.compare(keys, response(keys, scheme), match, scheme == "litbank").scores().conll
                for keys, scheme, match in sets.values()
            ]
            genders = {form: pronoun.gender for form, pronoun in ENGLISH.pronouns.items()}
            cells = [
                f"{100 * own:.1f}" for own in (*scores, scoring.score_gap(gap, response(gap), genders)["overall"].f1)
            ]
            for title, text in novels.items():
                count, shares = leading_characters(title, text, anaphor.load(threads=1)(text).to_dict()["entities"])
                cells.append(f"{count}; {100 * min(shares.values()):.0f}%")
            if arguments.cases:
                cases, model = map(json.loads, arguments.cases.read_bytes().splitlines()), anaphor.load(threads=1)
                cells.append(str(sum(passes(case, model(case["text"])) for case in cases)))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
