"""Reads xlsx and ods workbooks as their owners see them."""
