gamedef: 1
game: president
title: President
players: {min: 3, max: 6, default: 4}
include: [parts/standard-deck.yaml]

rules: |
  Get rid of your cards first. The whole deck is dealt out. Suits don't matter; twos are highest, then
  aces, kings and so on down to threes.

  The leader plays one to four cards of one rank. Each player in turn passes, or plays the same number
  of cards of a higher rank. You may pass though you could play, and may play again after passing.
  When everyone else has passed, the cards are cleared and whoever played last leads; if that player
  is out, the lead goes to the next on their left.

  The first player out is President and scores 2 points, and the second is Vice President and scores 1.
  The last one holding cards is the Scum. After the next deal the Scum gives the President their best
  card, the President gives back any card, and the President leads. Seat 1 leads in the first deal.

  The most points after the agreed number of deals wins.

options:
  deals:
    default: 3
    min: 1
    max: 20
    help: How many deals are played.

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  to_beat: {ordered: false, help: The last cards played.}
  discards: {ordered: false}

variables:
  last_to_play: {type: player, optional: true}
  finishers: {type: player, list: true, help: "Who is out, the President first."}
  points: {per: player}

define:
  height(rank): 14 if rank == 2 else position(rank)
  held(rank): me.hand where it.rank == rank
  still_in: players where it.hand

  deal(first_hand as player): |
    move cards to deck
    shuffle deck
    while deck:
      for p in players_from(first_hand):
        draw 1 from deck to p.hand

  play_deal(leader as player): |
    finishers = []
    take turns from leader until count(still_in) == 1:
      if to_beat and me == last_to_play:
        say "Nobody beats {to_beat}, so the cards are cleared."
        move to_beat to discards
      if me.hand and to_beat:
        may act play
      elif me.hand:
        act play
    say "{still_in} is the Scum."
    finishers += still_in

  go_out: |
    finishers += me
    if count(finishers) == 1:
      say "{me} is out, and is President: 2 points."
      me.points += 2
    elif count(finishers) == 2:
      say "{me} is out, and is Vice President: 1 point."
      me.points += 1
    else:
      say "{me} is out."

actions:
  play:
    label: play {amount} x {rank}
    help: Play one or more cards of one rank.
    choose:
      rank: distinct(me.hand.rank)
      amount: 1..count(held(rank))
    require:
      - rule: not to_beat or amount == count(to_beat)
        why: "You must play as many cards as were led: {count(to_beat)}."
      - rule: not to_beat or height(rank) > height(first(to_beat).rank)
        why: "You must play a higher rank than {first(to_beat).rank}."
    do: |
      move to_beat to discards
      move first(held(rank), amount) to to_beat
      last_to_play = me
      if not me.hand:
        go_out
  give:
    label: give {card}
    help: Give the Scum any card in return for their best.
    choose:
      card: me.hand
    do: move card to top(finishers).hand

setup: deal(seat(1))

flow: |
  play_deal(seat(1))
  repeat deals - 1 times:
    let president = first(finishers)
    let scum = top(finishers)
    deal(president)
    say "{scum}, the Scum, gives their best card to {president}, the President."
    move highest(scum.hand, height(it.rank)) to president.hand
    president act give
    play_deal(president)

score: me.points

strategies:
  climber:
    help: Sheds its lowest rank, and keeps sets together.
    score:
      give: 0 - height(card.rank) - 4 * count(held(card.rank))
      play: 20 - height(rank) - (12 if amount < count(held(rank)) else 0)
