"""Where English words begin and end."""

import re

from anaphor.lang.language import Spelling, words

SPELLING = Spelling(
    abbreviations=words("""
        mr mrs ms dr prof jr sr st mt messrs mme mlle capt lt sgt cpl cmdr supt esq gov sen pres
        inc ltd corp co bros plc dept univ assn ave blvd rd hwy apt
        jan feb apr jun jul aug sep sept oct nov dec tues thu thurs fri
        etc vs v viz cf al approx ca c pp p vol vols ch eds eq ft lb lbs oz sq ph.d
        calif fla mich minn tenn wis ariz colo conn okla
    """),
    capitalised_abbreviations=words("gen col maj adm rev rep hon fr fig figs mar ed"),
    prefixes=words("""
        a anti bi co counter cross de e eco ex extra hyper inter intra macro mega micro mid mini mis multi neo
        non over pan para post pre pro pseudo quasi re semi sub super trans tri ultra un vice x
    """),
    clitic=re.compile(r"(?:n't|'(?:s|m|d|re|ve|ll))$", re.IGNORECASE),
    fused={
        **dict.fromkeys(words("cannot gonna wanna gotta outta lemme gimme shes youre youve youll"), 3),
        **dict.fromkeys(words("dont cant isnt"), 2),
        **dict.fromkeys(words("didnt wasnt hasnt arent"), 3),
        **dict.fromkeys(words("doesnt havent werent theyre theyve thats"), 4),
        **{"im": 1, "ive": 1, "hes": 2},
    },
    one_letter_words=words("i"),
)
