import json
import shutil
from collections import Counter, defaultdict

import numpy as np
import pytest
from written_out import mentions_of, parse, person, value

from anaphor import corpora
from anaphor.analysis.words import split_words
from anaphor.features.history import Entities
from anaphor.lang import ENGLISH
from anaphor.lexicon.similarity import similarities
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model
from anaphor.papers.uryupina import compatibility, configurations, name_matching
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.closest_first import pairs_of, rows_of
from anaphor.papers.uryupina.system import SOON, URYUPINA
from anaphor.papers.uryupina.taxonomy import taxonomy

NAMED = {feature.name: feature for feature in URYUPINA.soft}


def test_no_group_is_smaller_than_hers(run):
    listed = json.loads(run("features", "--model", "uryupina", "--json").stdout)
    sizes = Counter(row["group"] for row in listed)
    assert sizes >= Counter(surface=122, syntax=64, semantics=29, salience=136)
    assert len({row["name"] for row in listed}) == len({row["description"] for row in listed}) == len(listed)
    assert len(SOON.soft) == 12
    assert set(SOON.soft) < set(URYUPINA.soft)


def test_on_gum_no_feature_is_constant_and_no_two_are_equal(unpack):
    analyser, rows = open_model("default").analyser(), []
    # Few nouns of GUM are written both with and without punctuation, which some features need in order to differ.
    texts = ["The U.S. sent an e-mail. The US read the email."]
    for text in texts + [document.text for document in corpora.read("gum", unpack("en-gum"), "dev")][::2]:
        tree = Tree(analyser(split_words(text, ENGLISH.spelling), ENGLISH), ENGLISH)
        m = Mentions(tree, base_phrases(tree))
        entities = Entities(m)
        for block in pairs_of(m, URYUPINA.reading("pair")):
            for row, i in enumerate(block.anaphors):
                chosen = np.arange(block.edges[row], block.edges[row + 1])
                rows.append(rows_of(m, URYUPINA, block, entities, row, chosen).astype(np.uint8))
                if m.previous_same_head[i] >= 0:
                    entities.join(i, m.previous_same_head[i])
    alike = defaultdict(list)
    for feature, column in zip(URYUPINA.link_features, np.vstack(rows).T.copy(), strict=True):
        assert column.min() < column.max() < len(feature.values), feature.name
        alike[hash(column.tobytes())].append(feature.name)
    assert [names for names in alike.values() if len(names) > 1] == []


def test_her_markables():
    tree, _ = parse(
        "The/DET/2/det mayor/NOUN/5/nsubj of/ADP/4/case Leeds/PROPN/2/nmod thanked/VERB/0/root her/PRON/7/nmod:poss"
        " staff/NOUN/5/obj and/CCONJ/11/cc the/DET/11/det York/PROPN/11/compound police/NOUN/7/conj"
    )
    found = base_phrases(tree)
    texts = [" ".join(tree.forms[start:end]) for start, end in zip(found.starts, found.ends, strict=True)]
    assert texts == [
        "the mayor",
        "leeds",
        "her staff and the york police",
        "her staff",
        "her",
        "the york police",
        "york",
    ]


@pytest.mark.parametrize(
    ("name", "anaphor", "candidate", "wanted"),
    [
        ("whole.exact", 1, 0, "no"),
        ("whole.exact.low_casing.no_determiner", 1, 0, "yes"),
        ("whole.word_edits.low_casing", 1, 0, "1"),
        ("last_noun.edits", 1, 0, "1"),
        ("first_word.exact.no_determiner", 1, 0, "yes"),
        ("rarest_word.in_candidate", 3, 0, "yes"),
        ("whole.capitals.no_punctuation.no_determiner", 2, 0, "yes"),
        ("whole.capitals.no_punctuation.no_determiner", 3, 0, "no"),
        ("last_noun.truncation.low_casing.no_punctuation", 3, 0, "yes"),
    ],
)
def test_name_matching(name, anaphor, candidate, wanted):
    m = mentions_of(
        "[The/DET/3/det Velmora/PROPN/3/compound Corporation/PROPN/0/root]",
        "[Velmora/PROPN/2/compound corporation/NOUN/0/root]",
        "[V.C./PROPN/0/root]",
        "[Velmora/PROPN/2/compound Corp./PROPN/0/root]",
    )
    assert value(NAMED[name], m, anaphor, candidate) == wanted


def test_aliases():
    m = mentions_of(*(person(name, 0, "root") for name in ("Ada Quill", "Mrs. Quill", "Ada Brook")))
    assert [value(name_matching.alias, m, anaphor, 0) for anaphor in (1, 2)] == ["yes", "no"]


def test_commands():
    m = mentions_of(
        "[[Ann/PROPN/3/nmod:poss 's/PART/1/case] aunt/NOUN/4/nsubj] said/VERB/0/root [she/PRON/6/nsubj]"
        " saw/VERB/4/ccomp [him/PRON/6/obj]"
    )
    aunt, ann, she, him = range(4)
    assert [value(configurations.candidate_c_commands, m, she, other) for other in (aunt, ann)] == ["yes", "no"]
    assert value(configurations.candidate_s_commands, m, she, ann) == "yes"
    assert value(configurations.anaphor_s_commands, m, she, aunt) == "no"
    assert [value(configurations.subject_and_object, m, him, other) for other in (she, aunt)] == ["yes", "no"]
    assert value(configurations.spans, m, ann, aunt) == "the candidate's"


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("[Ann/PROPN/0/root/person] ,/PUNCT/3/punct [pilot/NOUN/1/appos]", "yes"),
        ("[Ann/PROPN/0/root/person] ,/PUNCT/3/punct [34/NUM/1/appos]", "no"),
        ("[Austin/PROPN/0/root/place] ,/PUNCT/3/punct [Texas/PROPN/1/appos/place]", "no"),
        ("[Ann/PROPN/0/root] ,/PUNCT/3/punct [Bo/PROPN/1/appos] and/CCONJ/5/cc Cy/PROPN/3/conj", "no"),
    ],
)
def test_appositions_are_no_ages_addresses_or_lists(words, wanted):
    assert value(configurations.appositive, mentions_of(words), 1, 0) == wanted


def test_copulas():
    plain = mentions_of("[Ann/PROPN/3/nsubj] is/AUX/3/cop [captain/NOUN/0/root]")
    denied = mentions_of("[Ann/PROPN/4/nsubj] is/AUX/4/cop not/PART/4/advmod [captain/NOUN/0/root]")
    assert [value(configurations.copula, m, 1, 0) for m in (plain, denied)] == ["asserted", "denied or modal"]


def test_person_is_relaxed_in_a_quotation():
    quoted = mentions_of(
        '"/PUNCT/3/punct [I/PRON/3/nsubj] won/VERB/5/ccomp "/PUNCT/3/punct said/VERB/0/root [Ann/PROPN/5/nsubj]'
    )
    plain = mentions_of("[I/PRON/2/nsubj] saw/VERB/0/root [Ann/PROPN/2/obj]")
    assert [value(configurations.relaxed_person, m, 1, 0) for m in (quoted, plain)] == ["yes", "no"]


def test_soons_classes():
    m = mentions_of(
        *(f"[{noun}/NOUN/0/root]" for noun in ("chairman", "boy", "company", "dollar", "week", "idea", "boat"))
    )
    assert taxonomy(m).semantic_class.names() == ["person", "male", "organization", "money", "date", "", "object"]
    assert [value(compatibility.compatible_classes, m, k, 0) for k in (1, 2, 5)] == ["agree", "differ", "unknown"]


def test_salient_antecedents():
    m = mentions_of(
        "[Ann/PROPN/2/nsubj/person] fed/VERB/0/root [cats/NOUN/2/obj/Plur/animal]",
        "[Dogs/NOUN/2/nsubj/Plur/animal] bit/VERB/0/root [her/PRON/2/obj]",
        "[She/PRON/2/nsubj] left/VERB/0/root",
    )

    def proposed(name):
        return [k for k in range(4) if value(NAMED[name], m, 4, k) == "yes"]

    assert proposed("subject.closest.any") == proposed("preferred_centre.previous_sentence.any") == [2]
    assert proposed("subject.closest.agreeing") == [0]
    assert proposed("backward_centre.previous_sentence.any") == proposed("markable.closest.same_head") == [3]


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_the_similarities_are_nltks(unpack, tmp_path, monkeypatch):
    nltk = pytest.importorskip("nltk")
    from nltk.corpus.reader import WordNetCorpusReader

    folder = shutil.copytree(unpack("wordnet-en"), tmp_path / "corpora" / "wordnet")
    (folder / "lexnames").write_text("".join(f"{k:02}\tfile.{k}\t0\n" for k in range(45)))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda *_: None)
    theirs, counts = WordNetCorpusReader(str(folder), None), Counter()
    tagged = {row.split()[0]: int(row.split()[2]) for row in (folder / "cntlist.rev").read_text().splitlines()}
    for synset in theirs.all_synsets("n"):
        own = 1 + sum(tagged.get(key, 0) for key in {lemma.key() for lemma in synset.lemmas()})
        counts.update(dict.fromkeys({above.offset() for path in synset.hypernym_paths() for above in path}, own))
    content = {"n": {**counts, 0: max(counts.values())}}
    nouns = ["dog", "cat", "company", "firm", "woman", "president", "idea", "week", "river", "paris", "hammer"]
    senses = [ENGLISH.wordnet().senses(noun)[0] for noun in nouns]
    ours, synsets = similarities(ENGLISH.wordnet(), senses, senses), [theirs.synsets(noun, "n")[0] for noun in nouns]
    for name, measure in {
        "leacock_chodorow": lambda a, b: a.lch_similarity(b),
        "resnik": lambda a, b: a.res_similarity(b, content),
        "lin": lambda a, b: a.lin_similarity(b, content),
        "jiang_conrath": lambda a, b: a.jcn_similarity(b, content),
    }.items():
        wanted = np.array([[measure(a, b) for b in synsets] for a in synsets])
        np.testing.assert_allclose(getattr(ours, name).clip(max=1e9), wanted.clip(max=1e9), rtol=1e-4, err_msg=name)
