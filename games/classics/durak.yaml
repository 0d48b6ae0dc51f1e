gamedef: 1
game: durak
title: Durak
players: {min: 2, max: 6, default: 3}
include: [parts/four-suits.yaml]

rules: |
  Get rid of your cards. The last player with any is the durak, the fool, and everyone else wins. This is
  the throw-in game, each for themselves, with no passing on of an attack.

  Deal six each from the 36 cards, 6 up to ace. The talon's bottom card lies face up, and its suit is
  trumps. Whoever has the lowest trump shows it and attacks first; if nobody has one, seat 1 does.

  The attacker plays a card at the next player, who beats it with a higher card of its suit or with a
  trump, or else picks up. Then anyone but the defender may throw in a card of a rank that is on the table,
  with first say to the attacker and then leftwards. A bout has at most six attacks, and no more than the
  defender had cards. Cards may still be thrown in after the defender has given up.

  A defender who beats every attack discards them all, and attacks next. One who picks up takes the whole
  table, and the next player attacks. First everyone draws back up to six: the attacker, then the others
  leftwards, and the defender last. With no cards and no talon, you are safe. If the last cards are all
  played in one bout, there is no fool.

card:
  rank: {one_of: [6..10, jack, queen, king, ace]}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: clubs..spades, rank: 6..ace}}

zones:
  talon: {seen_by: nobody}
  turned_up: {when_empty: goes, help: "The trump card under the talon, which is drawn last."}
  hand: {per: player, seen_by: owner, ordered: false}
  attacks: {shown: spread, lingers: true}
  defences: {shown: spread, under: attacks, lingers: true}
  discards: {seen_by: nobody, when_empty: goes}

variables:
  trump: {type: suit, optional: true}
  attacker: {type: player, optional: true}
  giving_up: {type: truth, help: Whether the defender will pick up.}

define:
  defender: attacker.next
  attackers: players_from(attacker) - defender
  beats(card, other as card): card.rank > other.rank if card.suit == other.suit else card.suit == trump
  refill(player): |
    for pile in [talon, turned_up]: draw max(0, 6 - count(player.hand)) from pile to player.hand

  thrown_in: |
    let before = count(attacks)
    for p in attackers where p.hand:
      p may act attack
      if count(attacks) > before: return true
    return false

  bout: |
    let room = min(6, count(defender.hand))
    attacker act attack
    defender act beat, pick_up
    while count(attacks) < room and thrown_in:
      if not giving_up: defender act beat, pick_up
    move attacks + defences to defender.hand if giving_up else discards
    let defended = defender
    for p in attackers + defender:
      refill(p)
      p.eliminated = not p.hand
    attacker = defended.next if giving_up or defended.eliminated else defended
    giving_up = false

actions:
  attack:
    help: Play a card for the defender to beat.
    choose: {card: me.hand}
    ask: {card: Which card do you attack with?}
    require: {rule: not attacks or card.rank in (attacks + defences).rank, why: Its rank is not on the table.}
    do: move card to attacks
  beat:
    label: beat with {card}
    help: Beat the last attack.
    choose: {card: me.hand}
    ask: {card: Which card do you beat it with?}
    require: {rule: "beats(card, top(attacks))", why: "It doesn't beat the {top(attacks)}."}
    do: move card to defences
  pick_up: {help: "Give up, and take the table once the others have thrown in.", do: giving_up = true}

setup: |
  move cards to talon
  shuffle talon
  draw 1 from talon to turned_up
  trump = top(turned_up).suit
  for p in players: refill(p)
  let least = lowest(players.hand where it.suit == trump, it.rank)
  show least to players
  attacker = least.holder if least else seat(1)

flow: |
  while count(players where it.hand) > 1:
    bout

wins: not me.hand

strategies:
  thrifty:
    help: Attacks and defends with its cheapest card, and throws in no trump or ace while the talon lasts.
    score:
      attack: (13 if talon else 40) - position(card.rank) - (20 if card.suit == trump else 0)
      beat: 40 - position(card.rank) - (20 if card.suit == trump else 0)
smart: thrifty

tests:
  - name: Six players take all 36 cards, and the lowest trump attacks
    players: 6
    expect: [count(cards) == 36 and not talon + turned_up, "any(me.hand where it.suit == trump and it.rank == 6)"]

  - name: A card is beaten in suit or by a trump, and only ranks on the table are thrown in
    given: &start
      attacker: seat 1
      trump: spades
      talon: []
      turned_up: []
      seat 1: {hand: [7 of clubs, 7 of hearts, 9 of hearts]}
      seat 2: {hand: [6 of clubs, 8 of clubs, ace of diamonds, 6 of spades]}
      seat 3: {hand: [8 of hearts, 7 of diamonds, king of clubs]}
    moves:
      - attack 7 of clubs
      - {refused: beat with 6 of clubs, why: doesn't beat}
      - {refused: beat with ace of diamonds, why: doesn't beat}
      - beat with 8 of clubs
      - {refused: attack 9 of hearts, why: not on the table}
      - pass
      - attack 8 of hearts
      - beat with 6 of spades
      - expect: seat 1 to move
      - pass
      - pass
    expect: [count(discards) == 4, attacker == seat(2), seat 2 to move]

  - name: Cards are thrown in after the defender gives up, who takes them all and misses a turn
    given: *start
    moves: [attack 7 of clubs, beat with 8 of clubs, attack 7 of hearts, pick up, pass, attack 7 of diamonds, pass, pass]
    expect: [count(seat(2).hand) == 7, not discards, seat 3 to move]

  - name: There are no more attacks than the defender had cards
    given: {<<: *start, seat 2: {hand: [6 of clubs, 8 of clubs]}}
    moves: [attack 7 of clubs, pick up, attack 7 of hearts]
    expect: [count(seat(2).hand) == 4, attacker == seat(3)]

  - name: There are no more than six attacks
    players: 2
    given:
      attacker: seat 1
      trump: spades
      talon: []
      turned_up: []
      seat 1: {hand: [6 of clubs, 6 of hearts, 6 of diamonds, 6 of spades, 7 of hearts, 7 of diamonds, 7 of spades]}
      seat 2: {hand: [7 of clubs, 8 of clubs, 9 of clubs, 10 of clubs, jack of clubs, queen of clubs, king of clubs]}
    moves: [attack 6 of clubs, beat with 7 of clubs, attack 6 of hearts, pick up,
            attack 6 of diamonds, attack 6 of spades, attack 7 of hearts, attack 7 of diamonds]
    expect: [count(seat(2).hand) == 13, not attacks, seat 1 to move]

  - name: The attacker draws first, and the defender last
    given:
      <<: *start
      turned_up: [ace of spades]
      talon: [king of spades, queen of spades, jack of spades, 10 of spades, 9 of spades, 8 of spades, 7 of spades]
    moves: [attack 7 of clubs, beat with 8 of clubs, pass, pass]
    expect:
      - count(seat(1).hand) == 6 and card("10 of spades") in seat(1).hand
      - count(seat(3).hand) == 6 and card("king of spades") in seat(3).hand
      - count(seat(2).hand) == 4 and card("ace of spades") in seat(2).hand

  - name: A defender who goes out is safe, and the last player with cards is the fool
    given:
      <<: *start
      seat 2: {hand: [8 of clubs]}
      seat 3: {hand: [king of clubs]}
    moves: [attack 7 of clubs, beat with 8 of clubs, attack king of clubs, pick up]
    expect: [seat 1 loses, seat 2 wins, seat 3 wins]

  - name: When the last card is beaten with the last card, there is no fool
    players: 2
    given: {attacker: seat 1, trump: spades, talon: [], turned_up: [], seat 1: {hand: [7 of clubs]}, seat 2: {hand: [8 of clubs]}}
    moves: [attack 7 of clubs, beat with 8 of clubs]
    expect: [everyone wins]
