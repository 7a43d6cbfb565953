"""German word lists."""

import re

from anaphor.lang.language import words

COMMON_WORDS = words("""
    der die das den dem des ein eine einen einem einer und oder aber nicht ist sind waren wird werden wurde wurden
    hat haben hatte ich du er sie es wir ihr ihn ihm ihre ihren ihnen sein seine seinen sich mit von zu zum zur im vom
    auf aus bei nach für über unter auch noch nur schon dass daß wenn weil wie als wer wo kein keine mein meine mir
    mich dir dich uns sehr hier dort heute dann doch ja nein danke bitte kann muss soll gibt diese dieser um
    nie ganz mehr alles alle immer gut viel wieder jetzt etwas nichts wohl durch gegen ohne vor warum zwei
    in an am so also was war man will
""")

TITLES = {
    **dict.fromkeys(words("herr herrn hr graf baron könig kaiser prinz fürst herzog onkel bruder pater"), "masculine"),
    **dict.fromkeys(words("frau fräulein frl gräfin baronin königin kaiserin prinzessin fürstin tante"), "feminine"),
    **dict.fromkeys(words("dr doktor prof professor dipl ing st sankt"), ""),
}

NAME_SUFFIXES = words("gmbh ag kg ohg mbh co se e.v jr sen jun")

_MEN = words("""
    mann herr junge knabe bursche bub vater papa sohn bruder onkel neffe opa gatte witwer bräutigam könig kaiser
    prinz fürst graf herzog mönch kerl
""")
_WOMEN = words("""
    frau dame mädchen mädel fräulein weib mutter mama tochter schwester tante nichte oma witwe braut nonne magd
""")

GENDERED_NOUNS = {**dict.fromkeys(_MEN, "masculine"), **dict.fromkeys(_WOMEN, "feminine")}

_MEN_NAMES = words("""
    achim alexander andreas anton armin axel benedikt benno bernd bernhard björn bodo burkhard christoph clemens detlef
    dieter dietmar dietrich dirk eberhard eckhard egon emil erich ernst fabian felix florian franz friedrich fritz georg
    gerd gerhard gottfried gregor gustav günter günther hannes hans harald hartmut heiko heiner heinrich heinz helmut
    hendrik henning hermann holger horst ingo jakob jan jens joachim jochen johann johannes jonas josef jörg jürgen kai
    karl karsten klaus konrad kurt lars leon lothar ludwig lukas lutz manfred markus matthias max maximilian michael
    moritz niklas nils norbert olaf oskar otto philipp rainer ralf reiner reinhard rolf rudolf rüdiger sebastian
    siegfried stefan steffen sven thorsten tobias torsten udo ulrich uwe volker werner wilhelm willi wolfgang wolfram
""")
_WOMEN_NAMES = words("""
    anja anke annette antje astrid beate berta bettina birgit brigitte britta bärbel christa christiane cornelia dagmar
    dorothea elfriede elke franziska frauke frieda gabriele gerda gertrud gisela grete gudrun hanna hannelore hedwig
    heike helga hilde hildegard ilse ines inge ingeborg ingrid irmgard johanna jutta karin katharina katja katrin
    kerstin käthe lena leonie liesel lotte luise manuela margarete margit marlene martina mathilde meike monika petra
    regine renate sabine sigrid silke simone stefanie susanne svenja ulrike ursula uta ute waltraud wiebke
""")

FIRST_NAMES = {**dict.fromkeys(_MEN_NAMES, "masculine"), **dict.fromkeys(_WOMEN_NAMES, "feminine")}
"""The genders of first names that the US census lists lack, or list under a different gender."""

SPEECH_VERBS = words("""
    sagt sagte sagten sagen gesagt meint meinte erklärt erklärte betont betonte fragt fragte antwortet antwortete
    erwidert erwiderte entgegnet entgegnete ruft rief schreit schrie flüstert flüsterte murmelt murmelte spricht sprach
    schreibt schrieb erzählt erzählte berichtet berichtete denkt dachte fordert forderte warnt warnte findet versichert
    versicherte ergänzt ergänzte fügt fügte bemerkt bemerkte versetzte klagt klagte kritisiert kritisierte bat
""")

CONTRASTING_ADJECTIVES = words(
    "ander andere anderer nächster nächst vorig zweiter zweit dritter dritt neu weiter ähnlich"
)

UNIQUE_ADJECTIVES = words("erst erster letzt letzter einzig ganz gesamt ehemalig damalig heutig jetzig")

CLASS_NOUNS = {
    "person": "person",
    "organization": "organisation",
    "place": "ort",
    "event": "ereignis",
    "time": "zeitraum",
}

HEARER_PREPOSITIONS = words("zu")
SPEAKER_ROLES = words("""
    nutzer nutzerin benutzer user assistent assistentin bot kunde kundin anrufer berater beraterin interviewer
    moderator moderatorin sprecher sprecherin erzähler patient patientin arzt ärztin lehrer lehrerin schüler zeuge
""")
GREETINGS = words("hallo hi hey lieber liebe danke ach")
NAME_JOINTS = words("von für zu an")

DEFINING_CUES = words("nachfolgend nachstehend folgenden weiteren fortan")
DEFINITION = re.compile(
    r"""\( (?:der |die |das )?" ([A-ZÄÖÜ]\S* )" \)"""
    r"""|\w+ (?:(?:auch|kurz|nur|als|der|die|das|:|") )*([A-ZÄÖÜ]\S* )(?:["),.;–-]|genannt|bezeichnet)"""
)
