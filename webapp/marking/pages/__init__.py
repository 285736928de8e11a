"""The pages of a marks folder, for students and for the teacher."""
