"""Regular expressions and date formats, which are other languages again on Spark."""

import re

from sqlmine.engines.spark_sql.values import Value, quote_text, refuse

_ESCAPE = r"\\[dDwWsSnrt]|\\[^\w]"
_REGEX_TOKEN = re.compile(
    rf"{_ESCAPE}|\[\^?(?:{_ESCAPE}|(?!&&)[^][\\])+\]|\(\?:|\((?!\?)"
    r"|(?:[*+?]|\{\d+(?:,\d*)?\})\??(?![*+?{])|[^[\\(*+?{]"
)
_JAVA = {".": r"[^\n]", "$": r"\z", r"\s": r"[ \t\n\f\r]", r"\S": r"[^ \t\n\f\r]"}
_DATE_FIELDS = {
    **{"%Y": "yyyy", "%y": "yy", "%m": "MM", "%d": "dd", "%j": "DDD"},
    **{"%b": "MMM", "%B": "MMMM", "%a": "EEE", "%A": "EEEE"},
}
_CLOCK_FIELDS = {"%H": "hour", "%M": "minute", "%S": "second"}


def constant_text(value: Value, what: str) -> str:
    if value.text is None:
        raise refuse(f"{what} that is not a constant")
    return value.text


def like_pattern(pattern: str, escape: str) -> str:
    """The pattern with Spark's escape, which may stand only before a wildcard or itself."""
    if len(escape) != 1:
        raise refuse(f"ESCAPE {escape!r}", "Use one character.")
    return re.sub(
        rf"(?s){re.escape(escape)}(.)|\\",
        lambda found: re.sub(r"[%_\\]", r"\\\g<0>", found[0][-1]),
        pattern,
    )


def java_regex(value: Value) -> str:
    """The part of RE2's syntax that Java shares."""
    pattern = constant_text(value, "a regular expression")
    flags = "(?iu)" if pattern.startswith("(?i)") else ""
    tokens = _REGEX_TOKEN.findall(body := pattern.removeprefix("(?i)"))
    if "".join(tokens) != body:
        raise refuse(
            f"the regular expression {pattern!r}", "Use plain classes, groups and repeats."
        )
    return flags + "".join(map(_java_token, tokens))


def _java_token(token: str) -> str:
    if token.startswith("["):
        return re.sub(r"\\.", lambda escape: _JAVA.get(escape[0], escape[0]), token)
    return _JAVA.get(token, token)


def regexp_replace(text: Value, pattern: Value, new: Value, options: Value | None = None) -> str:
    regex, replacement = java_regex(pattern), constant_text(new, "a replacement")
    if options and options.text != "g":
        raise refuse("regexp_replace with options other than 'g'")
    if re.search(r"\\(?![1-9](?!\d))", replacement):
        raise refuse(f"the replacement {replacement!r}")
    if options and re.search(pattern.text or "", ""):
        raise refuse("regexp_replace with 'g' and a pattern that matches empty text")
    # To replace only the first match, a group of our own holds all that comes before it.
    shift = 0 if options else 1
    replacement = re.sub(
        r"\\(\d)", lambda m: f"${int(m[1]) + shift}", replacement.replace("$", r"\$")
    )
    if shift:
        regex, replacement = (
            rf"\A((?s:.*?))(?:{regex})",
            "$1" + re.sub(r"^\d", r"\\\g<0>", replacement),
        )
    return f"regexp_replace({text.sql}, {quote_text(regex)}, {quote_text(replacement)})"


def strftime(moment: Value, layout: Value) -> str:
    pieces = []
    for piece in re.findall(r"%.?|[^%]+", constant_text(layout, "a date format")):
        if piece in _DATE_FIELDS:
            pieces.append(f"date_format({moment.sql}, '{_DATE_FIELDS[piece]}')")
        elif piece in _CLOCK_FIELDS:  # date_format would skip the hour that summer time skips
            pieces.append(f"lpad(string({_CLOCK_FIELDS[piece]}({moment.sql})), 2, '0')")
        elif piece.startswith("%"):
            raise refuse(f"strftime with {piece}")
        else:
            pieces.append(quote_text(piece))
    return f"if({moment.sql} is null, null, concat({', '.join(pieces)}))"
