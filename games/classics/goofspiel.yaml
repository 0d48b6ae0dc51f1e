gamedef: 1
game: goofspiel
title: Goofspiel
players: {min: 2, max: 3}
include: [parts/standard-deck.yaml]

rules: |
  Win prizes by sealed bids.

  The diamonds are shuffled to be the prizes, and each player takes all of another suit. Cards are worth
  1 for the ace up to 13 for the king.

  Turn up a prize. Everyone picks a card in secret, and the bids are shown together. The highest bid takes
  the prize; if the highest bids tie, nobody does. Each card is bid only once, so the last round plays
  itself.

  Score the value of your prizes. The highest total wins.

options:
  ties:
    one_of: [discard, carry_over]
    default: discard
    help: Whether a tied prize is thrown away, or goes to the winner of the next round.

zones:
  prizes: {seen_by: nobody}
  on_offer: {ordered: false}
  hand: {per: player, seen_by: owner, ordered: false}
  sealed: {per: player, seen_by: owner, ordered: false, help: The bid that is not yet shown.}
  spent: {per: player, help: The bids that have been shown.}
  won: {per: player, ordered: false}
  discarded: {ordered: false}

define:
  worth(card): 1 if card.rank == ace else position(card.rank) + 1
  suit_of(player): nth([clubs, spades, hearts], player.seat)
  last_bid(player): worth(top(player.spent))

  award_prize: |
    let best = highest(players, last_bid(it))
    if count(players where last_bid(it) == last_bid(best)) == 1:
      say "{best} wins the {on_offer}"
      move on_offer to best.won
    else:
      say "The bids tie at {last_bid(best)}"
      if ties == discard:
        move on_offer to discarded

setup: |
  move cards where it.suit == diamonds to prizes
  shuffle prizes
  for p in players:
    move cards where it.suit == suit_of(p) to p.hand

flow: |
  while prizes:
    draw 1 from prizes to on_offer
    for p in players:
      if count(p.hand) == 1:
        move p.hand to p.sealed
      else:
        p secretly choose bid in p.hand:
          move bid to p.sealed
    for p in players:
      move p.sealed to p.spent
    award_prize

score: sum(worth(c) for c in me.won)
