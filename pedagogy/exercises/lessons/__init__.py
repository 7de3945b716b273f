"""The exercises of each lesson: every Exercise that its module names, in order.

A module runs once, so it marks its texts with N_ and never translates them itself. Computed
numbers go in `slots`, and so does a formula with a backslash or a brace.
"""
