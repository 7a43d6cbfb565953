"""What a worker process does for each kind of request. Every task takes the resolver and the request's fields."""

from typing import Any

from anaphor.document import Offsets
from anaphor.formats.chat import Turns
from anaphor.resolver import Resolver


def resolve(resolver: Resolver, text: str | Turns, id: str | int, format: str) -> dict[str, Any]:
    """Return the result."""
    return resolver(text, id=id, format=format).to_dict()


def rewrite(
    resolver: Resolver, text: str | Turns, id: str | int, format: str, protect: list[Offsets] | None, **options: Any
) -> dict[str, Any]:
    """Return the rewritten text with its edits, and the rewritten chunks if there are any."""
    rewritten = resolver(text, format=format, protect=protect).rewrite(**options)
    chunks = {} if options["per"] is None else {"rewritten_chunks": rewritten.chunks}
    return {"id": id, **rewritten.to_dict(), **chunks}


def stand_alone(resolver: Resolver, messages: Turns, **options: Any) -> dict[str, Any]:
    """Return the last turn, rewritten."""
    return {"rewritten": resolver.stand_alone(messages, **options)}


def explain(resolver: Resolver, text: str | Turns, id: str | int, format: str) -> dict[str, Any]:
    """Return the explanation of each mention."""
    result = resolver(text, format=format)
    return {"id": id, "mentions": [result.explain(mention).to_dict() for mention, _ in result.mentions()]}
