"""From mentions to entities: candidates, hard constraints, the ranker and decoding."""
