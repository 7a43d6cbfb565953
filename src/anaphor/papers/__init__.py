"""The systems of the two papers, with their features, learners and experiments. The default model needs none."""
