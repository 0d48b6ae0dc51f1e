"""Short readable plans, and the search for a good one. In code such a plan is an *agenda*.

- Its verbs are the game's choices, and its gauges what a seat can read (`compiled/vocabulary.py`). Each move on offer
  goes to the first rule that allows it, and luck picks among the best of the earliest (`kernel/search/agendas.py`).
- A round is one deal from each seat: against agendas, in a small build which keeps no knowledge; against other bots,
  in ordinary matches (`compiled/agenda_rounds.py`).
- `mutation` adds, moves, narrows or drops one rule. Cards and thresholds come from *glimpses*, a sample of the moves
  that were really on offer, so no range is declared.
- `imitation` fits an agenda to a *diary* of the moves that the judge was offered (`compiled/diaries.py`): a rule stays
  if it agrees with enough more decisions. The same measure tells whether two agendas play differently.
- In a `race`, the mutant plays the title-holder's rounds, twice as many at each stage, while it leads in wins and
  margin. Most are out within eight rounds.
- `search` evolves three lines apart. The best goes on, borrowing the others' rules, and is tidied.
"""
