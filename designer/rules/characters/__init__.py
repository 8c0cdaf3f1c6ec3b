"""Characters: what they have learned, what it cost, and what they could learn next."""
