gamedef: 1
part: piquet-deck
include: [four-suits.yaml]

# The 32 cards, from "7 of clubs" to "ace of spades".

card:
  rank: {one_of: [7..10, jack, queen, king, ace]}

cards:
  - {name: "{rank} of {suit}", for_each: {suit: clubs..spades, rank: 7..ace}}
