"""Long work, done in child processes so that it does not slow down other visitors' requests."""
