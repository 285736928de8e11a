"""Checks the world that a student's Life program saved."""
