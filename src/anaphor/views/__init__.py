"""What users see of a result."""
