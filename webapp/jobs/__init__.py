"""Long work. It waits in the database and runs in a process of its own, so that it holds up nobody."""
