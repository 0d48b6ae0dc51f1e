"""Tables in a browser: what each seat is sent, who may send what, and how a table outlives the server.

The page talks JSON over one WebSocket, `/ws`. That is between this server and its own page, and may change.
`requests.py` lists the requests; each gets one `ok` or `refused`, with the request's `id`. The server sends `about`
(`editions.py`), `table` (`roster.py`), `state` (`screens.py`) and `cards` (`designer.py`), each only when it has
changed for that browser. A move names the `position` that it answers, so sending it twice does nothing. A deck list,
being larger than a message, is posted to `/t/TABLE/decklist`.

The page is `static/`: ES modules and CSS with no build step. `table/page.js` is the way in to a game, and `people/`
has what the people agree on: votes, seats, picks and rematches.
"""
