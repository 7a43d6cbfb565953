"""Versley's final system, and the simpler systems that lead up to it, which are the rows of his Table 1."""

from dataclasses import replace

from anaphor.features import salience
from anaphor.features.feature import Feature
from anaphor.features.hard import nesting
from anaphor.linking.ranker import System
from anaphor.papers.versley import bridging, same_head
from anaphor.papers.versley.noun_phrases import noun_phrases

_ALL = (same_head.nominal_only, replace(nesting, scope="pair"))
_SAME_HEAD = (*_ALL, same_head.same_head)
_UNIQUE_NAMES = (*_ALL, same_head.unique_names, same_head.same_number, same_head.description_modifiers)

_DISTANCE = (salience.new_entity, bridging.sentences_between)
_SURFACE = (*_DISTANCE, bridging.same_sentence, bridging.shared_letters, bridging.new_form)
_CLASSES = (*_SURFACE, bridging.class_pair, bridging.new_class)
_WORDNET_ONLY = (*_SURFACE, bridging.wordnet_distance)
_SPLIT = (*_CLASSES, bridging.wordnet_distance, bridging.new_role, bridging.hypernym_distance, bridging.name_distance)

_OTHER_HEAD = (*_ALL, same_head.other_head)
_NO_NAMES = (*_OTHER_HEAD, same_head.filter_names)
_NOT_UNIQUE = (*_NO_NAMES, same_head.unique_description)
_NEAR = (*_NOT_UNIQUE, same_head.bridging_window)
_FILTERS = (*_NEAR, same_head.same_number)


def _optional(*hard: Feature) -> System:
    return System("versley", hard=hard, soft=_DISTANCE, find_mentions=noun_phrases)


def _forced(*hard: Feature) -> System:
    return System("versley", hard=hard, soft=(), forcing=hard, find_mentions=noun_phrases)


def _bridging(hard: tuple[Feature, ...], soft: tuple[Feature, ...]) -> System:
    return System("versley", hard=hard, soft=soft, forcing=_UNIQUE_NAMES, find_mentions=noun_phrases)


VERSLEY = _bridging(_FILTERS, (*_SPLIT, bridging.predicate_argument))
WITH_ENCODER = replace(VERSLEY, soft=(*VERSLEY.soft, bridging.head_similarity))

TABLE = {
    "always allow non-resolution": {
        "head identity": _optional(*_ALL, same_head.head_identity),
        "same head": _optional(*_SAME_HEAD),
        "uniq_name": _optional(*_UNIQUE_NAMES),
    },
    "force resolution": {
        "all": _forced(*_ALL),
        "4gram": _forced(*_ALL, same_head.four_gram),
        "head identity": _forced(*_ALL, same_head.head_identity),
        "same_head": _forced(*_SAME_HEAD),
        "+agr_num": _forced(*_SAME_HEAD, same_head.same_number),
        "+comp_mod": _forced(*_SAME_HEAD, same_head.same_number, same_head.compatible_modifiers),
        "uniq_name": _forced(*_UNIQUE_NAMES),
        "+hard_seg(8)": _forced(*_UNIQUE_NAMES, same_head.hard_window),
        "+loose_seg(8)": _forced(*_UNIQUE_NAMES, same_head.loose_window),
    },
    "include coreferent bridging": {
        "no filter": _bridging(_OTHER_HEAD, _CLASSES),
        "no filter +gwn only": _bridging(_OTHER_HEAD, _WORDNET_ONLY),
        "filter_ne": _bridging(_NO_NAMES, _CLASSES),
        "filter_ne +gwn only": _bridging(_NO_NAMES, _WORDNET_ONLY),
        "unique_mod": _bridging(_NOT_UNIQUE, _CLASSES),
        "+segment": _bridging(_NEAR, _CLASSES),
        "+num": _bridging(_FILTERS, _CLASSES),
        "+gwn": _bridging(_FILTERS, (*_CLASSES, bridging.wordnet_distance)),
        "+syn_role": _bridging(_FILTERS, (*_CLASSES, bridging.wordnet_distance, bridging.new_role)),
        "NE_semdist": _bridging(_FILTERS, _SPLIT),
        "+pred_arg": VERSLEY,
    },
}
