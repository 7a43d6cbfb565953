"""Links mentions into entities: candidate selection, hard constraints, the ranker and decoding."""
