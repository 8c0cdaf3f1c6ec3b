"""The public surface as data: every name, with its arguments and attributes."""

import dataclasses
import inspect
from importlib import import_module
from typing import get_args, get_type_hints

PACKAGES = ("designer.rules", "designer.storage", "designer.exchange")


def public_values():
    found = {}
    for name in PACKAGES:
        package = import_module(name)
        for each in package.__all__:
            found[f"{name}.{each}"] = getattr(package, each)
    return found


def arguments_of(function):
    """Return each argument as "name", "name=" if it has a default, and "*name" if keyword only."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    found = []
    for parameter in parameters:
        text = parameter.name
        if parameter.kind is parameter.KEYWORD_ONLY:
            text = f"*{text}"
        if parameter.default is not parameter.empty:
            text += "="
        if isinstance(parameter.default, str | int | float | None):
            text += repr(parameter.default)
        if not parameter.name.startswith("_"):
            found.append(text)
    return found


def members_of(kind):
    """Return each public field, property and method of a class, with a method's arguments."""
    found = dict.fromkeys(get_type_hints(kind), ())
    for name, member in vars(kind).items():
        is_method = inspect.isfunction(member) or isinstance(member, staticmethod | classmethod)
        found[name] = arguments_of(getattr(kind, name)) if is_method else ()
    return {name: list(found[name]) for name in sorted(found) if not name.startswith("_")}


def types_in(hint):
    if inspect.isclass(hint) and hint.__module__.startswith("designer."):
        yield hint
    for argument in get_args(hint):
        yield from types_in(argument)


def types_given_by(value):
    """Yield our own types that a function returns, or that a class's public members give."""
    if not inspect.isclass(value):
        yield from types_in(get_type_hints(value).get("return"))
        return
    if dataclasses.is_dataclass(value) or issubclass(value, tuple):
        for name, hint in get_type_hints(value).items():
            if not name.startswith("_"):
                yield from types_in(hint)
    for name, member in vars(value).items():
        function = getattr(member, "fget", member)
        if inspect.isfunction(function) and not name.startswith("_"):
            yield from types_given_by(function)


def handed_out_types():
    """Return, by name, every type that can be reached from the public names."""
    found = {}
    waiting = list(public_values().values())
    while waiting:
        for kind in types_given_by(waiting.pop()):
            if kind.__name__ not in found:
                found[kind.__name__] = kind
                waiting.append(kind)
    return found


def describe_surface():
    values = {name.rpartition(".")[2]: value for name, value in public_values().items()}
    shapes = {}
    for name, value in sorted((handed_out_types() | values).items()):
        members = members_of(value) if inspect.isclass(value) else {}
        shapes[name] = {"arguments": arguments_of(value), "members": members}
    return {"names": sorted(public_values()), "shapes": shapes}
