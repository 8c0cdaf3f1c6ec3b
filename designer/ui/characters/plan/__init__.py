"""The Plan tab: what a character could learn, and when."""
