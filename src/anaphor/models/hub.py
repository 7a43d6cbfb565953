"""Downloading a pretrained encoder's files from its publisher. Nothing else in anaphor uses the network."""

import hashlib
import os
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from anaphor.errors import ModelError

type Tell = Callable[[str, int, int | None], None]
"""A progress callback. It receives a description of the work, the amount done, and the total if that is known."""

WEIGHTS = "model.safetensors"
_CHUNK = 1 << 20
_PATIENCE = 300


def fetch(name: str, revision: str, file: str, target: Path, tell: Tell = lambda *_: None) -> Path:
    """Download one file of a model on the Hugging Face hub. An interrupted download resumes where it stopped."""
    if target.exists():
        return target
    part = target.with_name(f"{target.name}.part")
    part.parent.mkdir(parents=True, exist_ok=True)
    url = f"{os.environ.get('HF_ENDPOINT', 'https://huggingface.co')}/{quote(name)}/resolve/{quote(revision)}/{file}"
    done = part.stat().st_size if part.exists() else 0
    try:
        with urlopen(Request(url, headers={"Range": f"bytes={done}-"} if done else {}), timeout=_PATIENCE) as response:
            done *= response.status == HTTPStatus.PARTIAL_CONTENT
            total = None if response.length is None else done + response.length
            with part.open("ab" if done else "wb") as stream:
                while chunk := response.read(_CHUNK):
                    done += stream.write(chunk)
                    tell(f"{name}, MB", done // _CHUNK, total and total // _CHUNK)
            if total is not None and done < total:
                raise ConnectionError("the connection broke")
    except (OSError, HTTPException) as error:
        if not (isinstance(error, HTTPError) and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
            raise ModelError(f"{url}: the download failed: {error}; the same command again goes on from here") from None
    return part.replace(target)


def sha256(file: Path) -> str:
    """Return the SHA-256 checksum of a file, in hexadecimal."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
