"""The HTTP service behind `anaphor serve`."""
