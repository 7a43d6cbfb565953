"""WinoGrande's items as pronoun examples.

`python scripts/labelling/winogrande.py CORPORA` lists the items, numbered, for someone to choose each one's pronoun.
With files of answers such as `12:she 13:-` as further arguments, it prints the corpus's rows instead.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from anaphor.corpora import labelled, source_texts
from anaphor.document import json_line
from anaphor.lang import ENGLISH


def listed(items: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    """A line for each item."""
    for number, item in enumerate(items.values(), 1):
        sentence = labelled.BLANK.sub(lambda blank: blank[0][blank[0].index("_") :], item["sentence"])
        yield f"{number}. {sentence} => {item['option' + item['answer']]}"


def row_of(item: Mapping[str, str], pronoun: str) -> dict[str, Any] | None:
    """None unless the sentence names both options before the blank, in places that do not overlap."""
    sentence, blank = item["sentence"], labelled.BLANK.search(item["sentence"])
    if blank is None or pronoun not in ENGLISH.pronouns:
        return None
    if blank[0].endswith("s") and ENGLISH.pronouns[pronoun].kind != "possessive" and pronoun != "her":
        return None
    if re.search(r"(?:^|[.!?]\s+)$", sentence[: blank.start()]):
        pronoun = pronoun.title()
    chains = []
    for option in (item["option" + item["answer"]], item["option" + "21"[item["answer"] == "2"]]):
        named = re.finditer(rf"\b{re.escape(option.strip())}\b", sentence[: blank.start()], re.IGNORECASE)
        chains.append([[found.start(), found.end(), found.start() + found[0].rfind(" ") + 1] for found in named])
    if not all(chains) or any(a[0] < b[1] and b[0] < a[1] for a in chains[0] for b in chains[1]):
        return None
    chains[0].append([blank.start(), blank.start() + len(pronoun), blank.start()])
    twins = item["qID"].rpartition("-")[0]
    place = {"corpus": "winogrande", "document": item["qID"], "start": 0, "end": len(sentence)}
    return {
        "id": f"en-winogrande-{item['qID']}",
        "lang": "en",
        "genre": "winogrande",
        "split": "dev" if int(labelled.checksum(twins), 16) % 10 == 0 else "train",
        "words": len(labelled.BLANK.sub(pronoun, sentence, count=1).split()),
        "source": place | {"checksum": labelled.checksum(sentence)},
        "pronoun": pronoun,
        "chains": chains,
    }


if __name__ == "__main__":
    all_items = source_texts.winogrande_items(Path(sys.argv[1]) / "winogrande")
    if len(sys.argv) == 2:
        print(*listed(all_items), sep="\n")
    else:
        chosen = dict(answer.split(":") for file in sys.argv[2:] for answer in Path(file).read_text().split())
        rows = (row_of(item, chosen[str(number)]) for number, item in enumerate(all_items.values(), 1))
        print(*map(json_line, filter(None, rows)), sep="\n")
