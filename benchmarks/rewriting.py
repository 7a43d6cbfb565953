"""How right rewriting and confidences are: `python benchmarks/rewriting.py CORPORA [--split dev] [--cases FILE]`."""

import argparse
import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

import anaphor
from anaphor import corpora
from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.offsets import words_between
from anaphor.lang import ENGLISH
from anaphor.rewriting.edits import CandidateEdit, chosen_edits

Judge = Callable[[anaphor.Mention], int | None]


def judges(key: Annotated) -> dict[str, Judge]:
    """Two ways from a mention to the key's chain: by its head in the key's trees, and by its exact words."""
    exact = {(span.start, span.end): number for number, chain in enumerate(key.chains) for span in chain}
    by_head = {key.head_word(Span(*span)): exact[span] for span in sorted(exact, key=lambda span: span[0] - span[1])}

    def words(mention: anaphor.Mention) -> tuple[int, int]:
        return words_between(key.tokens.starts, key.tokens.ends, mention.start, mention.end)

    return {
        "head": lambda mention: exact.get(words(mention), by_head.get(key.head_word(Span(*words(mention))))),
        "exact": lambda mention: exact.get(words(mention)),
    }


def calibration_error(links: Sequence[tuple[float, bool]]) -> float:
    """The expected calibration error, over ten bins of equal width."""
    sure, right = np.array(links).T
    return float(np.abs(np.bincount(np.minimum(sure * 10, 9).astype(int), sure - right)).sum() / len(links))


def links_of(result: anaphor.Result, judge: Judge) -> list[tuple[float, bool]]:
    """A link is right if the key has the mention and its antecedent in one chain."""
    return [
        (m.confidence, judge(m) is not None and judge(m) == judge(entity.mentions[m.antecedent]))
        for entity in result.entities
        for m in entity.mentions
        if m.antecedent is not None
    ]


def wanted_pronouns(key: Annotated) -> set[int]:
    """The offsets of the third-person pronouns, reflexives aside, that have a name or a noun earlier in their chain."""
    assert key.syntax
    found = set()
    for chain in key.chains:
        nominal = [span.start for span in chain if key.syntax.tags[key.head_word(span)] in ("NOUN", "PROPN")]
        for span in (span for span in chain if span.end - span.start == 1 and nominal and min(nominal) < span.start):
            pronoun = ENGLISH.pronouns.get(key.tokens.forms[span.start].lower())
            if pronoun and pronoun.person == "3" and pronoun.kind in ("personal", "possessive"):
                found.add(key.tokens.starts[span.start])
    return found


def is_right(result: anaphor.Result, edit: CandidateEdit, judge: Judge) -> bool:
    """Whether the key has the pronoun in one chain with the mention that lent its words, or the last one like it.

    The key links no plural to its parts, so such a replacement always counts as wrong.
    """
    entity = result.entities[edit.entity]
    pronoun = next(m for m in reversed(entity.mentions) if m.start <= edit.start < m.end)
    source = next(m for m in entity.mentions if (m.start, m.end) == edit.source)
    alike = [m for m in entity.mentions if m.text == source.text and m.start < edit.start][-1:]
    return not entity.parts and judge(pronoun) is not None and judge(pronoun) in map(judge, [source, *alike])


def show_corpus(keys: Sequence[Annotated], results: Sequence[anaphor.Result], thresholds: Sequence[float]) -> None:
    """Calibration, and rewriting at each threshold."""
    pairs = [(result, judges(key), wanted_pronouns(key)) for key, result in zip(keys, results, strict=True)]
    for match in ("head", "exact"):
        links = [link for result, judge, _ in pairs for link in links_of(result, judge[match])]
        print(f"expected calibration error, {match} match: {calibration_error(links):.3f} over {len(links)} links")
    for threshold in thresholds or [results[0].origin.rewriting_threshold]:
        right, replaced = [], []
        for result, judge, wanted in pairs:
            edits = chosen_edits(result.candidate_edits, False, False, threshold)
            right += [is_right(result, edit, judge["head"]) for edit in edits]
            replaced += [start in {edit.start for edit in edits} for start in wanted]
        shares = f"{100 * np.mean(right):.1f}% of {len(right)} replacements are right"
        print(f"threshold {threshold}: {shares}; {100 * np.mean(replaced):.1f}% of {len(replaced)} pronouns replaced")


def passes(case: dict, result: anaphor.Result, threshold: float | None = None) -> bool:
    """Whether the chains and the rewritten text are as the case wants. A mention may have more words around it."""

    def entity(text: str, number: int) -> int | None:
        start, end = list(re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", result.text))[number].span()
        around = [
            (m, e.id) for e in result.entities for m in e.mentions if m.start <= start <= m.head[0] < end <= m.end
        ]
        fitting = [(m.end - m.start, id) for m, id in around if m.text == text or not re.search(" [au]nd ", m.text)]
        return min(fitting)[1] if fitting else None

    chains = [{entity(*mention) for mention in chain} for chain in case["same"]]
    apart = all(entity(*one) is None or entity(*one) != entity(*other) for one, other in case["different"])
    rewritten = result.rewrite(threshold=threshold).text
    return (
        all(len(own) == 1 and None not in own for own in chains)
        and apart
        and case.get("rewritten", rewritten) == rewritten
    )


def main() -> None:
    """Print every figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", nargs="+", choices=["dev", "test"], default=["test"])
    parser.add_argument("--model", default="default")
    parser.add_argument("--thresholds", type=float, nargs="+", default=[], help="by default the model's own")
    parser.add_argument(
        "--cases", type=Path, nargs="+", default=[], help="JSON Lines of texts with wanted chains and rewritings"
    )
    arguments = parser.parse_args()
    resolver, keys = (
        anaphor.load(arguments.model, rewrite=True),
        list(corpora.read("ontogum", arguments.corpora / "gum", *arguments.split)),
    )
    show_corpus(keys, list(resolver.pipe(key.text for key in keys)), arguments.thresholds)
    for file in arguments.cases:
        cases = [json.loads(line) for line in file.read_bytes().splitlines()]
        for threshold in arguments.thresholds or [None]:
            failed = [case["kind"] for case in cases if not passes(case, resolver(case["text"]), threshold)]
            print(f"threshold {threshold}: {len(cases) - len(failed)} of {len(cases)} pass; not: {', '.join(failed)}")


if __name__ == "__main__":
    main()
