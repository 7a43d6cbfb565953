"""The ways in which results and scores are shown to users."""
