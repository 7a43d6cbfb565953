"""Small annotation files."""


def conllu(*lines):
    """CoNLL-U from lines with spaces between their columns."""
    return "\n".join(line if line.startswith("#") else "\t".join(line.split()) for line in lines) + "\n\n"


COREFUD = conllu(
    "# newdoc id = boat",
    "# global.Entity = eid-etype-head-other",
    "# sent_id = 1",
    "# text = Ann Orr sold her boat.",
    "1 Ann Ann PROPN _ _ 3 nsubj _ Entity=(e1-person-1",
    "2 Orr Orr PROPN _ _ 1 flat _ Entity=e1)",
    "3 sold sell VERB _ _ 0 root _ _",
    "4 her she PRON _ _ 5 nmod:poss _ Entity=(e2-object-2(e1-person-1)",
    "5 boat boat NOUN _ _ 3 obj _ Entity=e2)|SpaceAfter=No",
    "6 . . PUNCT _ _ 3 punct _ _",
    "",
    "# newpar",
    "# sent_id = 2",
    "# text = She's missing it.",
    "1-2 She's _ _ _ _ _ _ _ _",
    "1 She she PRON _ _ 3 nsubj _ Entity=(e1-person-1)",
    "2 's be AUX _ _ 3 aux _ _",
    "3 missing miss VERB _ _ 0 root _ _",
    "4 it it PRON _ _ 3 obj _ Bridge=e1<e2|Entity=(e2-object-1)|SpaceAfter=No",
    "5 . . PUNCT _ _ 3 punct _ _",
)
TEXT = "Ann Orr sold her boat.\n\nShe's missing it."
CHAINS = [["Ann Orr", "her", "She"], ["her boat", "it"]]

IRREGULAR = conllu(
    "# newdoc id = odd",
    "# global.Entity = eid-etype-head-other",
    "1 Boats _ NOUN _ _ 2 nsubj _ Entity=(e1[1/2]--1)",
    "2 came _ VERB _ _ 0 root _ _",
    "3 that _ PRON _ _ 4 nsubj _ Entity=(e1[2/2]--1",
    "4 leaked _ VERB _ _ 1 acl _ Entity=e1[2/2])",
    "4.1 _ _ _ _ _ _ _ 5:nsubj Entity=(e1--1)",
    "5 sank _ VERB _ _ 2 conj _ _",
)

CONLL = """#begin document (news/boat); part 002
news/boat 2 0 Ann NNP * - - - Bo * (1
news/boat 2 1 Orr NNP * - - - Bo * 1)
news/boat 2 2 sold VBD * - - - Bo * -
news/boat 2 3 her PRP$ * - - - Bo * (2|(1)
news/boat 2 4 boat NN * - - - Bo * 2)

news/boat 2 0 She PRP * - - - Bo * (1)
news/boat 2 1 misses VBZ * - - - Bo * -
news/boat 2 2 it PRP * - - - Bo * (2)

#end document
"""

MUC = """<DOC>
<DOCNO> boat </DOCNO>
<TXT><p>
<COREF ID="1" MIN="Orr|Ann">Ann Orr</COREF> sold <COREF ID="2" MIN="boat"><COREF ID="3" TYPE="IDENT"
REF="1">her</COREF> boat</COREF> to R&amp;D.
<p><COREF ID="4" REF="3">She</COREF> misses <COREF ID="5" REF="2" STATUS="OPT">it</COREF>.
</TXT>
</DOC>
"""


def texts(document):
    """A document's chains as strings, in text order."""
    chains = [sorted(chain, key=lambda span: span.start) for chain in document.response]
    chains.sort(key=lambda chain: (chain[0].start, -chain[0].end))
    return [[document.text[slice(*document.offsets(span.start, span.end))] for span in chain] for chain in chains]
