"""The exercises of each lesson, one module to a lesson."""
