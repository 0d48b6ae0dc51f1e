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
  after the deal in which someone reaches 100, and the lowest score wins.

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
  deals: {help: How many deals have begun.}
  direction: {one_of: [left, right, across, hold], default: hold, help: Where cards are passed this deal.}
  hearts_broken: {type: truth}
  points: {per: player, help: Penalty points from the deals so far.}

define:
  is_penalty(card): card.suit == hearts or card == card("queen of spades")
  penalty(cards): count(cards where it.suit == hearts) + (13 if card("queen of spades") in cards else 0)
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
      p secretly choose 3 gifts in p.hand:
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
