"""Methods that judge players from what was known on a date."""
