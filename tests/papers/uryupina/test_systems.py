import json
from dataclasses import replace

import numpy as np
import pytest
from written_out import mentions_of

import anaphor
from anaphor import formats
from anaphor.features import history, salience, surface
from anaphor.models.folder import open_model
from anaphor.papers.uryupina.classifiers import Condition, Rule, Rules
from anaphor.papers.uryupina.closest_first import PairClassifier, link_closest, pairs_of
from anaphor.papers.uryupina.system import SOON

pytest.importorskip("sklearn", reason="needs the papers extra")

from anaphor.papers.uryupina.experiment import PAPER, differs, error_reduction
from anaphor.papers.uryupina.fitting import sampled
from anaphor.papers.uryupina.pair_trials import Trials

NOUNS = mentions_of(*(f"[{noun}/NOUN/0/root]" for noun in ("boat", "boat", "oar", "sail", "boat", "oar")))


def test_soons_sampling():
    [block] = pairs_of(NOUNS, [])
    chosen = [block.candidates[own].tolist() for own in sampled(block, np.array([0, 0, 1, 2, 0, 3]))]
    assert chosen == [[], [0], [], [], [3, 2, 1], []]


def test_a_first_mention_gives_the_negative_pairs_that_are_marked():
    [block] = pairs_of(NOUNS, [])
    chosen = [
        block.candidates[own].tolist() for own in sampled(block, np.array([0, 0, 1, 2, 0, 3]), block.candidates == 2)
    ]
    assert chosen == [[], [0], [], [2], [3, 2, 1], [2]]


def test_noun_modifiers_take_part_only_if_the_scheme_marks_them():
    m = mentions_of("[[oak/NOUN/2/compound] floors/NOUN/0/root]", "[oak/NOUN/0/root]")
    assert [next(pairs_of(m, [], marked)).candidates.tolist() for marked in (True, False)] == [[0, 1, 0], [0]]


def antecedents(features, *rules):
    linker = PairClassifier(replace(SOON, soft=features), Rules(rules, -1.0))
    [links] = link_closest(NOUNS, pairs_of(NOUNS, linker.system.reading("pair")), linker)
    return links.antecedents.tolist()


def test_the_closest_accepted_candidate_wins_over_the_best():
    same, far = Condition(0, (1,)), Condition(1, (3, 4))
    features = surface.head_match, salience.mention_distance
    assert antecedents(features, Rule((same,), 2.0), Rule((same, far), 9.0)) == [-1, 0, -1, -1, 1, 2]


def test_a_chains_size_is_read_as_it_grows():
    alone = Rule((Condition(0, (1,)), Condition(1, (0,))), 2.0)
    assert antecedents((surface.head_match, history.entity_size), alone) == [-1, 0, -1, -1, -1, 2]


@pytest.mark.parametrize("scheme", ["ontonotes", "gum", "litbank"])
@pytest.mark.parametrize("model", ["soon", "uryupina"])
def test_the_shipped_models(model, scheme):
    result = anaphor.load(model, scheme=scheme)("Mr. Tolliver opened a shop in March. Later Mr. Tolliver moved away.")
    assert [[mention.text for mention in entity.mentions] for entity in result.entities] == [["Mr. Tolliver"] * 2]


def test_they_are_for_english():
    with pytest.raises(anaphor.LanguageError, match="for en only"):
        anaphor.load("soon")("Ute Brandl sucht ihren Hund.")


def test_error_reduction_and_marks_follow_the_paper():
    for name in ("Ripper", "C4.5", "SVM", "Maxent"):
        soon, ours, _, published = PAPER[name]
        assert error_reduction(soon[2], ours[2]) == pytest.approx(published, abs=0.1)
    assert differs((510, 1000), (640, 1000))
    assert not differs((688, 1000), (670, 1000))


def muc_file(*names):
    return "".join(
        f'<DOC>\n<DOCNO> {name} </DOCNO>\n<TEXT>\n<COREF ID="1" MIN="{name}">{name}, a baker,</COREF> opened'
        f' <COREF ID="2" MIN="shop">a shop in town</COREF>. The mayor came to <COREF ID="3" REF="2">the shop</COREF>'
        f' with a cake. <COREF ID="4" REF="1">{name}</COREF> thanked the guests.\n</TEXT>\n</DOC>\n'
        for name in names
    )


def test_the_experiment_runs_on_muc_files_and_resumes(run, file, tmp_path):
    file("dryrun.sgml", muc_file("Ann", "Ben", "Cora", "Dan", "Eva", "Finn", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"))
    file("formal.sgml", muc_file("Max", "Nora"))
    done = run("experiment", "uryupina", "dryrun.sgml", "formal.sgml")
    assert done.returncode == 0, done.stderr
    assert "SVM                  100.0 (50.9)" in done.stdout
    assert "1 of " in done.stderr
    assert (tmp_path / "uryupina.work" / "curves.png").read_bytes().startswith(b"\x89PNG")
    learnt = tmp_path / "uryupina.work" / "C4.5, all features, 12 documents.txt"
    assert "link" in learnt.read_text()
    learnt.unlink()
    report = json.loads(run("experiment", "uryupina", "dryrun.sgml", "formal.sgml", "--json").stdout)
    assert not learnt.exists()
    assert {row["documents"] for row in report["curves"]} == {10, 12}
    assert "another run" in run("experiment", "uryupina", "formal.sgml", "dryrun.sgml").stderr


def test_a_document_without_markables_makes_no_other_count_twice(file, tmp_path):
    ann, ben, cora = formats.read(file("a.sgml", muc_file("Ann", "Ben", "Cora")))
    [bare] = formats.read(file("b.sgml", "<DOC><TEXT>Run away quickly!</TEXT></DOC>"))
    trials = Trials([ann, bare, ben, cora], [ann], open_model("default").analyser(), tmp_path / "work")
    assert [trials.instances(count).labels.sum() for count in (1, 2, 3, 3, 4, 3)] == [2, 2, 4, 4, 6, 4]
