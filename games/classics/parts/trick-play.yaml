gamedef: 1
part: trick-play

# Tricks with any cards that have a `suit` and a `rank`.
# A game deals the hands, sets `leader`, and calls `play_trick`, which leaves the winner as `leader`.
# To change a rule, declare it again in the game: `is_trump`, `suit_of`, `strength`, `takes_part`, `play`.

zones:
  deck: {seen_by: nobody, when_empty: goes}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, ordered: false, place: middle, lingers: true, when_empty: stays, help: The card played to this trick.}
  won: {per: player, ordered: false, shown: heap, when_empty: goes, help: The cards of the tricks taken.}

variables:
  leader: {type: player, optional: true, help: Who leads to this trick.}
  led: {type: suit, optional: true, help: The suit to follow.}

define:
  suit_of(card): card.suit
  is_trump(card): "false"
  strength(card): position(card.rank)
  takes_part(player): "true"

  trick: players.played
  follows_suit(card): led == none or suit_of(card) == led or not any(me.hand where suit_of(it) == led)
  winning_card: |
    let trumps = trick where is_trump(it)
    return highest(trumps if trumps else (trick where suit_of(it) == led), strength(it))

  play_to_trick(card): |
    move card to me.played
    if led == none:
      led = suit_of(card)
    elif suit_of(card) != led and not announce(any(me.hand where suit_of(it) == led)):
      say "{me} has no {led}"

  play_trick: |
    for p in players_from(leader) where takes_part(p):
      p act play
    let best = winning_card
    leader = best.holder
    say "{leader} takes the trick with the {best}"
    move trick to leader.won
    led = none

actions:
  play:
    help: Play a card to the trick.
    choose:
      card: me.hand
    ask: {card: Which card do you play?}
    require:
      - rule: follows_suit(card)
        why: "You must follow suit: {led} were led."
    do: play_to_trick(card)
