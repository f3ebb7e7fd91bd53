"""The lessons as files, for the launcher and the site alike."""
