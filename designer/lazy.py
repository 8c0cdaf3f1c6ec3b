"""Public names that are imported when first used, so that the window starts with few modules."""

from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_names(
    package: str, homes: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a module's `__getattr__` and `__dir__`.

    `homes` has each submodule's names, with spaces between them.
    """
    found = {}
    for module, names in homes.items():
        for name in names.split():
            found[name] = f"{package}.{module}"

    def get(name: str) -> object:
        if name not in found:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(found[name]), name)

    return get, lambda: sorted(found)
