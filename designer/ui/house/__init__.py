"""The House rules screen."""
