"""Results as JSON values and back. Decoding builds only the classes that results are made of."""

from importlib import import_module
from typing import Any

import attrs

from mlir_prove.checker.results import Result, Verdict


def encoded(value: Any) -> Any:
    if isinstance(value, Verdict):
        return {"verdict": value.value}
    if isinstance(value, tuple):
        return [encoded(item) for item in value]
    if isinstance(value, dict):
        return {"json": value}
    if attrs.has(type(value)):
        fields = attrs.asdict(value, recurse=False)
        return {"class": type(value).__name__, "fields": {n: encoded(v) for n, v in fields.items()}}
    return value


def decoded(value: Any) -> Any:
    """Raises `ValueError` or `TypeError` for anything that `encoded` would not write."""
    match value:
        case list():
            return tuple(map(decoded, value))
        case {"verdict": word}:
            return Verdict(word)
        case {"json": plain}:
            return plain
        case {"class": str(name), "fields": dict(fields)}:
            return _class_named(name)(**{key: decoded(item) for key, item in fields.items()})
        case dict():
            raise ValueError("not an encoded value")
    return value


def _class_named(name: str) -> type:
    if name == Result.__name__:
        return Result
    module = import_module("mlir_prove.checker.counterexample.data")
    found = getattr(module, name, None)
    if not isinstance(found, type) or found.__module__ != module.__name__:
        raise ValueError(f"{name} is no part of a result")
    return found
