"""The rulebook: its entries and tables, and the house rules that change them."""
