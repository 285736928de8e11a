"""Checks the cash that a student's hatchery program prints."""
