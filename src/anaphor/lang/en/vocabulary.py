"""English word lists."""

import re

from anaphor.lang.language import words

COMMON_WORDS = words("""
    the a of and or but not is are were be been has have had do does did i you he she it we they him her his its their
    them my your our me us this that these those with from to on at for by as about which who what when where there
    if would can could said no yes thanks please all one up out into than then very
    get got go some more how why new first see know like just now well here only other after over two um uh
    in an am so also was war man will
""")

_MEN_TITLES = words("mr mister sir lord king prince duke earl count baron father brother uncle master monsieur herr")
_WOMEN_TITLES = words("""
    mrs ms miss madam madame mme mlle dame lady queen princess duchess countess baroness mother sister aunt
    mistress mademoiselle frau
""")
_OTHER_TITLES = words("""
    dr doctor prof professor president senator sen governor gov mayor minister secretary judge justice rev
    reverend captain capt colonel col general gen major maj lieutenant lt sergeant sgt admiral inspector
    detective officer coach chancellor bishop pope saint st mx cousin emperor empress tsar sultan sheikh imam
    rabbi pastor commander chief chairman director ambassador representative rep congressman premier regent
""")

TITLES = {
    **dict.fromkeys(_MEN_TITLES, "masculine"),
    **dict.fromkeys(_WOMEN_TITLES, "feminine"),
    **dict.fromkeys(_OTHER_TITLES, ""),
}

NAME_SUFFIXES = words("jr sr esq phd ph.d inc ltd corp co plc llc gmbh")

_MEN = words("""
    man boy gentleman lad father dad daddy papa son brother uncle nephew husband boyfriend grandfather grandpa
    grandson stepfather stepson godfather widower bridegroom fiancé king prince duke earl emperor monk sir mr
    schoolboy businessman
""")
_WOMEN = words("""
    woman girl lady lass mother mom mum mommy mummy mama mamma daughter sister aunt niece wife girlfriend
    grandmother grandma granny granddaughter stepmother stepdaughter godmother widow bride fiancée queen
    princess duchess countess baroness empress nun madam mrs actress waitress hostess heroine mistress maid
    landlady governess goddess schoolgirl businesswoman chairwoman spokeswoman policewoman congresswoman
""")

GENDERED_NOUNS = {**dict.fromkeys(_MEN, "masculine"), **dict.fromkeys(_WOMEN, "feminine")}

SPEECH_VERBS = words("""
    say says said saying tell tells told telling ask asks asked asking reply replies replied answer answers
    answered add adds added adding write writes wrote writing explain explains explained state states stated
    stating note notes noted noting cry cries cried shout shouts shouted whisper whispers whispered exclaim
    exclaims exclaimed continue continues continued remark remarks remarked declare declares declared think
    thinks thought murmured muttered returned observed repeated insisted admitted warned called recalled
    recalls commented announced argued argues claimed responded inquired demanded tweeted
""")

CONTRASTING_ADJECTIVES = words("other another different next previous second third new further similar additional")

UNIQUE_ADJECTIVES = words("first last only sole main entire whole former late current")

CLASS_NOUNS = {
    "person": "person",
    "organization": "organization",
    "place": "location",
    "event": "event",
    "time": "period",
}

CLASS_SENSES = (
    ("female", "female", 2),
    ("male", "male", 2),
    ("person", "person", 1),
    ("organization", "organization", 1),
    ("location", "location", 1),
    ("date", "time period", 1),
    ("date", "date", 1),
    ("time", "clock time", 1),
    ("time", "time unit", 1),
    ("money", "money", 1),
    ("money", "monetary unit", 1),
    ("percent", "percentage", 1),
    ("object", "object", 1),
)
HEDGES = words("not n't never no may might could would should")

HEARER_PREPOSITIONS = words("to at")
SPEAKER_ROLES = words("""
    user assistant human ai bot agent customer client caller operator interviewer interviewee host guest moderator
    speaker narrator patient doctor nurse teacher student witness q a
""")
GREETINGS = words("hi hello hey dear thanks sorry oh")
NAME_JOINTS = words("of for upon de von van")

DEFINING_CUES = words("hereinafter hereafter henceforth")
DEFINITION = re.compile(
    r"""\( (?:the )?" (?:[Tt]he )?((?:[A-Z]\S* ){1,3})" \)"""
    r"""|[Hh]\w+ (?:(?:also|called|referred|to|known|as|the|The|,|:|") )*((?:[A-Z]\S* ){1,3})["),.;]"""
)
