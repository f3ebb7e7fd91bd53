"""The ipywidgets that go round a table."""
