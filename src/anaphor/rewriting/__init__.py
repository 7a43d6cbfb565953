"""Names in the place of pronouns. Nothing here runs until a result is asked for its rewritten text."""
