"""Quicker ways to the rows that `step` gives, in doubles. A run would be right without them."""
