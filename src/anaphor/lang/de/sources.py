"""What the German lexicons are read by: signs of a noun's gender, and names of semantic classes."""

from anaphor.lang.language import words

GENDER_SIGNS = {
    "feminine": words("eine einer zur"),
    "masculine": words("einen den"),
    "neuter": words("das ins"),
    "masculine or neuter": words("ein einem dem im vom zum beim"),
}
"""Words before an uninflected singular."""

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
"""A synset that holds all the terms of one of these gives its class to what lies below it."""

HYPERNYM_MARK = " (Oberbegriff)"
"""What OpenThesaurus puts after a hypernym."""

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
"""GermaNet's own names for its classes of nouns."""
