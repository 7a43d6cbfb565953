"""From text to words, sentences, trees, entity types and context vectors."""
