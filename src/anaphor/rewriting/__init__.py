"""Replaces pronouns with names. Nothing here runs until a result is asked for its rewritten text."""
