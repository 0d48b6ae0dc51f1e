"""The hand-written part of the subset: what every game needs, run by both back ends.

These modules are never called as imported. A back end takes their functions and binds the names in
`layout_names` and `generated` to those of one game. `subset` says what may be written here.
"""

MODULES = (
    "dice",
    "lists",
    "subsets",
    "attributes",
    "muting",
    "zones",
    "knowledge",
    "watching",
    "moves",
    "outcomes",
    "play",
    "sampling",
    "batches",
    "repetition",
    "history",
    "network",
    "view_features",
    "move_features",
    "term_features",
    "foresight",
    "learner",
    "rewards",
    "course",
    "critic",
    "hindsight",
    "training",
    "plans",
    "search_tree",
    "search",
    "strategies",
    "thinking",
    "habits",
    "matches",
    "orders",
    "trials",
)
