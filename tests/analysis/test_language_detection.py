import subprocess
import sys
from itertools import pairwise

import pytest

from anaphor import LanguageError, corpora
from anaphor.lang import language_of

FOREIGN = [
    "Jan heeft zijn fiets verloren. Hij is er niet blij mee.",
    "Juan dijo que he comido.",
    "他说他明天会来。",
    "Marek kupił wczoraj nowy rower, ale on już się zepsuł i teraz stoi w piwnicy obok starych nart.",
    "Le capitaine est arrivé hier soir dans le port avec sa fille, et il ne repartira pas avant la fin du mois.",
    "La doctora llegó ayer al pueblo con su hermano, pero el hospital no abrirá sus puertas hasta el lunes.",
    "De schipper kwam gisteren met zijn dochter naar de haven, maar hij heeft het schip nog niet verkocht.",
    "Il pescatore è tornato a casa con la sua barca, ma non ha venduto il pesce che aveva preso nella notte.",
    "Капитан приехал вчера вечером в порт вместе со своей дочерью и останется до конца месяца.",
    "船长昨天晚上和他的女儿一起到达了港口，他们打算在那里一直住到这个月的月底，然后再坐火车回到北方的老家去。",
]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("She left.", "en"),
        ("Er ging.", "de"),
        ("I’m glad it’s over.", "en"),
        ("Hunde bellen nachts.", "de"),
        ("Dogs bark loudly.", "en"),
        ("Die Hard was his favourite film.", "en"),
        ("Das Team von The Who war in Berlin.", "de"),
        ("Jürgen Müller visited Köln and he liked it.", "en"),
        ("nails rope tar canvas planks oars anchors chains lamps charts barrels nets hooks sails masts", "en"),
        ("They flew from Rio de Janeiro to La Paz, then to Los Angeles, El Paso and Las Vegas in one week.", "en"),
        ("", "en"),
    ],
)
def test_detection(text, code):
    assert language_of(text).code == code


@pytest.mark.parametrize("text", FOREIGN)
def test_other_languages_are_refused_unless_one_is_named(text):
    with pytest.raises(LanguageError, match="neither English nor German"):
        language_of(text)
    assert language_of(text, "de").code == "de"


def test_detection_loads_no_dictionary():
    code = "import sys, anaphor.lang as l; l.language_of('Er ging heim.'); print('simplemma' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_detection_imports_no_downloader():
    code = "import sys, anaphor.lang as l; l.language_of('Er ging.'); print({'requests'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_hardly_a_sentence_of_the_dev_splits_is_refused(unpack):
    refused = []
    for document in (*corpora.read("gum", unpack("en-gum"), "dev"), *corpora.read("pcc", unpack("de-pcc"), "dev")):
        for start, end in pairwise([*document.tokens.sentence_starts, len(document.tokens)]):
            try:
                refused.append(not language_of(document.text[slice(*document.offsets(start, end))]))
            except LanguageError:
                refused.append(True)
    assert sum(refused) <= 0.002 * len(refused)
