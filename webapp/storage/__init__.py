"""Stored runs, of any simulation."""
