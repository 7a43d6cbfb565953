"""Which language a text is in, from its commonest words and letters. No dictionary is loaded."""

import re
from collections.abc import Sequence

from anaphor.lang.language import Language, words

_SAMPLE = 1500
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile("[a-zà-ɏ]")
_LETTER_WEIGHT = 0.3
_WEIGHED = 150
_LONGER = 12

_OTHERS = [
    words("le la les des du de un une et est dans que qui pour pas sur au aux avec il elle ils ce cette ne se sa ses"),
    words("el la los las de del un una y que en por para con se su sus al lo como pero más fue está ella le"),
    words("il lo la gli le di del della un una e è che per con non si nel nella sono ha alla suo sua più anche"),
    words("o os do da dos das de um uma e é que em no na para com não se por ao mais foi seu sua ele ela"),
    words("de het een en van dat op te zijn met voor niet aan ook maar hij zij ze haar naar bij heeft werd om"),
    words("och og att at det som en ett et på är er av af för til till med inte ikke han hon hun har jag jeg de"),
    words("i w na z się nie że do to jest jak ale po od przez dla je se v že ve by za o jako jeho byl su da u"),
    words("ve bir bu için ile da de çok ama gibi daha olarak az egy és hogy nem meg ja on ei että oli hän se kun"),
    words("și în de la cu un o pe că nu este din yang dan di dengan untuk tidak ini itu dari et ut cum est non ad"),
]
"""The commonest words of languages that anaphor does not resolve, of some several to a row."""


def detect(text: str, languages: Sequence[Language]) -> Language | None:
    """The likeliest language, the first in a tie. None for a longer text that is clearly in none of them."""
    middle = len(text) // 2
    sample = (
        text if len(text) <= 3 * _SAMPLE else f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]} {text[-_SAMPLE:]}"
    )
    cased = _WORD.findall(sample)
    found = [word.lower() for word in cased]
    if _is_foreign(found, max(sum(word in language.common_words for word in found) for language in languages)):
        return None

    def evidence(language: Language) -> float:
        """A word with a capital counts half, as it may be part of a foreign name."""
        return sum(
            ((word in language.common_words) + _LETTER_WEIGHT * bool(language.common_letters.search(word)))
            * (1 if written.islower() else 0.5)
            for word, written in list(zip(found, cased, strict=True))[:: len(found) // _WEIGHED + 1]
        )

    return max(languages, key=evidence)


def _is_foreign(found: list[str], own_hits: int) -> bool:
    letters = "".join(found)
    if len(letters) >= 3 * _LONGER and 3 * len(_LATIN.findall(letters)) < len(letters):
        return 10 * own_hits < len(found)
    distinct = set(found)
    other_hits = max(sum(word in common for word in found) * (len(distinct & common) > 2) for common in _OTHERS)
    return len(found) >= _LONGER and other_hits > max(1.5 * own_hits, len(found) / 10)
