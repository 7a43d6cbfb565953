"""Public corpora, each with its split and its quirks."""
