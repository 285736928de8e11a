"""Checking the world that someone's own Life program saved."""
