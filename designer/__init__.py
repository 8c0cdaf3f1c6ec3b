"""Style Designer. The public Python API is `rules`, `storage` and `exchange`."""

__version__ = "0.1.0"
__all__ = ["__version__"]
