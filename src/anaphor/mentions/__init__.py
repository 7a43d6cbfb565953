"""Finds the phrases that are mentions, and works out the attributes of each."""
