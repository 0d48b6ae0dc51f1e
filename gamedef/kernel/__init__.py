"""The hand-written part of the subset: what every game needs, run by both back ends.

These modules are never called as imported. A back end puts all their names into one namespace, in which it binds
those of `kernel/subset/game_constants.py` and `kernel/subset/generated.py` to one game's.
So a name means one thing in the whole kernel.
`kernel/subset/primitives.py` says what may be written here.
"""
