"""Style Designer. The public Python API is `designer.rules` and `designer.storage`."""

__version__ = "0.1.0"
__all__ = ["__version__"]
