"""Checking the cash that someone's own hatchery program reaches."""
