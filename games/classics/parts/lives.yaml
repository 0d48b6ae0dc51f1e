gamedef: 1
part: lives

# A round game: each deal costs its losers a life, until one player is left. A game calls `gather_cards`,
# deals to those `still_in`, and ends each deal with `lose_a_life`.

options:
  lives: {default: 3, min: 1, max: 20, help: The deals that a player must lose to be out.}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  dealer: {type: player, optional: true}
  lives_lost: {per: player, shown: false}

shows:
  player: {Lives: lives - player.lives_lost}

define:
  still_in: players where not it.eliminated

  gather_cards: |
    dealer = dealer.next if dealer else top(players)
    move cards to deck
    shuffle deck

  lose_a_life(losers as players): |
    if all(still_in where it in losers and it.lives_lost == lives - 1):
      say "Nobody would be left, so the deal doesn't count"
      return
    for p in losers:
      p.lives_lost += 1
      p.eliminated = p.lives_lost == lives
      if p.eliminated:
        say "{p} is out"
      else:
        say "{p} loses a life, and has {lives - p.lives_lost} left"
