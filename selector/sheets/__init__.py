"""Users' tables of players."""
