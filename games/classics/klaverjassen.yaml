gamedef: 1
game: klaverjassen
title: Klaverjassen
players: 4
include: [parts/piquet-deck.yaml, parts/partnerships.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4, with eight cards each. The dealer's left must name trumps,
  which makes that side the makers, and then leads.

  Trumps run jack (worth 20), 9 (14), ace (11), 10 (10), king (4), queen (3), 8, 7. Other suits run
  ace (11), 10 (10), king (4), queen (3), jack (2), 9, 8, 7. The last trick is worth 10, for 162 in all.

  Follow suit if you can, and when trumps are led, beat the best so far if you can. If you can't follow:
  - By Amsterdam rules you must take the trick with a trump if you can, unless your partner is winning it.
    You may play a trump too low to take it only when you have no other choice.
  - By Rotterdam rules you must always play a trump if you have one, and one that takes the trick if you can.

  A trick also earns its winner any roem that it holds: 20 for a run of three in a suit, or 50 for four,
  in the order 7, 8, 9, 10, jack, queen, king, ace; 20 for the king and queen of trumps; 100 for four
  10s, queens, kings or aces; and 200 for four jacks. Taking every trick earns 100.

  If the makers have more than the others, roem included, each side scores what it has. If not, they are
  wet, and the others score it all. The side with more points after {deals} deals wins.

options:
  deals: {default: 16, min: 1, max: 64, help: How many deals are played.}
  city: {one_of: [amsterdam, rotterdam], default: amsterdam, help: Whose rules say when you must trump.}

card:
  height: {by: rank, jack: 10, queen: 11, king: 12, 10: 13, ace: 14, help: Its place in a plain suit.}
  value: {by: rank, ace: 11, 10: 10, king: 4, queen: 3, jack: 2, default: 0, help: Its worth in a plain suit.}

layout: {corner: rank, hide: [height, value]}

display:
  sort: [suit, height]

sides: {north_south: "me.seat in [1, 3]", east_west: "me.seat in [2, 4]"}

variables:
  roem: {per: side, help: Bonuses earned in this deal.}

shows:
  player: {Card points: card_points(player.side)}

define:
  worth(card): |
    20 if is_trump(card) and card.rank == jack else 14 if is_trump(card) and card.rank == 9 else card.value
  strength(card): card.height + (20 if is_trump(card) and card.rank in [9, jack] else 0)

  cannot_follow: led != none and led not in me.hand.suit
  winning_trumps: me.hand where is_trump(it) and beats(it, winning_card)
  must_overtrump: led == trump or (cannot_follow and (city == rotterdam or not partner_is_winning))
  undertrumps(card): cannot_follow and is_trump(card) and not beats(card, winning_card)

  run_from(card, cards, length as number): |
    count(cards where it.suit == card.suit and position(it.rank) - position(card.rank) in 0..length - 1) == length
  roem_in(cards): |
    if all(cards where it.rank == first(cards).rank):
      return 200 if first(cards).rank == jack else 100 if first(cards).rank >= 10 else 0
    let run = 50 if any(cards where run_from(it, cards, 4)) else 20 if any(cards where run_from(it, cards, 3)) else 0
    return run + (20 if count(cards where is_trump(it) and it.rank in [queen, king]) == 2 else 0)
  earn(player, amount as number): |
    player.roem += amount
    say "{player} earns {amount} roem"
  total(player): card_points(player.side) + player.roem + (10 if player.side == leader.side else 0)

  deal: |
    pass_the_deal
    deal_each(8)
    for p in players:
      p.roem = 0

  play_deal: |
    let maker = leader
    let other = maker.left
    maker act name_trump
    while leader.hand:
      play_trick
    if not leader.left.side.won:
      earn(leader, 100)
    let made = total(maker)
    let against = total(other)
    say "The makers have {made}, against {against}"
    other.points += against
    if made > against:
      maker.points += made
    else:
      say "The makers are wet"
      other.points += made

actions:
  name_trump:
    label: name {suit}
    help: Name trumps. Your side must then take more than half of the points.
    choose: {suit: every(suit)}
    ask: {suit: Which suit do you make trumps?}
    do: trump = suit
  play:
    help: Play a card to the trick.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    require:
      - rule: follows_suit(card)
        why: "You must follow suit: {led} were led."
      - rule: not must_overtrump or not winning_trumps or card in winning_trumps
        why: "You must beat the {winning_card} with a trump."
      - rule: city == amsterdam or not cannot_follow or is_trump(card) or trump not in me.hand.suit
        why: You must play a trump, even one that is too low.
      - rule: city == rotterdam or not undertrumps(card) or all(me.hand where undertrumps(it))
        why: You may not undertrump while you have another choice.
    do: |
      play_to_trick(card)
      if count(trick) == 4 and roem_in(trick):
        earn(winning_card.holder, roem_in(trick))

setup: deal

flow: |
  play_deal
  repeat deals - 1 times:
    deal
    play_deal

score: me.points

strategies:
  long_suit:
    help: Names its longest suit, counting a jack and a 9 for more, and then plays like `steady`.
    score:
      name_trump: sum(5 if c.rank == jack else 4 if c.rank == 9 else 3 for c in me.hand where c.suit == suit)
      play: steady_play(card)
smart: long_suit

tests:
  - name: The jack and 9 of trumps beat the ace, and a trump lead must be beaten, even a partner's
    given:
      seat 1: {hand: [ace of spades, 7 of clubs]}
      seat 2: {hand: [10 of spades, 8 of clubs]}
      seat 3: {hand: [9 of spades, king of spades]}
      seat 4: {hand: [jack of spades, 7 of spades]}
    moves:
      - name spades
      - play ace of spades
      - {refused: play 8 of clubs, why: follow suit}
      - play 10 of spades
      - {refused: play king of spades, why: must beat the ace of spades}
      - play 9 of spades
      - {refused: play 7 of spades, why: must beat the 9 of spades}
      - play jack of spades
    expect: [card_points(east_west) == 11 + 10 + 14 + 20, seat(2).roem == 20, seat 4 to move]

  - name: In a plain suit a 10 beats a king, and nobody has to beat anything
    given:
      seat 1: {hand: [king of hearts, 7 of clubs]}
      seat 2: {hand: [ace of hearts, 7 of hearts]}
      seat 3: {hand: [10 of hearts, jack of spades]}
      seat 4: {hand: [jack of hearts, 8 of clubs]}
    moves: [name spades, play king of hearts, play 7 of hearts, {refused: play jack of spades, why: follow suit},
            play 10 of hearts, play jack of hearts]
    expect: [card_points(north_south) == 4 + 10 + 2, seat(1).roem == 0, seat 3 to move]

  - name: Amsterdam makes you trump an opponent, and forbids undertrumping, but spares a partner's trick
    given: &ruffed
      seat 1: {hand: [ace of hearts, 7 of clubs, 7 of diamonds]}
      seat 2: {hand: [10 of spades, 8 of clubs, 8 of diamonds]}
      seat 3: {hand: [7 of spades, 9 of clubs, 9 of diamonds]}
      seat 4: {hand: [jack of spades, 8 of spades, 10 of clubs]}
    moves:
      - name spades
      - play ace of hearts
      - {refused: play 8 of clubs, why: must beat}
      - play 10 of spades
      - {refused: play 7 of spades, why: undertrump}
      - play 9 of clubs
      - {refused: play 8 of spades, why: undertrump}
      - play 10 of clubs
    expect: [seat 2 to move]

  - name: Rotterdam makes you undertrump, and overtrump your partner
    options: {city: rotterdam}
    given: *ruffed
    moves:
      - name spades
      - play ace of hearts
      - play 10 of spades
      - {refused: play 9 of clubs, why: must play a trump}
      - play 7 of spades
      - {refused: play 10 of clubs, why: must beat}
      - {refused: play 8 of spades, why: must beat}
      - play jack of spades
    expect: [seat 4 to move]

  - name: With only low trumps you undertrump, and you may overtrump your partner
    given: {<<: *ruffed, seat 3: {hand: [7 of spades, queen of spades, king of spades]}}
    moves: [name spades, play ace of hearts, play 10 of spades, play 7 of spades, play jack of spades]
    expect: [seat 4 to move]

  - name: Roem counts runs in the natural order, the trump king and queen, and fours
    moves: [name spades]
    expect:
      - roem_in(cards where it.suit == hearts and it.rank <= 10) == 50
      - roem_in(cards where it.suit == spades and it.rank >= jack) == 50 + 20
      - roem_in(cards where it.suit == spades and it.rank in [7, jack, queen, king]) == 20 + 20
      - roem_in(cards where it.suit == spades and it.rank in [7, 10, queen, king]) == 20
      - roem_in(cards where it.suit == hearts and it.rank in [7, 10, king, ace]) == 0
      - roem_in(cards where it.rank == jack) == 200
      - roem_in(cards where it.rank == 10) == 100
      - roem_in(cards where it.rank == 9) == 0

  - name: Makers who are ahead keep their points, with 10 for the last trick
    options: {deals: 1}
    given: &ending
      seat 1: {hand: [ace of hearts]}
      seat 2: {hand: [7 of hearts], won: [jack of spades]}
      seat 3: {hand: [7 of clubs]}
      seat 4: {hand: [8 of clubs]}
    moves: &last [name spades, play ace of hearts, play 7 of hearts, play 7 of clubs, play 8 of clubs]
    expect: ["players.points == [21, 20, 21, 20]", seat 1 wins]

  - name: Makers who only tie are wet, and lose their roem too
    options: {deals: 1}
    given:
      <<: *ending
      north_south roem: 20
      seat 4: {hand: [8 of clubs], won: [ace of clubs, 10 of clubs]}
    moves: *last
    expect: ["players.points == [0, 82, 0, 82]"]

  - name: Every trick earns 100, and the next player names trumps
    given: {<<: *ending, seat 2: {hand: [7 of hearts]}}
    moves: *last
    expect: ["players.points == [121, 0, 121, 0]", seat(1).roem == 0, seat 2 to move]
