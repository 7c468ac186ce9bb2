"""Builds a command's signature for Typer out of the parameters of several functions."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from typing import Any


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    return list(signature(function, eval_str=True).parameters.values())


def pop_arguments(arguments: dict[str, Any], parameters: Sequence[Parameter]) -> dict[str, Any]:
    """Removes the values of these parameters from `arguments`, and returns them."""
    return {each.name: arguments.pop(each.name) for each in parameters}


def with_signature(
    run: Callable[..., None], command: Callable[..., Any], parameters: Sequence[Parameter]
) -> Callable[..., None]:
    """`run` as Typer is to see it: with the command's name and help, and these parameters."""
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    run.__dict__["__signature__"] = Signature(parameters)
    return run
