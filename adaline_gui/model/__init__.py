"""The networks and their tables: no Qt and no files."""
