import numpy as np
import pytest
from samples import CONLL, COREFUD

import anaphor.formats
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.backend import NAMES, OnnxBackend
from anaphor.analysis.words import split_words
from anaphor.lang import ENGLISH
from anaphor.linking.default import DEFAULT
from anaphor.linking.linker import find_mentions, link
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model
from anaphor.training.cases import cases_of

torch = pytest.importorskip("torch", reason="needs the train extra")

from anaphor.training import loop, ranker_fit, tuning  # noqa: E402
from anaphor.training.examples import examples_of  # noqa: E402
from anaphor.training.export import export, restore  # noqa: E402

TEXT = (
    "Maren Oduya runs a bakery near the station. She opened it in 2009, and her brother keeps the books. "
    "He says that the shop pays its way. The customers like Maren, and they come back every morning. "
) * 3


@pytest.fixture(scope="module")
def shipped():
    return open_model("default")


@pytest.fixture(scope="module")
def trained(shipped, tmp_path_factory):
    """A network that has left the grid of int8 values."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "a.conllu").write_text(COREFUD)
    [document] = anaphor.formats.read(folder / "a.conllu")
    network, examples = restore(shipped, folder), list(examples_of(document, ENGLISH, {"gum": document.chains}))
    loop.train(network, loop.Stage("test", [(examples, 1)], (2e-5, 2e-5)), loop.Run(folder, device="cpu"))
    return network


def decisions(backend, shipped):
    tree = Tree(Analyser(backend, shipped.subwords)(split_words(TEXT, ENGLISH.spelling), ENGLISH), ENGLISH)
    m = find_mentions(backend, tree, DEFAULT, "ontonotes")
    [decided] = link(backend, m, shipped.rankers["ontonotes"]["en"], "ontonotes")
    return m, decided


def test_the_exported_model_equals_the_trained_one(trained, shipped, tmp_path):
    export(trained, shipped.rankers, tmp_path, quantise=False)
    exported, compared = OnnxBackend(tmp_path, 1), set()

    class Both:
        map = staticmethod(trained.map)

        def run(self, name, **inputs):
            outputs = trained.run(name, **inputs)
            for ours, theirs in zip(outputs, exported.run(name, **inputs), strict=True):
                np.testing.assert_allclose(theirs, ours, atol=2e-3, rtol=1e-3)
            compared.add(name)
            return outputs

    decisions(Both(), shipped)
    assert compared == set(NAMES)


def exported_weights(network):
    """Return all the weights but those that only a student needs, to imitate its teacher."""
    return {name: own for name, own in network.state_dict(keep_vars=True).items() if not name.startswith("imitation")}


def test_int8_stays_close_and_can_be_trained_further(trained, shipped, tmp_path):
    export(trained, shipped.rankers, tmp_path)
    (m, decided), (rounded, rounded_decided) = decisions(trained, shipped), decisions(OnnxBackend(tmp_path, 1), shipped)
    assert (m.analysis.parents == rounded.analysis.parents).mean() > 0.97
    assert np.corrcoef(m.analysis.vectors.ravel(), rounded.analysis.vectors.ravel())[0, 1] > 0.98

    def linked(m, decided):
        return set(m.heads[decided.antecedents >= 0].tolist())

    assert len(linked(m, decided) ^ linked(rounded, rounded_decided)) <= 2
    restored = restore(open_model(tmp_path), tmp_path).state_dict()
    for name, weights in exported_weights(trained).items():
        assert (restored[name] - weights).abs().max() <= weights.abs().max() / 100, name


def test_every_weight_learns_in_bfloat16(shipped, file, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_has_bfloat16", lambda device: True)
    [document] = anaphor.formats.read(file("a.conllu", COREFUD))
    network, examples = restore(shipped, tmp_path), list(examples_of(document, ENGLISH, {"gum": document.chains}))
    before = {name: weights.clone() for name, weights in exported_weights(network).items() if weights.requires_grad}
    loop.train(network, loop.Stage("test", [(examples, 1)], (1e-4, 1e-4)), loop.Run(tmp_path, device="cpu"))
    assert [
        name for name, weights in before.items() if weights.dim() > 1 and weights.equal(network.get_parameter(name))
    ] == []


class Interrupted(Exception):
    pass


def test_a_resumed_run_equals_an_unbroken_one(file, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_WORDS_A_STEP", 1)
    monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", 0)
    files, steps = [file("a.conllu", COREFUD), file("b.conll", CONLL)], []

    def stop_at_two(stage, done, *_):
        steps.append(done)
        if len(steps) == 2:
            raise Interrupted

    def tune(name, seed=0, **options):
        tuning.fine_tune(files, tmp_path / name, loop.Run(tmp_path / f"{name}.work", seed, "cpu", **options), epochs=2)
        return (tmp_path / name / "encoder.onnx").read_bytes()

    with pytest.raises(Interrupted):
        tune("broken", report=stop_at_two)
    assert tune("broken", report=stop_at_two) == tune("whole")
    assert steps == [1, 2, 3, 4]
    with pytest.raises(anaphor.InputError, match="checkpoints of another run"):
        tune("whole", seed=1)


def test_fine_tuning_teaches_a_users_convention(run, file, resolver, tmp_path):
    words = "The/(1 invoice/1) came/- late/- ./- The/(1 parcel/1) was/- heavy/- ./-"
    lines = [f"a 0 0 {word.replace('/', ' ')}" for word in words.split()]
    file("own.conll", "\n".join(["#begin document (a);", *lines[:5], "", *lines[5:], "#end document\n"]) * 40)
    text = "The invoice came late. The parcel was heavy."
    assert resolver(text).entities == ()
    done = run("train", "own.conll", "-o", "own", "--epochs", "16", "--device", "cpu")
    assert done.returncode == 0, done.stderr
    assert "CoNLL F1 on 4 held-out documents: 0.0 before, 100.0 after" in done.stderr
    assert [m.text for m in anaphor.load(tmp_path / "own")(text).entities[0].mentions] == ["The invoice", "The parcel"]
    assert "exists already" in run("train", "own.conll", "-o", "own").stderr


def test_the_ranker_learns_what_the_network_misses(shipped, file):
    [document] = anaphor.formats.read(file("a.conllu", COREFUD))
    unlinked = tuple((span,) for chain in document.chains for span in chain)
    examples = list(examples_of(document, ENGLISH, {"gum": unlinked})) * 30
    cases = list(cases_of(shipped.analyser(1), DEFAULT, examples))
    fitted = next(ranker_fit.fit_rankers({("gum", "en"): shipped.rankers["gum"]["en"]}, cases, [0.03]))["gum", "en"]

    def chance_of_links(ranker):
        return 1 - next(ranker_fit.decode(cases[0].m, cases[0].blocks, ranker)).probabilities[:, 0].mean()

    assert chance_of_links(fitted) < chance_of_links(shipped.rankers["gum"]["en"]) / 2


@pytest.mark.parametrize("arguments", ["--corpora c --model large", "--corpora c --rate 1", "a.conll --recipe large"])
def test_an_option_that_does_not_apply_is_refused(run, arguments):
    done = run("train", "-o", "out", *arguments.split())
    assert (done.returncode, done.stderr.startswith(f"anaphor: {arguments.split()[-2]} applies only")) == (1, True)


def test_a_folder_of_format_1_can_be_trained_further(released, shipped, tmp_path):
    old, new = (
        restore(own, tmp_path).state_dict() for own in (open_model(released / "systems/models/default"), shipped)
    )
    assert {name: weights.shape for name, weights in old.items()} == {name: own.shape for name, own in new.items()}
