"""The words that help to tell whether two documents name the same thing. All are in lower case, without full stops.

The lists cover all languages together, because a name keeps its words in a text of another language.
"""

from anaphor.lang.language import words

ARTICLES = words("the der die das")
AND = words("and und")
GENERATIONS = {"jr": "junior", "jun": "junior", "sr": "senior", "sen": "senior"}
"""Maps each suffix that tells a father from his son to the generation that it stands for."""

LEGAL_FORMS = words("inc incorporated ltd limited corp corporation co plc llc llp gmbh ag kg ohg mbh se ev sa nv bv")
COMPANY_WORDS = words("group company holding holdings gruppe konzern")
"""Words at the end of a company's name that are often left out."""

NAMING_NOUNS = words("""
    universität uni hochschule klinikum klinik amtsgericht landgericht oberlandesgericht flughafen bahnhof hauptbahnhof
    landkreis kreis bistum erzbistum sparkasse stadtwerke polizei feuerwehr museum theater hotel schloss burg
""")
"""Nouns that make a new name of the name that follows them: the "Universität Leipzig" is not "Leipzig"."""

PARTS_OF_A_TEXT = words("""
    figure fig table chapter section page appendix step part example extract exercise equation
    abbildung abb tabelle kapitel abschnitt seite anhang schritt teil
""")
"""Nouns that, with a number, point into the text itself, as "Figure 2" does."""

BIRTH_WORDS = words("born geboren geb *")

NO_OCCUPATIONS = words("""
    person one guy friend neighbour neighbor colleague member native resident citizen fan child parent partner cousin
    owner winner victim witness guest name man woman boy girl son daughter husband wife widow nephew niece dad mom mum
    grandfather grandmother grandson granddaughter dr
    mensch freund freundin nachbar nachbarin kollege kollegin mitglied einwohner bürger kind gast mann junge mädchen
    sohn tochter vater mutter schwester witwe
""")
"""Nouns that may describe anybody, and so do not tell two people apart."""
