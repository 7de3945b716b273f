"""The widget that leads from a file to a report."""
