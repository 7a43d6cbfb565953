"""German conventions for the names of people. Names are compared without a final s."""

from anaphor.lang.language import Naming, nicknames, words

NAMING = Naming(
    particles=words("von van de zu"),
    title_forms={"herrn": "herr", "hr": "herr", "frl": "fräulein", "dr": "doktor", "prof": "professor"},
    first_name_titles=words("fräulein onkel tante bruder pater könig königin kaiser kaiserin prinz prinzessin"),
    formal_titles=frozenset(),
    exclusive_titles=words("frau fräulein"),
    nicknames=nicknames("""
        alexander:alex,sascha anna:anni,annchen,ännchen anton:toni barbara:bärbel charlotte:lotte,lottchen
        elisabeth:liesel,liese,lisbeth franziska:franzi friedrich:fritz gabriele:gabi gertrud:trude
        heinrich:heinz,heiner helene:lene johanne:han josef:sepp joseph:sepp katharina:käthe,kathi
        magdalena:lena,lene margarete:grete,gretchen,gretel maximilian:max
        rudolf:rudi sebastian:basti theodor:theo ulrich:uli wilhelm:willi
    """),
)
ENDINGS = {
    "feminine": ("a", "ine", "ike", "ette", "hild", "hilde", "traud", "trud", "gard", "lotte", "lore", "linde"),
    "masculine": ("bert", "hard", "hart", "mar", "gar", "win", "fried", "olf", "helm", "bald", "hold", "rich"),
}
"""Endings that show the gender of a first name which is in none of the name lists."""
