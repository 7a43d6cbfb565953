"""Compiled lexicons. Beside each file in `data` is a notice about its source."""
