"""Coreference resolution: which phrases of a text mean the same thing."""
