"""Fuzz one parser with atheris: `python scripts/fuzz.py TARGET [-max_total_time=SECONDS]`.

The only outcomes may be a result or an `InputError`. What is read must also be writable and scorable.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

with atheris.instrument_imports(include=["anaphor"], enable_loader_override=False):
    import samples

    from anaphor import scoring
    from anaphor.analysis.prose import read_prose
    from anaphor.analysis.words import split_words
    from anaphor.errors import InputError
    from anaphor.formats import files, inputs
    from anaphor.formats.source import Source
    from anaphor.formats.table import FORMATS, WRITABLE
    from anaphor.formats.text import SUFFIXES, Text
    from anaphor.lang import LANGUAGES, language_of

SCRATCH = Path(tempfile.mkdtemp())
MMAX = {
    "a.mmax": "<mmax_project><words>words.xml</words></mmax_project>",
    "common_paths.xml": '<p><basedata_path>./</basedata_path><level name="coref">$_coref.xml</level></p>',
    "words.xml": '<words><word id="w1">Ute</word><word id="w2">Roth</word><word id="w3">sich</word></words>',
    "a_coref.xml": '<markables><markable id="m1" span="w1..w2" coref_class="s"/>'
    '<markable id="m2" span="w3,w1" anaphor_antecedent="coref:m1"/></markables>',
}
TOKENS = ("null", "true", "[]", "{}", '""', "-1", "0.5", "1e999", "99999999999999999999", "_", "[1/2]", "&#0;", "..")
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "t\tAnn met Eva and she left\tshe\t16\tAnn\t0\tTRUE\tEva\t8\tFALSE\tu\n"
)
DOCUMENTS = {
    "markdown": "# A\n\n> - *b* [c](d) `e` &amp;\n\n| f |\n|-|\n",
    "html": "<p>a &amp; <b>b</b><code>c</code><br></p>",
    "xml": "<TEI><sp><speaker>A</speaker><l>b <![CDATA[c]]></l></sp></TEI>",
    "subtitles": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>b\n- C: d\n",
    "mail": "From: A <a@example.org>\nTo: B\nContent-Transfer-Encoding: quoted-printable\n\n=C3=A4\n> c\n",
    "csv": 'id;text\n1;"a""b"\n',
    "json": '[{"text": "a"}, "b"]',
}


def annotated(format: str, path: Path, text: str) -> None:
    """Read, write in every format, and score against itself."""
    documents = list(files.documents_in(Source(path, text), format))
    for name in WRITABLE:
        with suppress(InputError):
            "".join(FORMATS[name].write(documents))
    scoring.compare(documents, documents).scores()


def run(target: str, data: bytes) -> None:
    """One input. MMAX2's files are parted by NUL."""
    text = data.decode("utf-8", "replace")
    with suppress(InputError):
        if target == "text":
            for language in LANGUAGES.values():
                words = split_words(text, language.spelling)
                assert all(0 <= a < b <= len(text) for a, b in zip(words.starts, words.ends, strict=True))
            language_of(text)
        elif target in SUFFIXES:
            prose = read_prose(Text(text, target))
            assert list(prose.view.starts) == sorted(prose.view.starts) and len(prose.view.ends) == len(prose.text)
        elif target in ("csv", "json"):
            (SCRATCH / "rows").write_bytes(data)
            list(inputs.read_inputs([SCRATCH / "rows"], target))
        elif target == "rows":
            (SCRATCH / "rows").write_bytes(data)
            list(inputs.read_inputs([SCRATCH / "rows"], "jsonl"))
        elif target == "mmax2":
            for name, part in zip(MMAX, data.split(b"\0"), strict=False):
                (SCRATCH / name).write_bytes(part)
            annotated(target, SCRATCH / "a.mmax", text.partition("\0")[0])
        else:
            annotated(target, SCRATCH / "file", text)


def seed(target: str) -> str:
    """A sound input to start from."""
    written = {"conllu": samples.COREFUD + samples.IRREGULAR, "conll": samples.CONLL, "muc": samples.MUC, "gap": GAP}
    written |= {"mmax2": "\0".join(MMAX.values()), "rows": '{"id": 1, "text": "a"}\n{"text": [["a", "b"]]}\n'}
    written |= DOCUMENTS
    if target in written or target == "text":
        return written.get(target, "# Dr. O'Neil's ﬁle\n\n- zum 3. Mai, “e\u0301”: https://a.b/c co-\nop")
    return "".join(FORMATS[target].write(files.documents_in(Source(SCRATCH, samples.COREFUD), "conllu")))


if __name__ == "__main__":
    program, chosen, *options = sys.argv
    (SCRATCH / "seeds").mkdir()
    (SCRATCH / "seeds" / "sound").write_text(seed(chosen), encoding="utf-8")
    (SCRATCH / "tokens").write_text("".join(f"{json.dumps(token)}\n" for token in TOKENS), encoding="utf-8")
    options = [str(SCRATCH / "seeds"), f"-dict={SCRATCH / 'tokens'}", "-timeout=5", *options]
    atheris.Setup([program, *options], lambda data: run(chosen, data))
    atheris.Fuzz()
