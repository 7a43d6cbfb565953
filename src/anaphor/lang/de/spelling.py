"""The rules for splitting German text into words."""

import re
from collections.abc import Sequence

from anaphor.lang.language import Spelling, words

_NEVER_FINAL = words("""
    dr prof hr fr frl st nr bzw ca vgl sog bspw ggf evtl inkl exkl zzgl gem geb gest dipl ing med phil abs bd hl
    mio mrd tel z.b d.h u.a v.a z.t i.d.r u.u z u d v i
""")
_MONTHS = words("januar jänner februar märz april mai juni juli august september oktober november dezember jahrhundert")
_BEFORE_ORDINALS = words("der die das dem den des sein seine seinem seinen seiner ihr ihre ihrem ihren ihrer jeden")


def _is_ordinal(forms: Sequence[str], place: int) -> bool:
    following = forms[place + 2] if place + 2 < len(forms) else ""
    after_article = place > 0 and forms[place - 1].lower() in _BEFORE_ORDINALS
    return following[:1].islower() or following.lower() in _MONTHS or (after_article and following[:1].isalpha())


SPELLING = Spelling(
    abbreviations=_NEVER_FINAL | words("usw etc str jh jhd chr co ff hrsg mind std okt nov dez feb aug sept"),
    capitalised_abbreviations=frozenset(),
    one_letter_words=frozenset(),
    never_final=frozenset(f"{word}." for word in _NEVER_FINAL),
    keeps_hyphen=lambda first_part: True,
    clitic=re.compile(r"(?<=t)'s$"),
    fused={
        **{
            form: (stem, "dem")
            for form, stem in {"am": "an", "im": "in", "vom": "von", "zum": "zu", "beim": "bei"}.items()
        },
        **{f"{stem}s": (stem, "das") for stem in words("an in auf um für durch über")},
        "zur": ("zu", "der"),
    },
    is_ordinal=_is_ordinal,
)
