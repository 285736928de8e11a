"""Go Fish, against one to three computer players."""
