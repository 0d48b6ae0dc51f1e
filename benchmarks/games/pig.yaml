# The dice game Pig. Neller and Presser solved it: perfect play wins about 55% against "hold at 20".
gamedef: 1
game: pig
players: 2
variables:
  banked: {per: player}
  at_stake: {resets: turn}
  is_done: {type: truth, resets: turn}
actions:
  throw:
    do: |
      let pips = random(1..6)
      at_stake = 0 if pips == 1 else at_stake + pips
      is_done = pips == 1
      if me.banked + at_stake >= 100:
        me.banked += at_stake
        end game
  hold:
    require: at_stake > 0
    do: |
      me.banked += at_stake
      is_done = true
flow: |
  take turns:
    while not is_done:
      act throw, hold
score: me.banked
strategies:
  hold_at_20:
    score: {hold: 1 if at_stake >= 20 else -1, throw: 0}
