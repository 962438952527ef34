"""The form as it was typed, its edits, and the way from its text to a problem."""
