"""Options are declared once, as fields. Python, the command line and jobs all read them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from sqlmine.errors import InputError, unknown


class Options(BaseModel):
    """The options of one operation. A validator raises `ValueError` to refuse a value."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problems = error.errors()
        for problem in problems:
            if problem["type"] == "extra_forbidden":
                raise unknown("option", str(problem["loc"][0]), cls.model_fields)
        problem = problems[0]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "missing":
            raise InputError(f"The option {problem['loc'][0]} is required.")
        if problem["loc"]:
            message = f"{problem['loc'][0]}={problem['input']!r}: {message}"
        raise InputError(message.rstrip(".") + ".")


def option(default: Any, help: str, **limits: Any) -> Any:
    """Declare an option. `...` as the default makes it required; `limits` are `ge`, `le`, ..."""
    return Field(default, description=help, **limits)


def _listed(value: object) -> object:
    if value is None:
        return []
    return [value] if isinstance(value, str) or not hasattr(value, "__iter__") else value


OneOrMore = BeforeValidator(_listed)
"""Lets a list option take a single value."""

Names = Annotated[list[str], OneOrMore]
"""One name or several."""

Values = Annotated[list[Any], OneOrMore]
"""One value or several, cast later to the type of the column that they belong to."""


class TakesTable:
    """Marks an option that takes a second table. `Run.table` brings it in."""


TableOption = Annotated[Any, TakesTable]
