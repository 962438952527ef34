"""Problem files, data files and exports: no Qt."""
