"""House rules: a DM's own options and entries, laid over the rules as printed."""
