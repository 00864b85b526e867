"""What kinds of value an option takes, read from its annotation."""

from collections import abc
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from sqlmine.core.options import TakesTable


@dataclass
class Shape:
    """The alternatives of an annotation. A union fills in several."""

    scalars: list[Any] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)
    table: bool = False
    element: "Shape | None" = None
    """For a list or a tuple: what it holds."""
    length: int | None = None
    """For a tuple of fixed length."""
    values: "Shape | None" = None
    """For a mapping: what its keys lead to."""
    record: bool = False
    """It takes a nested options class."""

    @property
    def takes_text(self) -> bool:
        return str in self.scalars or Any in self.scalars

    @property
    def takes_one(self) -> bool:
        return bool(self.scalars or self.choices or self.table)

    @property
    def takes_many(self) -> bool:
        return bool(self.element or self.values or self.record)


def shape_of(option: FieldInfo) -> Shape:
    return _shape(option.rebuild_annotation())


def _shape(*annotations: Any) -> Shape:
    shape = Shape()
    pending = list(annotations)
    while pending:
        annotation = pending.pop(0)
        arguments = get_args(annotation)
        kind = get_origin(annotation) or annotation
        if kind is Annotated and TakesTable in arguments:
            shape.table = True
        elif kind is Annotated:
            pending.append(arguments[0])
        elif kind in (Union, UnionType):
            pending += arguments
        elif kind is Literal:
            shape.choices += [choice for choice in arguments if choice is not None]
        elif kind in (dict, abc.Mapping):
            shape.values = _shape(*arguments[1:] or [Any])
        elif kind in (list, tuple, set, frozenset, abc.Sequence):
            shape.element = _shape(*[part for part in arguments if part is not ...] or [Any])
            if kind is tuple and arguments and ... not in arguments:
                shape.length = len(arguments)
        elif isinstance(kind, type) and issubclass(kind, BaseModel):
            shape.record = True
        elif kind is not NoneType:
            shape.scalars.append(kind)
    return shape
