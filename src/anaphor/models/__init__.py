"""The format of model folders, and the models that ship with the package."""
