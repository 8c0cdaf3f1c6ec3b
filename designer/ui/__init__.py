"""The window: Qt models, undo commands, and a folder for each screen."""

__all__: list[str] = []
