import json

import numpy as np
import pytest

from anaphor.lexicon import genders, wordnet
from anaphor.training import lexicons


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_shipped_wordnets_are_what_the_recipe_makes(unpack, language):
    if language == "en":
        compiled = lexicons.compile_wordnet(unpack("wordnet-en"))
    else:
        compiled = lexicons.compile_thesaurus(next(unpack("wordnet-de-openthesaurus").rglob("th_de_DE_v2.dat")))
    with np.load(wordnet.file(language)) as shipped:
        assert [name for name, array in compiled.items() if not np.array_equal(array, shipped[name])] == []


def test_the_shipped_first_names_are_what_the_recipe_makes(unpack):
    assert lexicons.compile_first_names(unpack("names-census")) == json.loads(genders.file("first-names").read_bytes())


def test_noun_genders_come_from_articles():
    text = "Eine alte Mühle steht im Tal. Zur Mühle führt ein Weg durch das Tal. Den Weg kennen nur den Kindern."
    assert lexicons.compile_noun_genders([text]) == {"feminine": ["mühle"], "neuter": ["tal"], "masculine": ["weg"]}
