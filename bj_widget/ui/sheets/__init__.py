"""The widgets that are a page of HTML, in the table's style."""
