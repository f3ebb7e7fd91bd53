"""The widgets: the only part of the package that knows about Jupyter."""
