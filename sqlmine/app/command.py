"""One subcommand: its help, its arguments, and the function that does its work."""

import argparse
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from sqlmine.app.flags import add_flags
from sqlmine.core.options import Options
from sqlmine.errors import InputError, unknown

Body = Callable[[argparse.Namespace], None]


@dataclass(frozen=True)
class Command:
    name: str
    doc: str
    """A summary line, prose, and an `Examples:` block of indented shell lines."""
    positionals: Mapping[str, str]
    """Each one as the usage line spells it, `SOURCE` or the optional `[PATH]`, with its help."""
    groups: Mapping[str, type[Options]]
    """The flags, under their headings."""
    body: Body

    @property
    def usage(self) -> str:
        return " ".join(["sqlmine", self.name, *self.positionals, "[options]"])

    @property
    def description(self) -> str:
        return self.doc.partition("\nExamples:\n")[0].strip()

    @property
    def examples(self) -> str:
        return textwrap.dedent(self.doc.partition("\nExamples:\n")[2]).strip()

    def parser(self) -> "_Parser":
        parser = _Parser(
            prog=f"sqlmine {self.name}",
            usage=self.usage,
            description=self.description,
            epilog=self.examples and "Examples:\n" + textwrap.indent(self.examples, "  "),
            formatter_class=_Formatter,
            allow_abbrev=False,
            add_help=False,
        )
        arguments = parser.add_argument_group("Arguments")
        for spelt, text in self.positionals.items():
            name = spelt.strip("[]")
            nargs = None if name == spelt else "?"
            arguments.add_argument(name.lower(), metavar=name, nargs=nargs, help=text)
        for title, options in self.groups.items():
            add_flags(parser, title, options)
        general = parser.add_argument_group("General")
        general.add_argument("--debug", action="store_true", help="Show the traceback of an error.")
        general.add_argument("-h", "--help", action="help", help="Show this help.")
        return parser

    def parse(self, words: Sequence[str]) -> argparse.Namespace:
        parser = self.parser()
        arguments, extra = parser.parse_known_args(words)
        for word in extra:
            if word.startswith("--"):
                raise unknown("option", word.partition("=")[0], parser.flags)
        if extra:
            raise InputError(
                f"Unexpected {extra[0]!r}. Repeat an option for each of its values, "
                "and quote a glob or a value with spaces."
            )
        return arguments

    def main(self, words: Sequence[str]) -> None:
        if "-h" in words or "--help" in words:
            print(self.parser().format_help(), end="")
        else:
            self.body(self.parse(words))


def command(
    positionals: Mapping[str, str], groups: Mapping[str, type[Options]]
) -> Callable[[Body], Command]:
    """Make a command of a function, with its name and docstring. It reads flags with `given`."""
    return lambda body: Command(
        body.__name__, inspect.getdoc(body) or "", positionals, groups, body
    )


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # or -1e-3 is taken for a flag

    @property
    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=30)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Wrap each paragraph, but leave those with indented lines as they are."""
        return "\n\n".join(
            block if re.search(r"^ ", block, re.M) else textwrap.fill(block, width)
            for block in text.split("\n\n")
        )
