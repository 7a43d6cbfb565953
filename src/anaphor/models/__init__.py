"""Model folders: their format, and those that ship in the package."""
