"""Players one by one: their figures, form, rankings and roles, and who is like whom."""
