"""`@public`, which makes a function or a class refuse a wrong keyword or type in the user's own terms.

The checks are looser than the annotations, as scripts pass NumPy's numbers, sets and pandas' Series.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import wraps
from inspect import Parameter, Signature, cleandoc, signature
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

import numpy as np

from selector.errors import ArgumentError

Public = TypeVar("Public", bound=Callable[..., Any])

LOOSELY: dict[Any, Any] = {int: Integral, float: Real, Sequence: Iterable}
WORDS: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    NoneType: "None",
    Path: "a path",
}
WORDS |= {Sequence: "a list", Mapping: "a dict"}


def _alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _is_of_type(value: Any, annotation: Any) -> bool:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind is bool:
        return isinstance(value, Real | np.bool_ | None)
    if kind in (Any, object, Parameter.empty):
        return True
    if kind is Mapping:
        return hasattr(value, "items") and all(_fits(each, parts[1]) for _, each in value.items())
    if kind is Sequence and isinstance(value, str | list | tuple):
        return not isinstance(value, str) and all(_fits(each, parts[0]) for each in value)
    return isinstance(value, LOOSELY.get(kind, kind))


def _fits(value: object, annotation: Any) -> bool:
    return any(_is_of_type(value, each) for each in _alternatives(annotation))


def _in_words(annotation: Any) -> str:
    kinds = (get_origin(each) or each for each in _alternatives(annotation))
    return " or ".join(dict.fromkeys(WORDS.get(kind) or f"a {kind.__name__}" for kind in kinds))


def _spelt_out(function: Callable[..., Any], options: type | None) -> Signature:
    """Its signature, with each keyword of its `**options: Unpack[Keywords]` and that keyword's default."""
    declared = signature(function, eval_str=True)
    if options is None:
        return declared
    *parameters, gathering = declared.parameters.values()
    defaults = signature(options).parameters
    parameters += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=defaults[name].default, annotation=annotation)
        for name, annotation in get_args(gathering.annotation)[0].__annotations__.items()
    ]
    return declared.replace(parameters=parameters)


def _checked(function: Callable[..., Any], name: str, spelt_out: Signature) -> Callable[..., Any]:
    parameters = spelt_out.parameters

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for keyword in kwargs.keys() - parameters.keys():
            known = [each for each in parameters if each not in ("self", "cls")]
            near = "".join(f" Did you mean '{each}'?" for each in get_close_matches(keyword, known, 1))
            raise ArgumentError(f"{name}() has no keyword '{keyword[:40]}'.{near} It takes: {', '.join(known)}.")
        try:
            given = spelt_out.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise ArgumentError(f"Cannot call {name}(): {error}. help() lists what it takes.") from None
        for keyword, value in given.items():
            parameter = parameters[keyword]
            for each in value if parameter.kind is Parameter.VAR_POSITIONAL else [value]:
                if not _fits(each, parameter.annotation):
                    wanted = _in_words(parameter.annotation)
                    raise ArgumentError(f"In {name}(), '{keyword}' must be {wanted}, not {repr(each)[:60]}.")
        return function(*args, **kwargs)

    call.__dict__["__signature__"] = spelt_out
    return call


def _made_public[Public: Callable[..., Any]](
    described: Public, options: type | None = None, keywords: Sequence[type] = ()
) -> Public:
    function = cast(Any, described).__init__ if isinstance(described, type) else described
    meanings = (cleandoc(each.__doc__ or "").partition("Args:")[2] for each in keywords)
    described.__doc__ = cleandoc(described.__doc__ or "") + "".join(meanings)
    checked = _checked(function, described.__qualname__, _spelt_out(function, options))
    if not isinstance(described, type):
        return cast(Public, checked)
    cast(Any, described).__init__ = checked
    return described


def public[Public: Callable[..., Any]](described: Public) -> Public:
    """For a function, a method, or a class, whose `__init__` is then checked."""
    return _made_public(described)


def public_with(options: type, *keywords: type) -> Callable[[Public], Public]:
    """`public`, where `**options` are gathered in that class. help() gains the "Args" of each of the `keywords`."""
    return lambda described: _made_public(described, options, keywords)
