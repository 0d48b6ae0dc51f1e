"""The typed tree, and the operations that it is made of."""
