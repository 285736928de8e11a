"""Test one student's program, and judge its runs."""
