gamedef: 1
game: pitch
title: Pitch
players: 4
include: [parts/standard-deck.yaml, parts/partnerships.yaml]

rules: |
  Seats 1 and 3 play against seats 2 and 4, with six cards each. The rest of the deck is not used.

  A deal has up to four points, each won in tricks. High and low are the highest and lowest trumps that
  were dealt. Jack is the jack of trumps, if it was dealt. Game goes to the side whose cards count for
  more, with a 10 as 10, an ace 4, a king 3, a queen 2 and a jack 1; on a tie, nobody has it.

  From the dealer's left, each player has one chance to bid 2, 3 or 4 points, or 5, a smudge, which
  promises all four and every trick. A bid must beat the last, but the dealer may take it by matching
  it, and must bid if nobody else has.

  The highest bidder pitches the first card, and its suit is trumps. If you hold the suit led, play that
  suit or a trump; otherwise play any card. The highest trump takes the trick, or else the highest card of
  the suit led.

  The bidders score their points if they have made their bid, or 5 for a smudge, and otherwise lose what
  they bid. The others always score theirs. A side wins by making its bid and having 21 or more. So that
  reckless bidding ends too, a side that sinks to -21 loses.

options:
  target: {default: 21, min: 1, max: 100, help: The points that win the game; as many below nothing lose it.}

card:
  value: {by: rank, 10: 10, ace: 4, king: 3, queen: 2, jack: 1, default: 0, help: What it counts towards game.}

sides: {north_south: "me.seat in [1, 3]", east_west: "me.seat in [2, 4]"}

variables:
  pitcher: {type: player, optional: true, help: Who has bid the most.}
  contract: {help: The highest bid.}
  made: {type: truth, shown: false, help: Whether the last deal's bid was made.}

define:
  worth(card): card.value
  follows_suit(card): led == none or card.suit in [led, trump] or led not in me.hand.suit
  decided: pitcher.points >= target if made else pitcher.points <= -target

  # Trumping says nothing about the rest of a hand.
  play_to_trick(card): |
    move card to me.played
    if trump == none:
      trump = card.suit
      say "{me} pitches {trump}"
    if led == none:
      led = card.suit
    elif card.suit not in [led, trump] and not announce(any(me.hand where it.suit == led)):
      say "{me} has no {led}"

  points_won(player): |
    let trumps = players.won where is_trump(it)
    let ours = player.side.won
    let prizes as list of text = []
    if highest(trumps, it.rank) in ours: prizes += "high"
    if lowest(trumps, it.rank) in ours: prizes += "low"
    if any(ours where is_trump(it) and it.rank == jack): prizes += "jack"
    if card_points(player.side) > card_points(player.left.side): prizes += "game"
    if prizes: say "{player} and {player.left.left} take {prizes}"
    return count(prizes)

  deal: |
    pass_the_deal
    deal_each(6)
    pitcher = none
    contract = 0

  play_deal: |
    for p in players_from(leader):
      if p == dealer and not pitcher:
        p act bid
      else:
        p may act bid
    leader = pitcher
    while leader.hand:
      play_trick
    let earned = points_won(pitcher)
    let against = points_won(pitcher.left)
    if contract == 5 and earned == 4 and not pitcher.left.side.won:
      earned = 5
    made = earned >= contract
    pitcher.points += earned if made else -contract
    pitcher.left.points += against
    say "{pitcher} {'makes' if made else 'fails'} the bid of {contract}"

actions:
  bid:
    help: Promise this many points. 5 is a smudge, which needs every trick as well.
    choose: {number: 2..5}
    ask: {number: How many points will your side take?}
    require:
      - rule: number > contract or (me == dealer and number == contract)
        why: "The bid stands at {contract}, and only the dealer may match it."
    do: |
      pitcher = me
      contract = number

setup: deal

flow: |
  play_deal
  while not decided:
    deal
    play_deal

score: me.points
wins: made == (me.side == pitcher.side)

strategies:
  careful:
    help: Bids on a long suit with high cards, pitches the top of it, and then plays like `steady`.
    score:
      bid: |
        let best = max(sum(2 + c.value % 10 for c in me.hand where c.suit == s) for s in every(suit))
        return -number if pitcher and pitcher.side == me.side else best - 6 * number + 3
      play: |
        if trump == none:
          return 20 * sum(2 + c.value % 10 for c in me.hand where c.suit == card.suit) + strength(card)
        return steady_play(card)
smart: careful

tests:
  - name: A bid must be higher, but the dealer may match it, and then pitches
    moves: [bid 3, {refused: bid 3, why: only the dealer}, pass, pass, {refused: bid 2}, bid 3]
    expect: [pitcher == seat(4) and contract == 3, seat 4 to move]

  - name: The dealer must bid if nobody else has
    moves: [pass, pass, pass, {refused: pass}, bid 2]
    expect: [pitcher == seat(4)]

  - name: The first card sets trumps, and you may trump though you could follow
    given:
      seat 1: {hand: [ace of spades, ace of hearts, 2 of clubs]}
      seat 2: {hand: [2 of spades, 3 of spades, 2 of hearts]}
      seat 3: {hand: [4 of spades, 3 of hearts, 3 of clubs]}
      seat 4: {hand: [4 of clubs, 5 of clubs, 4 of hearts]}
    moves: [bid 2, pass, pass, pass,
            play ace of spades, {refused: play 2 of hearts, why: follow suit},
            play 2 of spades, play 4 of spades, play 4 of clubs,
            play ace of hearts, play 3 of spades, {refused: play 3 of clubs, why: follow suit},
            play 3 of hearts, play 4 of hearts]
    expect: [trump == spades, seat 2 to move]

  - name: High, low and jack go to whoever takes them, and a 10 can win game
    given: &split
      seat 1: {hand: [king of spades, 2 of hearts]}
      seat 2: {hand: [jack of spades, 10 of hearts]}
      seat 3: {hand: [6 of spades, 3 of hearts]}
      seat 4: {hand: [5 of spades, 4 of hearts]}
    moves: [bid 2, pass, pass, pass, play king of spades, play jack of spades, play 6 of spades, play 5 of spades,
            play 2 of hearts, play 10 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [3, 1, 3, 1]", seat 2 to move]

  - name: Bidders who fall short lose their bid, and the others can't win without bidding
    given: {<<: *split, east_west points: 20}
    moves: &four [bid 4, pass, pass, pass, play king of spades, play jack of spades, play 6 of spades, play 5 of spades,
                  play 2 of hearts, play 10 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [-4, 21, -4, 21]", seat 2 to move]

  - name: A side that sinks to -21 loses
    given: {<<: *split, north_south points: -17}
    moves: *four
    expect: [seat 2 wins, seat 4 wins, seat 1 loses]

  - name: A lone trump is both high and low, a tie gives nobody game, and the bidders win though behind
    given:
      north_south points: 19
      east_west points: 25
      seat 1: {hand: [2 of spades]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [3 of hearts]}
      seat 4: {hand: [4 of hearts]}
    moves: [bid 2, pass, pass, pass, play 2 of spades, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [21, 25, 21, 25]", seat 1 wins, seat 3 wins, seat 2 loses]

  - name: A smudge scores 5
    given: &sweep
      seat 1: {hand: [jack of spades]}
      seat 2: {hand: [2 of hearts]}
      seat 3: {hand: [3 of hearts]}
      seat 4: {hand: [4 of hearts]}
    moves: &smudge [bid 5, pass, pass, pass, play jack of spades, play 2 of hearts, play 3 of hearts, play 4 of hearts]
    expect: ["players.points == [5, 0, 5, 0]"]

  - name: A smudge fails if a trick is lost, even with all four points
    given: {<<: *sweep, seat 2: {hand: [2 of hearts], won: [2 of clubs, 3 of clubs, 4 of clubs, 5 of clubs]}}
    moves: *smudge
    expect: ["players.points == [-5, 0, -5, 0]"]
