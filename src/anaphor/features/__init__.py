"""Features of mentions, of pairs and of entities, in Uryupina's four groups."""
