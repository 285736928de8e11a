"""Mastermind as an exercise. It is the manual’s example, so it imports only what any other package may."""
