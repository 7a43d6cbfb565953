"""Reads WebVTT and SubRip subtitles as the turns of their speakers. A sentence may run over several cues."""

import re

from anaphor.analysis.prose import markup
from anaphor.analysis.prose.builder import Builder, Mapped
from anaphor.analysis.prose.transcripts import NAME

_TIME = r"(?:\d+:)?\d\d?:\d\d[.,]\d{1,3}"
OPENING = re.compile(rf"\ufeff?\s*(?:WEBVTT\b|(?:\d+\s+)?{_TIME} *--> *{_TIME})")

_CUE = re.compile(rf"(?m)^[ \t]*{_TIME} *--> *{_TIME}.*\n((?:(?!\d*\s*{_TIME} *-->)[ \t]*\S.*\n?)*)")
_TAG = r"</?[\w.:]+(?: [^<>\n]*)?>|\{\\[^{}\n]*\}"
_MARKUP = re.compile(
    rf"""(?m)<v(?:\.[\w.-]+)?[ \t]+(?P<voice>[^<>\n]*[^<>\s])[ \t]*>"""
    rf"""|^(?:(?!<v[ .])(?:{_TAG})|[ \t])*(?P<dash>(?:[-–—]|>>|&gt;&gt;)[ \t]*)?"""
    rf"""(?:(?P<name>{NAME}):(?=\s)|\[(?P<bracketed>{NAME})\]:?(?=[ \t]+\w))?|{_TAG}|\[[^\[\]\n]*\]|[♪♫]"""
)


def read(view: Mapped, out: Builder) -> None:
    """Add what is said in the cues. Numbers, times, styles, notes and descriptions of sounds are left out."""
    view = view.plainly_spaced()
    is_webvtt, speaker = view.text.lstrip("\ufeff \r\n").startswith("WEBVTT"), ""
    if is_webvtt:
        out.escape(view, markup.escape)

    def say(words: Mapped) -> None:
        words = words._replace(text=words.text.replace("\r", " ").replace("\n", " "))
        if is_webvtt:
            markup.copy_decoded(words, out)
        else:
            out.copy(words)

    for cue in _CUE.finditer(view.text):
        text, done = view.part(*cue.span(1)), 0
        for found in _MARKUP.finditer(text.text):
            say(text.part(done, found.start()))
            done = found.end()
            group = next((own for own in ("voice", "name", "bracketed") if found[own]), None)
            if group and found[group] != speaker:
                out.end_turn()
                label, speaker = out.label(text.part(*found.span(group))), found[group]
                out.insert(": ")
                out.begin_turn(label)
            elif found["dash"] and not group:  # Somebody else speaks, whose name is not given.
                out.end_turn()
                speaker = ""
        say(text.part(done))
    out.end_turn()
