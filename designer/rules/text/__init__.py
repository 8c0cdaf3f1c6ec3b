"""Rules and events put into words."""
