gamedef: 1
part: partnerships
include: [trick-play.yaml]

# Tricks with trumps, for two pairs. A game brings its cards and its `sides`, and declares `worth` again
# if it counts the cards in tricks.

variables:
  dealer: {type: player, optional: true}
  trump: {type: suit, optional: true}
  points: {per: side, shown: false, logged: true}

shows:
  player: {Points: player.points}

define:
  is_trump(card): card.suit == trump
  worth(card): 0
  beats(card, other as card): strength(card) > strength(other) if card.suit == other.suit else is_trump(card)
  partner_is_winning: winning_card.holder.side == me.side
  tricks(pair as players): count(pair.won) // 4
  card_points(pair as players): sum(worth(c) for c in pair.won)

  pass_the_deal: |
    dealer = dealer.left if dealer else seat(4)
    leader = dealer.left
    trump = none
    move cards to deck
    shuffle deck

  turn_up_trump: |
    show first(deck) to players
    trump = first(deck).suit
    say "{dealer} deals, and keeps the last card: {trump} are trumps"

  deal_each(size as number): |
    for p in players_from(leader):
      draw size from deck to p.hand

  # For the bots.
  is_master(card): not any(cards - players.won - trick - me.hand where it.suit == card.suit and beats(it, card))
  steady_play(card): |
    let cost = strength(card) + worth(card) + (40 if is_trump(card) else 0)
    let last = count(trick) == 3
    if led == none:
      return 100 + worth(card) if is_master(card) else -cost
    if partner_is_winning and (last or is_master(winning_card)):
      return 3 * worth(card) - cost
    if beats(card, winning_card) and (last or is_master(card) or card.suit != led):
      return 200 - cost
    return strength(card) - 2 * worth(card) if beats(card, winning_card) and count(trick) == 2 else -cost

strategies:
  steady:
    help: Cashes its sure winners, wins as cheaply as it can, and feeds points to its partner's tricks.
    score:
      play: steady_play(card)
