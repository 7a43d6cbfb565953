"""A second pass over a linked text, which finds who speaks each quotation, and to whom."""
