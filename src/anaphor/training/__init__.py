"""Training and exporting models. This package needs the `train` extra."""
