"""Training and export. Needs the `train` extra."""

import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # A download of an encoder then tells the hub nothing about its user.
