"""The plots and the network, drawn once for the screen, for a file and for the report."""
