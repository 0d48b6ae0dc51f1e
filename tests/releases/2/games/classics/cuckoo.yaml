gamedef: 1
game: cuckoo
title: Cuckoo
players: {min: 3, max: 8, default: 6}
include: [parts/ace-low.yaml, parts/lives.yaml]

rules: |
  Don't be left with the lowest card. Kings are high, aces are low, and suits don't matter.

  Deal one card each. From the dealer's left, each player may keep their card or swap it with the next
  player, who can refuse only by showing a king. The dealer goes last, and swaps with the top card of the
  deck, unless that turns out to be a king.

  Then all cards are shown, and everyone with the lowest rank loses one of their three lives. The deal
  passes to the left. With no lives you are out, and the last player left wins. A deal that would put
  everyone out doesn't count.

define:
  held(player): top(player.hand)
  on_offer: top(deck) if me == dealer else held(me.next)
  least: min(still_in.hand.rank)

  deal: |
    gather_cards
    for p in still_in:
      draw 1 from deck to p.hand

  play_deal: |
    for p in players_from(dealer.left) where p in still_in:
      p act keep, swap
    show still_in.hand to players
    lose_a_life(still_in where held(it).rank == least)

actions:
  keep: {help: Keep your card., do: "return"}
  swap:
    help: Swap with the next player, or with the deck if you are the dealer.
    do: |
      let other = on_offer
      if announce(other.rank == king):
        show other to players
        say "Cuckoo! A king stops {me}"
      else:
        swap held(me) with other

setup: deal

flow: |
  play_deal
  while count(still_in) > 1:
    deal
    play_deal

wins: not me.eliminated

strategies:
  odds:
    help: Swaps when the card that it would get is less likely to be the lowest than its own.
    score:
      swap: chance(held(me).rank == least) - chance(on_offer.rank <= least)
smart: odds

tests:
  - name: A low card is passed along, and whoever ends with it loses a life
    players: 3
    given: &low
      seat 1: {hand: [ace of clubs]}
      seat 2: {hand: [5 of clubs]}
      seat 3: {hand: [queen of clubs]}
    moves: [swap, {expect: card("5 of clubs") in seat(1).hand}, swap, keep]
    expect: ["players.lives_lost == [0, 0, 1]", dealer == seat(1), seat 2 to move]

  - name: A king refuses the swap
    players: 3
    given: {<<: *low, seat 2: {hand: [king of clubs]}}
    moves: [swap, keep, keep]
    expect: ["players.lives_lost == [1, 0, 0]"]

  - name: The dealer swaps with the deck, and all who tie for lowest lose
    players: 3
    given: {<<: *low, deck: [5 of hearts]}
    moves: [swap, swap, swap]
    expect: ["players.lives_lost == [1, 0, 1]"]

  - name: A king from the deck leaves the dealer's card where it is
    players: 3
    given: {<<: *low, deck: [king of hearts]}
    moves: [swap, swap, swap]
    expect: ["players.lives_lost == [0, 0, 1]"]

  - name: A player who is out is passed over, and the last one left wins
    players: 3
    given:
      seat 1: {hand: [2 of clubs]}
      seat 2: {hand: [], lives_lost: 3, eliminated: true}
      seat 3: {hand: [9 of clubs], lives_lost: 2}
    moves: [swap, keep]
    expect: [seat 1 wins, seat 2 loses, seat 3 loses]

  - name: A deal that would put everyone out doesn't count
    players: 3
    options: {lives: 1}
    given:
      seat 1: {hand: [2 of clubs]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [2 of spades]}
    moves: [keep, keep, keep]
    expect: [count(still_in) == 3, seat 2 to move]
