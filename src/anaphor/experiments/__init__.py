"""The papers' experiments, on any corpus that anaphor reads."""
