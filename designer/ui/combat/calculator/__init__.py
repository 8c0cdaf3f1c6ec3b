"""The One round page."""
