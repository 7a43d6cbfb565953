"""Mentions and their attributes."""
