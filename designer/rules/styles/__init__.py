"""A style's numbers, its checks and their fixes, and rolling one."""
