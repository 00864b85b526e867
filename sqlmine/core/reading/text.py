"""Text files, copied as the UTF-8 with plain line ends that the engine parses."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from sqlmine.errors import InputError

CHUNK = 1 << 18


def chunks(file: Path, encoding: str) -> Iterator[str]:
    """The file's text, in pieces that each end with a line end."""
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    advice = "Set encoding: spreadsheets often save cp1252 or utf-16."
    lines = 0
    try:
        with opener(file, "rt", encoding=encoding) as stream:
            while chunk := stream.read(CHUNK) + stream.readline():
                if "\0" in chunk:
                    line = lines + chunk.count("\n", 0, chunk.index("\0")) + 1
                    raise InputError(
                        f"Line {line} of {file.name} holds a NUL byte. "
                        "Remove it or, if the file is UTF-16, set encoding."
                    )
                chunk = chunk if lines else chunk.removeprefix("\ufeff")
                lines += chunk.count("\n")
                if chunk:
                    yield chunk if chunk.endswith("\n") else chunk + "\n"
    except UnicodeError as error:
        raise InputError(f"{file.name} is not {encoding} text. {advice}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{file.name} is not a whole gzip file: {error}") from error


def skip_lines(pieces: Iterator[str], count: int) -> Iterator[str]:
    for piece in pieces:
        *skipped, rest = piece.split("\n", count)
        count -= len(skipped)
        if rest:
            yield rest


def last_lines(file: Path, count: int) -> list[str]:
    """The end of a UTF-8 copy, as at least `count` lines with their line ends."""
    size, span = file.stat().st_size, 1 << 14
    with file.open("rb") as stream:
        while True:
            stream.seek(max(size - span, 0))
            lines = stream.readlines()[span < size :]
            if span >= size or len(lines) >= count:
                return [line.decode() for line in lines]
            span *= 4
