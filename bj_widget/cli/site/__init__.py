"""Building a static site that runs the course in a browser, with JupyterLite."""
