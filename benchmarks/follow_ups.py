"""Follow-up questions on CANARD: `python benchmarks/follow_ups.py CORPORA [--split dev] [--model NAME] [--errors]`.

The questions are those with one third-person pronoun that people's rewriting no longer has. A dialogue's first turn is
the title of its article with that of its section. `dev` is the first 150 dialogues, and `test` the rest.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import anaphor
from anaphor.corpora.source_texts import SHIPPED_DIALOGUES, dialogues
from anaphor.lang import ENGLISH

PRONOUN = re.compile(r"(?i)\b(?:he|him|his|she|her|hers|it|its|they|them|their|theirs)\b")


def content_words(text: str) -> Counter[str]:
    """The words of a text, without the commonest ones and without possessive endings."""
    words = re.findall(r"\w+", re.sub(r"['’]s\b", "", text.lower()))
    return Counter(word for word in words if word not in ENGLISH.common_words)


def is_theirs(question: str, ours: str, theirs: str) -> bool:
    """Whether at least half of the words that we put in, or else all that people put in, are in both rewritings."""
    added, wanted = (content_words(own) - content_words(question) for own in (ours, theirs))
    shared = (added & wanted).total()
    return shared > 0 and (2 * shared >= added.total() or shared == wanted.total())


def messages(row: dict) -> list[tuple[str, str]]:
    """A question with its history, as a chat."""
    title, section, *said = [*row["History"], row["Question"]]
    turns = [(("user", "assistant")[place % 2], text) for place, text in enumerate(said)]
    return [("user", f"{title}\n\n{section}"), *turns]


def main() -> None:
    """Print how often a replacement is made, and how often it is the one that people made."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default="default")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth question")
    parser.add_argument("--errors", action="store_true", help="print each question that is missed or wrong")
    arguments = parser.parse_args()
    ids = list(dialogues(arguments.corpora / "canard"))
    ids = set(ids[:SHIPPED_DIALOGUES] if arguments.split == "dev" else ids[SHIPPED_DIALOGUES:])
    rows = [
        row
        for row in json.loads((arguments.corpora / "canard" / "dev.json").read_bytes())
        if row["QuAC_dialog_id"] in ids
        and len(PRONOUN.findall(row["Question"])) == 1
        and not PRONOUN.search(row["Rewrite"])
    ][:: arguments.every]
    resolver, made, right = anaphor.load(arguments.model, lang="en", threads=1), 0, 0
    for row in rows:
        ours = resolver.stand_alone(messages(row))
        made += ours != row["Question"]
        right += (is_right := is_theirs(row["Question"], ours, row["Rewrite"]))
        if arguments.errors and not is_right:
            print(
                row["History"][0], row["Question"], ours if ours != row["Question"] else "-", row["Rewrite"], sep=" | "
            )
    print(f"{len(rows)} questions: {made / len(rows):.1%} are changed, {right / made:.1%} of those as people did")


if __name__ == "__main__":
    main()
