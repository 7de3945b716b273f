"""Each analysis: validate the input, call the mathematics, label and summarise the result."""
