"""The rules for splitting English text into words."""

import re

from anaphor.lang.language import Spelling, words

_PREFIXES = words("""
    a anti bi co counter cross de e eco ex extra hyper inter intra macro mega micro mid mini mis multi neo
    non over pan para post pre pro pseudo quasi re semi sub super trans tri ultra un vice x
""")
_FUSED = words("""
    can+not gon+na wan+na got+ta out+ta lem+me gim+me i+m i+ve he+s she+s that+s you+re you+ve you+ll they+re they+ve
    do+nt ca+nt is+nt did+nt was+nt has+nt are+nt does+nt have+nt were+nt
""")

SPELLING = Spelling(
    abbreviations=words("""
        mr mrs ms dr prof jr sr st mt messrs mme mlle capt lt sgt cpl cmdr supt esq gov sen pres
        inc ltd corp co bros plc dept univ assn ave blvd rd hwy apt
        jan feb apr jun jul aug sep sept oct nov dec tues thu thurs fri
        etc vs v viz cf al approx ca c pp p vol vols ch eds eq ft lb lbs oz sq ph.d
        calif fla mich minn tenn wis ariz colo conn okla
    """),
    capitalised_abbreviations=words("gen col maj adm rev rep hon fr fig figs mar ed"),
    keeps_hyphen=_PREFIXES.__contains__,
    clitic=re.compile(r"(?:n't|'(?:s|m|d|re|ve|ll))$", re.IGNORECASE),
    fused={pair.replace("+", ""): (pair.partition("+")[0], pair.partition("+")[2]) for pair in _FUSED},
    never_final=words("mr. mrs. ms. messrs. mme. mlle. prof. capt. sgt. lt. vs. e.g. i.e. cf."),
    openers=words("he she it they we his her their the this there but"),
    one_letter_words=words("i"),
)
