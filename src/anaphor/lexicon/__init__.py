"""Compiled lexicons. Each file in `data` has its source's notice beside it."""
