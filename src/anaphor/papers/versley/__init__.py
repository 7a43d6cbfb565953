"""Versley (2006): hard and soft constraints for names and definite descriptions."""
