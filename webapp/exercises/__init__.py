"""The exercises: how a student's program for each simulation is called, judged and explained."""
