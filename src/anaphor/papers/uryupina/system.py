"""The systems of Soon et al. (2001) and of Uryupina (2006), each defined by the features of its pair classifier."""

from anaphor.features import salience, surface
from anaphor.features.feature import Feature
from anaphor.linking.ranker import System
from anaphor.papers.uryupina import compatibility, configurations, markable_types, name_matching
from anaphor.papers.uryupina.ante_ante import ANTE_ANTE
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import PairClassifier
from anaphor.papers.uryupina.discourse import DISCOURSE

TABLE_1 = {
    "DIST": salience.sentence_distance,
    "I_PRONOUN": markable_types.pronoun.candidate,
    "J_PRONOUN": markable_types.pronoun.anaphor,
    "STR_MATCH": name_matching.str_match,
    "DEF_NP": markable_types.definite.anaphor,
    "DEM_NP": markable_types.demonstrative.anaphor,
    "NUMBER": configurations.same_grammatical_number,
    "SEMCLASS": compatibility.compatible_classes,
    "GENDER": compatibility.same_gender,
    "PROPER_NAME": markable_types.both_names,
    "ALIAS": name_matching.alias,
    "APPOSITIVE": configurations.appositive,
}


def _system(name: str, *features: Feature) -> System:
    return System(
        name,
        hard=(),
        soft=features,
        find_mentions=base_phrases,
        read_linker=PairClassifier.from_dict,
        languages=("en",),
    )


SOON = _system("soon", *TABLE_1.values())
URYUPINA = _system(
    "uryupina",
    *name_matching.MATCHES.values(),
    *(name_matching.alias, name_matching.head_match_by_type, surface.head_match, surface.name_match),
    *markable_types.TYPES_AND_ROLES,
    *configurations.CONFIGURATIONS,
    *compatibility.COMPATIBILITY,
    *DISCOURSE,
    *ANTE_ANTE,
)
