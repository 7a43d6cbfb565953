"""Chunks as text splitters give them."""

import pytest

from anaphor import Edit, InputError, Rewritten
from anaphor.rewriting.chunks import find_chunks

TEXT = "# Mill\n\nBen runs a mill.\n\n  He\tlives there.\n\n# Mill\n\nHe's\nhappy.\n\n# End\n\nHe left."
EDITS = tuple(
    Edit(TEXT.index(old), TEXT.index(old) + size, new, 0)
    for old, size, new in [("He\t", 2, "Ben"), ("He's", 4, "Ben is"), ("He left", 2, "Ben")]
)


@pytest.mark.parametrize(
    ("chunks", "wanted"),
    [
        (["Ben runs a mill.  \nHe lives there.", "He left."], ["Ben runs a mill.  \nBen lives there.", "Ben left."]),
        (["He lives there.  \nHe's happy."], ["Ben lives there.  \nBen is happy."]),
        (["mill. He", "He lives there."], ["mill. Ben", "Ben lives there."]),
        (["He's\nhappy.", (0, 6)], ["Ben is\nhappy.", "# Mill"]),
    ],
)
def test_a_chunk_keeps_the_splitters_spacing(chunks, wanted):
    assert Rewritten(TEXT, EDITS, tuple(find_chunks(TEXT, chunks))).chunks == wanted


def test_a_chunk_is_not_mistaken_for_a_later_copy_with_its_exact_spacing():
    assert [chunk[:2] for chunk in find_chunks("Intro. a\nb. More. a b.", ["a b.", "More."])] == [(7, 11), (12, 17)]


def test_a_chunk_with_other_words_is_refused():
    with pytest.raises(InputError, match="chunk 0 is not in the text"):
        list(find_chunks(TEXT, ["Ben owns a mill."]))


def test_through_the_resolver(resolver):
    result = resolver("Ben Orr runs a mill.\n\nHe lives\nin Leith.")
    assert result.rewrite(per=["Ben Orr runs a mill.", "He lives in Leith."]).chunks[1] == "Ben Orr lives in Leith."
