"""A problem as numbers. It knows neither the form nor a run."""
