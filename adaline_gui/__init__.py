"""A calculator for the ADALINE delta rule and for MADALINE."""
