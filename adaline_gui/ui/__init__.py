"""The window. It shows what the model works out."""
