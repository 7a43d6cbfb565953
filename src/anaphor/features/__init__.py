"""Features of mentions, of mention pairs and of entities.

They fall into Uryupina's four groups: surface, syntax, semantics and salience.
"""
