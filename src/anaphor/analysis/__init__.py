"""Linguistic analysis, which turns a text into words, sentences, dependency trees, entity types and context vectors."""
