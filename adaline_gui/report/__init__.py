"""A report or an exercise sheet: its content as data, and one template that sets it."""
