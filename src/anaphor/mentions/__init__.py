"""Which phrases are mentions, and what is known of each."""
