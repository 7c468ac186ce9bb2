"""The public functions and classes. Each checks and documents its arguments, and calls the packages below."""
