gamedef: 1
game: skitgubbe
title: Skitgubbe
players: {min: 2, max: 4, default: 3}
include: [parts/standard-deck.yaml]

rules: |
  First collect good cards, and then get rid of them. The last player with cards is the skitgubbe, and
  everyone else wins.

  Collecting. Deal three each. The leader and the next player each play a card, and draw one to replace
  it; or they may chance the top card of the deck. Suits don't matter: the higher rank wins both, and leads
  next. Equal ranks bounce: they stay on the table, and the same two play again for them all.

  The deck's last card can't be chanced. Whoever draws it sets it aside unseen. Play goes on until someone
  who should play has no card. Then everyone takes back their cards from an unfinished trick, shows their
  hand, and adds to it all that they have won. The card set aside is shown and taken too: its suit is trumps.

  Shedding. Whoever took that card starts. On your turn lay one card, or a run in one suit. It must beat
  the last lay on the table, by being higher in the same suit or by trumping another suit. If you can't or
  won't, pick up the last lay, and the next player faces the one before it, or else leads afresh.

  When the table has as many lays as there were players in the game at the first of them, they are all
  thrown out, and whoever made the last one leads. With no cards left you are safe, and are passed over.

zones:
  deck: {seen_by: nobody, when_empty: goes}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, place: middle, lingers: true, help: The cards played to this trick.}
  won: {per: player, shown: pile, help: The cards collected for the second half.}
  aside: {per: player, seen_by: nobody, help: "The deck's last card, which sets trumps."}
  lay: {count: 4, when_empty: goes, help: "The cards to beat, from the first lay to the last."}
  discards: {shown: pile}

variables:
  leader: {type: player, optional: true}
  trump: {type: suit, optional: true}
  lays_needed: {type: number, optional: true, help: How many lays clear the table.}

define:
  lays: count(lay where it)
  holding: players where it.hand
  beats(card, other as card): card.rank > other.rank if card.suit == other.suit else card.suit == trump
  may_lay(card): not lays or beats(card, top(lay[lays]))
  between(low as card, high as card): me.hand where it.suit == low.suit and it.rank >= low.rank and it.rank <= high.rank

  collect: |
    while true:
      for p in [leader, leader.left]:
        if not p.hand: return
        p act play, chance
      let lead = top(leader.played).rank
      let reply = top(leader.left.played).rank
      if lead == reply:
        say "A bounce"
      else:
        leader = leader if lead > reply else leader.left
        move players.played to leader.won

  take_up_cards: |
    leader = first(players where it.aside)
    show players.hand + leader.aside to players
    trump = top(leader.aside).suit
    say "The last card makes {trump} trumps"
    for p in players:
      move p.played + p.won + p.aside to p.hand
      p.eliminated = not p.hand

  put_down(cards): |
    if not lays:
      lays_needed = count(holding)
    move sorted(cards, it.rank) to lay[lays + 1]
    me.eliminated = not me.hand
    if lays == lays_needed:
      move lay.cards to discards
      lays_needed = none
      if me.hand: next_turn = me

actions:
  play:
    help: Play a card, and draw another.
    choose: {card: me.hand}
    ask: {card: Which card do you play?}
    do: |
      move card to me.played
      draw 1 from deck to me.hand if count(deck) > 1 else me.aside
  chance:
    help: Play the top card of the deck, unseen.
    require: {rule: count(deck) > 1, why: The deck's last card can't be chanced.}
    do: draw 1 from deck to me.played
  lay:
    help: Lay one card.
    choose: {card: me.hand}
    ask: {card: Which card do you lay?}
    require: {rule: may_lay(card), why: "It doesn't beat the {top(lay[lays])}."}
    do: put_down([card])
  lay_run:
    label: run {low} to {high}
    help: Lay a run in one suit.
    choose: {low: me.hand, high: me.hand where it.suit == low.suit and it.rank > low.rank}
    ask: {low: Which card starts the run?, high: Which card ends it?}
    require:
      - {rule: may_lay(low), why: "It doesn't beat the {top(lay[lays])}."}
      - rule: count(between(low, high)) == position(high.rank) - position(low.rank) + 1
        why: A run has no gaps.
    do: put_down(between(low, high))
  pick_up:
    help: Take the last lay into your hand.
    require: {rule: lays > 0, why: There is nothing to pick up.}
    do: move lay[lays] to me.hand

setup: |
  move cards to deck
  shuffle deck
  for p in players:
    draw 3 from deck to p.hand
  leader = seat(1)

flow: |
  collect
  take_up_cards
  take turns from leader until count(holding) == 1:
    act lay, lay_run, pick_up

wins: not me.hand

strategies:
  choosy:
    help: Tries to win high cards and lose low ones; then sheds its lowest cards, in runs, and saves its trumps.
    score:
      play: |
        if me == leader:
          return -position(card.rank)
        let lead = top(leader.played).rank
        let wanted = card.rank > lead if lead >= 9 else card.rank < lead
        return 20 - position(card.rank) if wanted else position(card.rank) - 15
      chance: -8
      lay: -position(card.rank) - (20 if card.suit == trump else 0)
      lay_run: count(between(low, high)) - position(low.rank) - (20 if low.suit == trump else 0)
      pick_up: -100
smart: choosy

tests:
  - name: Two play to a trick, rank alone wins it, and both draw
    given:
      seat 1: {hand: [9 of clubs, 2 of clubs, 3 of clubs]}
      seat 2: {hand: [10 of hearts, 4 of clubs, 5 of clubs]}
    moves: [play 9 of clubs, play 10 of hearts, {expect: seat 2 to move}, play 4 of clubs]
    expect: [count(seat(2).won) == 2, count(seat(1).hand) == 3 and count(seat(2).hand) == 3, seat 3 to move]

  - name: Equal ranks bounce, and a chanced card can win them all
    given:
      deck: [5 of clubs, 6 of clubs, ace of spades, 7 of clubs, 8 of clubs]
      seat 1: {hand: [9 of clubs, 2 of clubs, 3 of clubs]}
      seat 2: {hand: [9 of hearts, 4 of clubs, king of clubs]}
    moves: [play 9 of clubs, play 9 of hearts, chance, play king of clubs]
    expect: [count(seat(1).won) == 4, count(seat(1).hand) == 3, seat 1 to move]

  - name: The last card is set aside for trumps, its taker starts, and an unfinished trick is taken back
    given:
      deck: [2 of spades]
      leader: seat 2
      seat 1: {hand: [4 of clubs], won: [5 of clubs]}
      seat 2: {hand: [9 of clubs, 3 of hearts]}
      seat 3: {hand: [9 of hearts]}
    moves: [{refused: chance, why: last card}, play 9 of clubs, play 9 of hearts, {refused: play 2 of spades}, play 3 of hearts]
    expect:
      - trump == spades and card("9 of hearts") in seat(3).hand
      - count(seat(1).hand) == 2 and count(seat(2).hand) == 3 and count(seat(3).hand) == 1
      - seat 2 to move

  - name: A lay is beaten in suit or by a trump, and three lays clear the table
    given: &shedding
      deck: []
      seat 1: {hand: [], aside: [2 of spades], won: [4 of hearts, 5 of hearts, 6 of hearts, 8 of hearts]}
      seat 2: {hand: [], won: [3 of hearts, 9 of hearts, 10 of hearts, ace of clubs]}
      seat 3: {hand: [], won: [3 of spades, 7 of hearts]}
    moves:
      - {refused: pick up, why: nothing}
      - {refused: run 4 of hearts to 8 of hearts, why: gaps}
      - run 4 of hearts to 6 of hearts
      - {refused: lay 3 of hearts, why: beat the 6 of hearts}
      - {refused: lay ace of clubs, why: beat}
      - run 9 of hearts to 10 of hearts
      - {refused: lay 7 of hearts, why: beat the 10 of hearts}
      - lay 3 of spades
    expect: [count(discards) == 6, lays == 0, seat 3 to move]

  - name: Picking up takes only the last lay, and after the first the next player leads
    given: *shedding
    moves: [lay 4 of hearts, run 9 of hearts to 10 of hearts, pick up,
            {expect: count(seat(3).hand) == 4 and lays == 1}, pick up]
    expect: [count(seat(1).hand) == 5, lays == 0, seat 2 to move]

  - name: Going out doesn't shorten the trick, and the last player with cards loses
    given:
      deck: []
      seat 1: {hand: [], aside: [2 of spades]}
      seat 2: {hand: [], won: [3 of spades, 4 of hearts]}
      seat 3: {hand: [], won: [4 of spades, 3 of hearts, 2 of clubs]}
    moves: [lay 2 of spades, lay 3 of spades, {expect: lays == 2}, lay 4 of spades, lay 3 of hearts, lay 4 of hearts]
    expect: [seat 1 wins, seat 2 wins, seat 3 loses]
