gamedef: 1
game: whist
title: Whist
players: 4
include: [parts/standard-deck.yaml, parts/partnerships.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4. This is short whist, with no points for honours.

  Deal thirteen cards each. The dealer's last card is shown to everyone, and its suit is trumps.

  The dealer's left leads. Follow suit if you can; otherwise play any card. The highest trump takes the
  trick, or else the highest card of the suit led, and its player leads next.

  The side with more tricks scores 1 for each trick over six. The deal passes to the left, and the first
  side to have {target} points wins.

options:
  target: {default: 5, min: 1, max: 100, help: The points that win the game. 1 plays a single deal.}

sides: {north_south: "me.seat in [1, 3]", east_west: "me.seat in [2, 4]"}

shows:
  player: {Tricks: tricks(player.side)}

define:
  deal: |
    pass_the_deal
    turn_up_trump
    deal_each(13)

  play_deal: |
    while leader.hand:
      play_trick
    for p in [seat(1), seat(2)] where tricks(p.side) > 6:
      p.points += tricks(p.side) - 6
      say "{p} and {p.left.left} take {tricks(p.side)} tricks, and have {p.points}"

setup: deal

flow: |
  play_deal
  while max(players.points) < target:
    deal
    play_deal

score: me.points
smart: steady

tests:
  - name: Everyone has thirteen cards, the dealer has a trump, and the dealer's left leads
    expect:
      - all(players where count(it.hand) == 13)
      - dealer == seat(4) and trump in dealer.hand.suit
      - seat 1 to move

  - name: Suit must be followed, nobody has to trump, and the lowest trump beats an ace
    given:
      trump: spades
      seat 1: {hand: [ace of hearts, 2 of clubs]}
      seat 2: {hand: [3 of hearts, ace of spades]}
      seat 3: {hand: [ace of clubs, king of spades]}
      seat 4: {hand: [2 of spades, 3 of clubs]}
    moves:
      - play ace of hearts
      - {refused: play ace of spades, why: follow suit}
      - play 3 of hearts
      - play ace of clubs
      - play 2 of spades
    expect: [count(seat(4).won) == 4, seat 4 to move]

  - name: Partners' tricks add up, eight score 2, and the deal passes left
    given: &eighth
      trump: spades
      seat 1:
        hand: [ace of hearts]
        won: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs, 6 of clubs, 7 of clubs, 8 of clubs, 9 of clubs,
              10 of clubs, jack of clubs, queen of clubs, king of clubs]
      seat 2: {hand: [2 of hearts]}
      seat 3:
        hand: [3 of hearts]
        won: [2 of spades, 3 of spades, 4 of spades, 5 of spades, 6 of spades, 7 of spades, 8 of spades,
              9 of spades, 10 of spades, jack of spades, queen of spades, king of spades, ace of spades,
              2 of diamonds, 3 of diamonds, 4 of diamonds]
      seat 4: {hand: [4 of hearts]}
    moves: &last [play ace of hearts, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [2, 0, 2, 0]", seat 2 to move]

  - name: Five points win for both partners
    given: {<<: *eighth, north_south points: 3, east_west points: 4}
    moves: *last
    expect: [seat 1 wins, seat 3 wins, seat 2 loses, seat 4 loses]
