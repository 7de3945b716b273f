"""A file becomes a DataFrame. Only syntax is settled here: `tables` decides who takes part."""
