"""Builds and runs a student's program. Only the commands may import this: the web server runs nobody's code."""
