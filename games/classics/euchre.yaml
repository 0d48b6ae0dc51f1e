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
  fewer than three they are euchred, and the defenders score 2. The first side to {target} points wins.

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
  upcard: {when_empty: goes, help: The card that offers its suit as trump.}
  buried: {per: player, seen_by: owner, help: The dealer's discard.}

variables:
  dealer: {type: player, optional: true}
  turned: {type: suit, optional: true, help: The suit of the card that was turned up.}
  trump: {type: suit, optional: true}
  maker: {type: player, optional: true, help: Who made trump.}
  alone: {type: truth, help: Whether the maker's partner sits out.}
  tricks: {per: player}
  points: {per: player, help: Partners always have the same points.}

shows:
  player: {Points: player.points}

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

  # For the bot: how good a card is, and how good a hand would be with this suit as trump.
  power(card): strength(card) + (20 if is_trump(card) else 0)
  promise(suit): |
    let bowers = me.hand where is_bower(it, suit)
    let trumps = me.hand - bowers where it.suit == suit
    return 3 * count(bowers) + 2 * count(trumps) + count(me.hand where it.rank == ace)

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
    label: order up ({turned})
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
    ask: {suit: Which suit do you make trump?}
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
    ask: {card: Which card do you discard?}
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

strategies:
  steady:
    help: Bids on about three good trumps, takes tricks cheaply, and leaves its partner's tricks alone.
    score:
      order_up: 2 * (promise(turned) + (2 if dealer in side(me) else -2)) - 15
      name_trump: 2 * promise(suit) - 15
      go_alone: 2 * promise(trump) - 25
      discard: -power(card)
      play: |
        if not trick:
          return power(card) if me in side(maker) or not is_trump(card) else 0
        let best = winning_card
        let beats = suit_of(card) in [led, trump] and power(card) > power(best)
        return (100 if beats and best.holder != partner(me) else 0) - power(card)
smart: steady

x-deals:
  strong-first-hand: &strong-first-hand
    upcard: [9 of hearts]
    seat 1:
      hand: [jack of hearts, jack of diamonds, ace of hearts, king of hearts, ace of diamonds]
    seat 2:
      hand: [9 of clubs, 10 of clubs, queen of clubs, king of clubs, ace of clubs]
    seat 3:
      hand: [9 of spades, 10 of spades, queen of spades, king of spades, ace of spades]
    seat 4:
      hand: [queen of hearts, 9 of diamonds, 10 of diamonds, queen of diamonds, jack of spades]
  spread-trumps: &spread-trumps
    upcard: [9 of hearts]
    seat 1:
      hand: [jack of diamonds, ace of diamonds, 9 of clubs, ace of clubs, ace of spades]
    seat 2:
      hand: [jack of hearts, 9 of diamonds, 10 of clubs, 10 of spades, king of spades]
    seat 3:
      hand: [ace of hearts, 10 of diamonds, queen of clubs, 9 of spades, queen of spades]
    seat 4:
      hand: [king of hearts, queen of diamonds, king of diamonds, king of clubs, jack of spades]

tests:
  - name: Five cards each are dealt from the nines to the aces
    expect:
      - all(players where count(it.hand) == 5)
      - count(upcard) == 1
      - count(deck) == 3
      - all(players.hand + upcard + deck where it.rank >= 9)
      - seat 1 to move

  - name: The dealer takes an ordered card and discards
    given: *strong-first-hand
    moves:
      - pass
      - order up
      - play with partner
      - expect: seat 4 to move
      - discard jack of spades
    expect:
      - trump == hearts
      - maker == seat(2)
      - card("9 of hearts") in seat(4).hand
      - count(seat(4).hand) == 5
      - seat 1 to move

  - name: A suit that was turned down can't be named
    given: *strong-first-hand
    moves:
      - refused: name spades
      - pass
      - pass
      - pass
      - pass
      - refused: name hearts
        why: turned hearts down
      - name spades
      - play with partner
    expect:
      - trump == spades
      - card("9 of hearts") not in seat(4).hand
      - seat 1 to move

  - name: After eight passes the deal moves on
    moves: [pass, pass, pass, pass, pass, pass, pass, pass]
    expect:
      - dealer == seat(1)
      - sum(players.points) == 0
      - seat 2 to move

  - name: A stuck dealer must name a suit
    options: {stick_the_dealer: true}
    moves: [pass, pass, pass, pass, pass, pass, pass]
    refused: [pass]
    expect:
      - seat 4 to move

  - name: The left bower leads trumps, beats the ace and loses to the right bower
    given: *spread-trumps
    moves:
      - order up
      - play with partner
      - discard jack of spades
      - play jack of diamonds
      - refused: play 9 of diamonds
        why: hearts were led
      - play jack of hearts
      - play ace of hearts
      - play king of hearts
    expect:
      - seat(2).tricks == 1
      - strength(card("jack of diamonds")) > strength(card("ace of hearts"))
      - seat 2 to move

  - name: The left bower doesn't follow its printed suit
    given:
      <<: *spread-trumps
      dealer: seat 1
    moves:
      - order up
      - play with partner
      - discard 9 of clubs
      - play 9 of diamonds
      - play 10 of diamonds
      - play king of diamonds
      - refused: play jack of diamonds
        why: diamonds were led
      - play ace of diamonds
    expect:
      - seat(1).tricks == 1

  - name: Five tricks score 2 for both partners, who win together
    given:
      <<: *strong-first-hand
      seat 1: {hand: [jack of hearts, jack of diamonds, ace of hearts, king of hearts, ace of diamonds], points: 8}
      seat 3: {hand: [9 of spades, 10 of spades, queen of spades, king of spades, ace of spades], points: 8}
    moves:
      - order up
      - play with partner
      - discard jack of spades
      - play jack of hearts
      - play 9 of clubs
      - play 9 of spades
      - play queen of hearts
      - play jack of diamonds
      - play 10 of clubs
      - play 10 of spades
      - play 9 of hearts
      - play ace of hearts
      - play queen of clubs
      - play queen of spades
      - play 9 of diamonds
      - play king of hearts
      - play king of clubs
      - play king of spades
      - play 10 of diamonds
      - play ace of diamonds
      - play ace of clubs
      - play ace of spades
      - play queen of diamonds
    expect:
      - score(seat(3)) == 10
      - seat 1 wins
      - seat 3 wins
      - seat 2 loses

  - name: Five tricks alone score 4, and the partner sits out
    given: *strong-first-hand
    moves:
      - order up
      - go alone
      - discard jack of spades
      - play jack of hearts
      - play 9 of clubs
      - play queen of hearts
      - play jack of diamonds
      - play 10 of clubs
      - play 9 of hearts
      - play ace of hearts
      - play queen of clubs
      - play 9 of diamonds
      - play king of hearts
      - play king of clubs
      - play 10 of diamonds
      - play ace of diamonds
      - play ace of clubs
      - play queen of diamonds
    expect:
      - seat(1).points == 4
      - seat(3).points == 4
      - seat(2).points == 0

  - name: When the dealer's left sits out, the next player leads
    given: *strong-first-hand
    moves: [pass, pass, order up, go alone, discard jack of spades]
    expect:
      - seat 2 to move

  - name: A dealer who sits out leaves the upcard
    given: *strong-first-hand
    moves: [pass, order up, go alone]
    expect:
      - count(upcard) == 1
      - seat 1 to move

  - name: Three tricks between partners score 1
    given: *spread-trumps
    moves:
      - order up
      - play with partner
      - discard jack of spades
      - play ace of clubs
      - play 10 of clubs
      - play queen of clubs
      - play king of clubs
      - play ace of diamonds
      - play 9 of diamonds
      - play 10 of diamonds
      - play queen of diamonds
      - play 9 of clubs
      - play 10 of spades
      - play ace of hearts
      - play king of diamonds
      - play 9 of spades
      - play king of hearts
      - play ace of spades
      - play king of spades
      - play 9 of hearts
      - play jack of diamonds
      - play jack of hearts
      - play queen of spades
    expect:
      - seat(1).points == 1
      - seat(3).points == 1
      - seat(4).points == 0

  - name: Makers with two tricks are euchred
    given: *spread-trumps
    moves:
      - pass
      - order up
      - play with partner
      - discard jack of spades
      - play ace of clubs
      - play 10 of clubs
      - play queen of clubs
      - play king of clubs
      - play ace of diamonds
      - play 9 of diamonds
      - play 10 of diamonds
      - play queen of diamonds
      - play 9 of clubs
      - play 10 of spades
      - play ace of hearts
      - play king of diamonds
      - play 9 of spades
      - play king of hearts
      - play ace of spades
      - play king of spades
      - play 9 of hearts
      - play jack of diamonds
      - play jack of hearts
      - play queen of spades
    expect:
      - seat(1).points == 2
      - seat(3).points == 2
      - seat(2).points == 0
