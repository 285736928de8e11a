"""Students' submissions, their marks, and the gradebooks of course systems. It knows no exercise."""
