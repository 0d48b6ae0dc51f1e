gamedef: 1
game: hearts
title: Hearts
players: 4
include: [parts/trick-taking.yaml]

rules: |
  Avoid taking hearts, which cost 1 point each, and the queen of spades, which costs 13.

  Deal thirteen cards each. Everyone passes three cards before looking at those they are given: to the
  left on the first deal, then to the right, then across. On every fourth deal nobody passes.

  The 2 of clubs leads. Follow suit if you can; the highest card of the suit led takes the trick, and its
  player leads next. You may not play a penalty card to the first trick, nor lead a heart before a penalty
  card has been played, unless you hold nothing else.

  Take all 26 points and you shoot the moon: you score nothing and everyone else scores 26. The game ends
  after the deal in which someone reaches {play_to}, and the lowest score wins.

options:
  play_to:
    default: 100
    min: 1
    help: The game ends once someone has this many points. 1 plays a single deal.
  passing:
    one_of: [in_rotation, at_random, never]
    default: in_rotation
    help: How the direction of each deal's pass is settled.

zones:
  outgoing_cards: {per: player, seen_by: owner, ordered: false, help: The cards being passed on.}

variables:
  deals: {shown: false, help: How many deals have begun.}
  direction: {one_of: [left, right, across, hold], default: hold, help: Where cards are passed this deal.}
  hearts_broken: {type: truth}
  points: {per: player, help: Penalty points from the deals so far.}

shows:
  table: {Deal: deals}
  player: {Points: player.points, This deal: penalty(player.won)}

define:
  is_penalty(card): card.suit == hearts or card == card("queen of spades")
  penalty(cards): count(cards where it.suit == hearts) + (13 if card("queen of spades") in cards else 0)
  danger(card): strength(card) + (20 if card.suit == spades and card.rank >= queen else 0)
  first_trick: not players.won
  holds_only_hearts: all(me.hand where it.suit == hearts)
  holds_only_penalties: all(me.hand where is_penalty(it))
  receiver(player): |
    player.left if direction == left else player.right if direction == right else player.left.left

  deal: |
    deals += 1
    hearts_broken = false
    move cards to deck
    shuffle deck
    for p in players:
      draw 13 from deck to p.hand
    if passing == in_rotation:
      direction = nth(every(direction), (deals - 1) % 4 + 1)
    elif passing == at_random:
      direction = random(every(direction))

  pass_cards: |
    say "Pass three cards {direction}"
    for p in players:
      p secretly choose 3 gifts in p.hand asking "Which three cards go to {receiver(p)}?":
        move gifts to p.outgoing_cards
    for p in players:
      move p.outgoing_cards to receiver(p).hand

  play_deal: |
    if direction != hold:
      pass_cards
    for p in players:
      if announce(card("2 of clubs") in p.hand):
        leader = p
    while leader.hand:
      play_trick
    for p in players:
      let taken = penalty(p.won)
      if taken == 26:
        say "{p} shoots the moon"
        for other in players where other != p:
          other.points += 26
      elif taken:
        say "{p} scores {taken}"
        p.points += taken

actions:
  play:
    help: Play a card to the trick.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: not (first_trick and led == none) or card == card("2 of clubs")
        why: The 2 of clubs leads to the first trick.
      - rule: follows_suit(card)
        why: "You must follow suit: {led} were led."
      - rule: not first_trick or not is_penalty(card) or holds_only_penalties
        why: No penalty card may be played to the first trick.
      - rule: led != none or hearts_broken or card.suit != hearts or holds_only_hearts
        why: Hearts can't be led until a heart or the queen of spades has been played.
    do: |
      if is_penalty(card):
        if first_trick and announce(not any(me.hand where not is_penalty(it))):
          say "{me} has nothing but penalty cards"
        elif led == none and card.suit == hearts and not hearts_broken:
          if announce(not any(me.hand where it.suit != hearts)):
            say "{me} has nothing but hearts"
        hearts_broken = true
      play_to_trick(card)

setup: deal

flow: |
  play_deal
  while max(players.points) < play_to:
    deal
    play_deal

score: me.points
winner: lowest

strategies:
  ducking:
    help: Passes its dangerous cards, leads low, and plays the highest card that won't take the trick.
    score:
      gifts: danger(gifts)
      play: |
        if led == none:
          return -danger(card)
        if card.suit != led or card.rank < winning_card.rank:
          return danger(card)
        return -danger(card)
smart: ducking

tests:
  - name: The 2 of clubs leads, suit is followed, and the first trick is safe
    options: {passing: never}
    given:
      seat 1: {hand: [ace of spades, queen of spades, 5 of hearts]}
      seat 2: {hand: [2 of clubs, 9 of clubs, 4 of hearts]}
      seat 3: {hand: [king of clubs, 3 of diamonds, 6 of hearts]}
      seat 4: {hand: [5 of clubs, 4 of diamonds, 7 of hearts]}
    moves:
      - {refused: play 9 of clubs, why: The 2 of clubs leads}
      - play 2 of clubs
      - {refused: play 3 of diamonds, why: follow suit}
      - play king of clubs
      - play 5 of clubs
      - {refused: play queen of spades, why: first trick}
      - {refused: play 5 of hearts, why: first trick}
      - play ace of spades
      - {refused: play 6 of hearts, why: Hearts can't be led}
    expect:
      - count(seat(3).won) == 4
      - seat 3 to move

  - name: The queen of spades breaks hearts, and costs 13
    options: {passing: never, play_to: 1}
    given:
      seat 1: {hand: [2 of clubs, 3 of diamonds, 2 of hearts, 2 of spades]}
      seat 2: {hand: [ace of clubs, ace of diamonds, 3 of hearts, 3 of spades]}
      seat 3: {hand: [3 of clubs, queen of spades, 4 of hearts, 4 of spades]}
      seat 4: {hand: [4 of clubs, 4 of diamonds, 5 of hearts, 5 of spades]}
    moves:
      - play 2 of clubs
      - play ace of clubs
      - play 3 of clubs
      - play 4 of clubs
      - play ace of diamonds
      - play queen of spades
      - play 4 of diamonds
      - play 3 of diamonds
      - play 3 of hearts
      - play 4 of hearts
      - play 5 of hearts
      - play 2 of hearts
      - play 5 of spades
      - play 2 of spades
      - play 3 of spades
      - play 4 of spades
    expect:
      - score(seat(2)) == 13 and score(seat(4)) == 4
      - seat 1 wins
      - seat 3 wins

  - name: With nothing else, a heart may be played to the first trick
    options: {passing: never}
    given:
      seat 1: {hand: [2 of clubs, 2 of spades]}
      seat 2: {hand: [ace of clubs, 3 of hearts]}
      seat 3: {hand: [4 of hearts, queen of spades]}
      seat 4: {hand: [4 of clubs, 4 of diamonds]}
    moves: [play 2 of clubs, play ace of clubs, play 4 of hearts, play 4 of clubs]
    expect:
      - hearts_broken

  - name: With nothing else, a heart may be led before hearts are broken
    options: {passing: never}
    given:
      seat 1: {hand: [2 of clubs, 2 of spades]}
      seat 2: {hand: [ace of clubs, 3 of hearts]}
      seat 3: {hand: [3 of clubs, 3 of spades]}
      seat 4: {hand: [4 of clubs, 4 of spades]}
    moves: [play 2 of clubs, play ace of clubs, play 3 of clubs, play 4 of clubs, play 3 of hearts]
    expect:
      - led == hearts

  - name: Everyone chooses what to pass before receiving anything
    given:
      seat 1: {hand: [2 of clubs, 3 of clubs, 4 of clubs]}
      seat 2: {hand: [2 of diamonds, 3 of diamonds, 4 of diamonds]}
      seat 3: {hand: [2 of hearts, 3 of hearts, 4 of hearts]}
      seat 4: {hand: [2 of spades, 3 of spades, 4 of spades]}
    moves:
      - 2 of clubs
      - 3 of clubs
      - 4 of clubs
      - refused: 2 of clubs
      - 2 of diamonds
      - 3 of diamonds
      - 4 of diamonds
      - 2 of hearts
      - 3 of hearts
      - 4 of hearts
      - 2 of spades
      - 3 of spades
      - 4 of spades
    expect:
      - count(seat(1).hand where it.suit == spades) == 3
      - seat 2 to move

  - name: Shooting the moon gives the others 26, and 100 ends the game
    options: {passing: never}
    given:
      seat 1:
        hand: [2 of clubs]
        points: 74
      seat 2:
        hand: [ace of clubs]
        won: [2 of hearts, 3 of hearts, 4 of hearts, 5 of hearts, 6 of hearts, 7 of hearts, 8 of hearts,
              9 of hearts, 10 of hearts, jack of hearts, queen of hearts, king of hearts]
        points: 20
      seat 3: {hand: [ace of hearts]}
      seat 4: {hand: [queen of spades]}
    moves: [play 2 of clubs, play ace of clubs, play ace of hearts, play queen of spades]
    expect:
      - score(seat(1)) == 100 and score(seat(2)) == 20 and score(seat(3)) == 26
      - seat 2 wins

  - name: Below 100 there is another deal, which passes to the right
    given:
      direction: hold
      seat 1: {hand: [2 of clubs], points: 99}
      seat 2: {hand: [3 of clubs]}
      seat 3: {hand: [4 of clubs]}
      seat 4: {hand: [5 of clubs]}
    moves: [play 2 of clubs, play 3 of clubs, play 4 of clubs, play 5 of clubs]
    expect:
      - direction == right
      - all(players where count(it.hand) == 13)
