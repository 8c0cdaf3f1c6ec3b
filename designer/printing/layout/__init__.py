"""Laying out any card or page in fixed units. Nothing here knows what is being printed."""
