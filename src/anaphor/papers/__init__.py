"""The systems of Versley (2006) and Uryupina (2006), with their features, learners and experiments.

The default model does not depend on this package.
"""
