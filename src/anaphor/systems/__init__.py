"""Systems: configurations of the features and the linker."""
