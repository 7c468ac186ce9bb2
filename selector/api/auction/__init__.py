"""The auction: ahead of the day, live, and its prices refitted."""
