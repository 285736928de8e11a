"""Turn results, lateness, groups and the teacher's own points into each student's mark."""
