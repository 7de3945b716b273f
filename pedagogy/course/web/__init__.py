"""The parts of `pedagogy html`. site.py, in the folder above, puts them together."""
