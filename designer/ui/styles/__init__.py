"""The Styles screen."""
