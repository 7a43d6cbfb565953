"""The default system: hard constraints, then a log-linear ranker."""

from anaphor.features import characters, gender, groups, history, salience, semantics, speakers, surface, syntax
from anaphor.features.hard import CONSTRAINTS
from anaphor.features.stated_links import STATED_LINKS
from anaphor.linking.ranker import System
from anaphor.linking.shortlist import FeatureSet

FEATURE_SET = FeatureSet(
    mentions=(
        surface.length,
        surface.head_seen_before,
        syntax.form,
        syntax.definiteness,
        syntax.role,
        syntax.modification,
        semantics.entity_type,
        salience.position,
    ),
    shortlist=(
        surface.head_match,
        surface.nearest_head_match,
        surface.string_match,
        surface.head_inclusion,
        salience.mention_distance,
        salience.sentence_distance,
    ),
    links=(
        surface.head_match,
        surface.nearest_head_match,
        surface.string_match,
        surface.head_inclusion,
        surface.words_repeated,
        surface.words_kept,
        surface.name_match,
        syntax.number_agreement,
        syntax.person_agreement,
        syntax.tree_relation,
        syntax.reflexive_binding,
        syntax.modifiers,
        syntax.candidate_kind,
        syntax.parallelism,
        gender.gender_agreement,
        semantics.animacy_agreement,
        semantics.type_agreement,
        semantics.class_agreement,
        semantics.wordnet_relation,
        semantics.speaker,
        salience.mention_distance,
        salience.sentence_distance,
        salience.paragraph_distance,
        salience.quotation,
        salience.candidate_role,
        salience.candidate_position,
    ),
)

RULES = (
    speakers.participant,
    syntax.cataphor,
)
"""Linguistic rules that are not right often enough to be hard constraints. The ranker learns a weight for each."""

DEFAULT = System(
    "default",
    feature_set=FEATURE_SET,
    sums_entities=True,
    has_second_pass=True,
    hard=(*CONSTRAINTS, surface.conflicting_names, groups.split_antecedent, characters.other_character),
    must_links=(*STATED_LINKS, speakers.same_speaker, speakers.i_is_speaker, characters.same_character),
    candidate_rules=(
        speakers.speaker_or_hearer,
        syntax.following_subject,
    ),
    rules=RULES,
    soft=(
        salience.candidate_is_mention,
        salience.is_mention,
        salience.new_entity,
        salience.he_or_she,
        history.entity_size,
        history.entity_distance,
        history.entity_gender,
        history.entity_pronoun,
        history.entity_name,
        history.entity_head_match,
        *RULES,
    ),
)
