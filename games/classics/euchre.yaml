gamedef: 1
game: euchre
title: Euchre
players: 4
include: [parts/trick-taking.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4, with the 24 cards from nine to ace. Each player is dealt
  five cards, and the top card of the other four is turned up.

  From the dealer's left, each player may order up that card, making its suit trump; the dealer then
  takes it and discards a card. If all four pass, it is turned down and each in turn may name another
  suit. If all pass again, the deal moves on. Whoever made trump may go alone: their partner sits out.

  The jack of trumps (the right bower) is the highest trump. Next comes the other jack of that colour
  (the left bower), which belongs to the trump suit for the whole deal; then ace, king, queen, ten
  and nine. The player on the dealer's left leads, or the next if that one sits out. Follow suit if
  you can. The highest trump, or else the highest card of the suit led, takes the trick and leads.

  The makers score 1 point for three or four tricks and 2 for all five, or 4 for all five alone. With
  fewer than three they are euchred, and the defenders score 2. The first side to 10 points wins.

options:
  target:
    default: 10
    min: 1
    max: 50
    help: The points that win the game.
  stick_the_dealer:
    default: false
    help: The dealer must name a suit when everyone else has passed twice.

zones:
  upcard: {help: The card that offers its suit as trump.}
  buried: {per: player, seen_by: owner, help: The dealer's discard.}

variables:
  dealer: {type: player, optional: true}
  turned: {type: suit, optional: true, help: The suit of the card that was turned up.}
  trump: {type: suit, optional: true}
  maker: {type: player, optional: true, help: Who made trump.}
  alone: {type: truth, help: Whether the maker's partner sits out.}
  tricks: {per: player}
  points: {per: player, help: Partners always have the same points.}

define:
  partner(player): player.left.left
  side(player): "[player, partner(player)]"
  takes_part(player): not (alone and player == partner(maker))

  is_red(suit): suit in [diamonds, hearts]
  is_bower(card, suit): card.rank == jack and is_red(card.suit) == is_red(suit)
  suit_of(card): trump if is_bower(card, trump) else card.suit
  is_trump(card): suit_of(card) == trump
  strength(card): |
    if is_bower(card, trump):
      return 15 if card.suit == trump else 14
    return position(card.rank)

  deal: |
    move cards where it.rank >= 9 to deck
    shuffle deck
    for p in players:
      draw 5 from deck to p.hand
      p.tricks = 0
    draw 1 from deck to upcard
    trump = none
    maker = none
    alone = false

  bid: |
    say "{dealer} deals, and turns up the {upcard}."
    turned = top(upcard).suit
    for p in players_from(dealer.left):
      p may act order_up
      if maker:
        return
    flip upcard
    for p in players_from(dealer.left):
      if p == dealer and stick_the_dealer:
        p act name_trump
      else:
        p may act name_trump
      if maker:
        return

  make_trump(suit): |
    trump = suit
    maker = me
    say "{me} makes {trump} trump."
    act go_alone, with_partner

  play_deal: |
    leader = first(players_from(dealer.left) where takes_part(it))
    repeat 5 times:
      play_trick
      leader.tricks += 1
    let taken = sum(side(maker).tricks)
    if taken < 3:
      say "The makers take {taken} of the five tricks, and are euchred."
      award(maker.left, 2)
    elif taken < 5:
      say "The makers take {taken} tricks."
      award(maker, 1)
    else:
      say "The makers take all five tricks."
      award(maker, 4 if alone else 2)

  award(player, amount as number): |
    for p in side(player):
      p.points += amount
    say "{side(player)} score {amount}, and have {player.points}."

actions:
  order_up:
    label: order up
    help: Make the upcard's suit trump. The dealer takes the card.
    do: |
      make_trump(turned)
      if takes_part(dealer):
        move upcard to dealer.hand
        dealer act discard
  name_trump:
    label: name {suit}
    help: Make another suit trump.
    choose:
      suit: every(suit)
    require:
      - rule: suit != turned
        why: "The table has turned {suit} down."
    do: make_trump(suit)
  go_alone:
    label: go alone
    help: Play without your partner, for 4 points if you take every trick.
    do: |
      alone = true
      say "{partner(me)} sits out."
  with_partner:
    label: play with partner
    do: alone = false
  discard:
    help: Go back down to five cards.
    choose:
      card: me.hand
    do: move card to me.buried

setup: |
  dealer = seat(4)
  deal

flow: |
  while true:
    bid
    if maker:
      play_deal
    else:
      say "Everyone has passed twice, so the cards are thrown in."
    if max(players.points) >= target:
      end game
    dealer = dealer.left
    deal

score: me.points
