"""Keys of a file that this version doesn't know, kept to be written back as they came."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from designer.rules.read_only import ReadOnlyDict

Extra = Mapping[str, Any]


def extra_keys() -> Any:
    """Return the dataclass field that holds them."""
    return field(default_factory=ReadOnlyDict, hash=False, repr=False, kw_only=True)
