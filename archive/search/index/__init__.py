"""The transcript index: where each word stands, as sorted positions in files that never change.

A text engine would count the passages that match. Positions let every mention be counted and timed,
and leave no border between passages for a phrase to cross.
"""
