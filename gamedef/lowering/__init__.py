"""The typed tree to the subset: one text that both back ends run."""
