"""The bodies of requests and responses, from which the OpenAPI description is made."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from anaphor.document import Entity, Offsets, Quotation
from anaphor.formats.text import AUTO, SUFFIXES
from anaphor.rewriting.edits import Edit

Threshold = Annotated[
    float | None, Field(ge=0, le=1, description="Replace nothing that is less sure; by default the model's own.")
]
Descriptions = Annotated[bool, Field(description='Replace "the company" by its name too.')]
Chat = Annotated[
    list[tuple[str, str] | dict[str, object]],
    Field(description="Turns, as [speaker, text], or as objects with speaker and text or with role and content."),
]


class Question(BaseModel):
    """The body of a request. An unknown field is refused, so that a misspelt option does not go unnoticed."""

    model_config = ConfigDict(extra="forbid")


class Text(Question):
    """A text or a chat."""

    text: str | Chat
    id: str | int = "0"
    format: str = Field(AUTO, description=f"One of {', '.join(SUFFIXES)}; by default the content shows it.")


class Rewriting(Text):
    """A text or a chat, and how to rewrite it."""

    descriptions: Descriptions = False
    per: Literal["sentence", "paragraph", "turn"] | list[str] | list[Offsets] | None = Field(
        None, description="Replace only an entity's first mention in each of these units, which may be your own chunks."
    )
    annotate: bool = Field(False, description="Add the name in square brackets instead.")
    threshold: Threshold = None
    speakers: bool = Field(False, description='Replace "I" and "you" too, in chats, transcripts and mail.')
    protect: list[Offsets] | None = Field(None, description="The offsets of spans that must not be changed.")


class FollowUp(Question):
    """A chat whose last turn is to stand alone."""

    messages: Chat
    descriptions: Descriptions = False
    threshold: Threshold = None


class Resolved(BaseModel):
    """A text and its entities. Offsets count code points, and ends are exclusive."""

    id: str | int
    lang: str
    text: str
    entities: list[Entity]
    quotations: list[Quotation]
    foreign_paragraphs: list[Offsets] = []
    text_format: str = Field(AUTO, description="The format, if the request named one.")
    turn_spans: list[tuple[int, int, int]] = Field(
        [], description="Where each turn starts, and its words start and end."
    )


class Rewritten(BaseModel):
    """A rewritten text, and the edits, whose offsets point into the input."""

    id: str | int
    rewritten: str
    edits: list[Edit]
    rewritten_chunks: list[str] = Field([], description="The rewritten units of `per`, if that was given.")


class StandingAlone(BaseModel):
    """The last turn of a chat, rewritten."""

    rewritten: str


class Candidate(BaseModel):
    """A candidate antecedent or, if it has no offsets, the choice of a new entity. Its terms add up to its score."""

    start: int | None
    end: int | None
    score: float
    probability: float
    terms: dict[str, float]


class Removed(BaseModel):
    """A candidate that a hard constraint ruled out."""

    start: int
    end: int
    constraint: str


class Explanation(BaseModel):
    """The candidates of one mention."""

    start: int
    end: int
    candidates: list[Candidate]
    removed: list[Removed]


class Explained(BaseModel):
    """An explanation for each mention of a text."""

    id: str | int
    mentions: list[Explanation]


class Health(BaseModel):
    """The state of a service that can answer."""

    status: Literal["ok"]
    version: str
    requests: int = Field(description="How many requests are being worked on or are waiting.")


class Refusal(BaseModel):
    """Why a request was not answered."""

    detail: str
