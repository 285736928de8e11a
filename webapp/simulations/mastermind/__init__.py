"""Mastermind: break a code of coloured pegs."""
