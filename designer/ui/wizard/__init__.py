"""The wizard that designs a style."""
