"""The German words that are needed to build and read the lexicons: signs of gender, and names of semantic classes."""

from anaphor.lang.language import words

GENDER_SIGNS = {
    "feminine": words("eine einer zur"),
    "masculine": words("einen den"),
    "neuter": words("das ins"),
    "masculine or neuter": words("ein einem dem im vom zum beim"),
}
"""For each gender, the words that show it when they stand before an uninflected singular noun."""

ADJECTIVE = r"[a-zäöüß]+(?:e|en|er|es|em)"

CLASS_ROOTS = {
    "person": (
        "Mensch|Person",
        "Frau|weibliche Person",
        "Mann|männliche Person",
        "Arbeitnehmer|Beschäftigter",
        "Politiker|Volksvertreter",
    ),
    "group": (
        "Institution|Organisation",
        "Firma|Unternehmen",
        "Gruppe|Team",
        "Partei|politische Kraft",
        "Verband|Verein",
        "Amt|Behörde",
    ),
    "place": ("Gegend|Ort", "Land|Staat", "Bauwerk|Gebäude", "Stadt", "Gewässer"),
    "time": ("Zeitraum|Zeitspanne", "Moment|Zeitpunkt", "Tag|Wochentag", "Monat"),
    "animal": ("Tier",),
    "thing": (
        "Ding|Gegenstand",
        "Apparat|Gerät",
        "Fahrzeug",
        "Lebensmittel|Nahrungsmittel",
        "Stoff|Substanz",
        "Pflanze",
        "Kleidung",
    ),
    "event": ("Ereignis|Geschehen", "Handlung|Tat", "Prozess|Vorgang", "Veranstaltung"),
    "abstract": (
        "Eigenschaft|Merkmal",
        "Emotion|Gefühl",
        "Zustand|Verfassung",
        "Gedanke|Idee",
        "Information|Nachricht",
        "Wissenschaft",
    ),
}
"""The root synsets of each semantic class, each written as terms separated by "|".

A synset that contains all the terms of one root has that class, and passes it on to the synsets below it.
"""

HYPERNYM_MARK = " (Oberbegriff)"
"""The label that OpenThesaurus puts after a hypernym."""

GERMANET_CLASSES = {
    "person": "Mensch",
    "group": "Gruppe",
    "place": "Ort",
    "time": "Zeit",
    "animal": "Tier",
    "thing": "Artefakt Koerper Nahrung natGegenstand Pflanze Substanz",
    "event": "Geschehen natPhaenomen",
    "abstract": "Attribut Besitz Form Gefuehl Kognition Kommunikation Menge Motiv Relation",
}
"""Maps each semantic class to the names of the GermaNet noun classes that belong to it."""
