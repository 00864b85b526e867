"""The options of `read`."""

from typing import Literal

from pydantic import field_validator

from sqlmine.core.options import Names, Options, option


class ReadOptions(Options):
    """How a text file or a workbook is read. What is left out is found from the file."""

    delimiter: str | None = option(None, "The character between values, or 'tab' or 'space'.")
    decimal: Literal[".", ","] | None = option(None, "The decimal mark of numbers.")
    encoding: str = option("utf-8", "The text encoding, such as cp1252 or utf-16.")
    header: bool | None = option(None, "Whether the first row holds the column names.")
    names: Names = option([], "Names for the columns, in order.")
    skip: int | None = option(None, "Lines to leave out at the top.", ge=0)
    footer: int | None = option(None, "Lines to leave out at the end.", ge=0)
    date_format: str | None = option(None, "How dates are written, such as %d/%m/%Y.")
    null_values: Names = option([], "Texts that stand for a missing value.")
    sheet: str | int | None = option(None, "A workbook's sheet, by name or by number from 1.")
    lines: bool = option(False, "Read one basket per line, as the columns basket and item.")

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, given: str | None) -> str | None:
        if given is None:
            return None
        delimiter = {"tab": "\t", "\\t": "\t", "space": " "}.get(given, given)
        if len(delimiter) != 1 or delimiter in '"\r\n\0':
            raise ValueError("give one character that is not a quote or a line end")
        return delimiter

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str) -> str:
        try:
            "a".encode(encoding)
        except LookupError:
            raise ValueError("no such text encoding; try utf-8, cp1252 or utf-16") from None
        return encoding
