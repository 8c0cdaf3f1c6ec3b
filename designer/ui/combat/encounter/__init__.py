"""The page on which a fight is prepared."""
