"""What the adapters share."""

from hypothesis import given
from hypothesis import strategies as st

from anaphor.integrations.chunks import ChunkRewriter, Piece, Split

REWRITER = ChunkRewriter("default", "auto", None, False, False, None)


@given(st.lists(st.tuples(st.text("ab ", max_size=6), st.none() | st.integers(0, 12)), max_size=6))
def test_a_rejoined_text_holds_each_chunk_whatever_its_offset(chunks):
    text, offsets = Split.rejoined(chunks)
    assert [text[start:end] for start, end in offsets] == [chunk for chunk, _ in chunks]


def test_an_overlap_is_read_once():
    assert Split.rejoined([("One. Two.", 0), ("Two. Three.", 5), ("Four.", 17)]).text == "One. Two. Three.\nFour."


def test_pieces_are_read_with_their_own_document_only():
    pieces = [
        Piece("Ben Orr runs a mill.", "a", 0),
        Piece("Tom Lind has a boat.", "b", 0),
        Piece("He lives in Leeds.", "a", 21),
        Piece("He lives in York.", None, None),
    ]
    assert [chunk[:2] for chunk in REWRITER.pieces(pieces)[2:]] == [
        ("Ben Orr lives in Leeds.", ["Ben Orr", "Leeds"]),
        ("He lives in York.", ["York"]),
    ]


def test_a_text_in_another_language_is_kept_with_the_reason():
    text = "Le chat dort sur le canapé depuis ce matin, et il ne veut pas manger."
    for chunk in REWRITER.pieces([Piece(text, "a", 0), Piece(text, None, None)]):
        assert chunk.text == text
        assert "neither English nor German" in chunk.metadata(text, {})["coref_error"]
