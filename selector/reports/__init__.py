"""Each result described once, and rendered for the terminal, an HTML page or a spreadsheet."""
