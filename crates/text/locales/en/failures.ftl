## Addresses

address-empty = No address was entered.
address-no-domain = This is not a domain or a web address.
address-not-web = Only http and https addresses can be read.
address-advice = Enter the organisation's domain, such as www.gemeente.nl, or paste a link to the feed.

## Reaching a feed

try-later = Try again in a while. If it goes on, tell the feed's supplier.
tell-supplier = The fault is the feed's. Tell its supplier.
offline = This device is offline.
offline-advice = Restore the connection. Stored copies can be viewed meanwhile.
mixed-content = A secure page (https) may not read an insecure address (http).
mixed-content-advice = Try the address with https, or use the desktop app or the command line.
cors = The server answers, but the browser may not read the answer (CORS).
cors-advice = The feed may not allow browsers, or this may be an error page, such as a gateway's 502. The desktop app, the command line and this site under “ori-inspector serve” can tell which. The supplier can allow browsers with the header “Access-Control-Allow-Origin: *”.
blocked-now = The server probably has a fault or is under maintenance.
blocked-now-advice = This feed could be read before, and now gives an answer that the browser may not read, such as a gateway's 502. If it goes on, ask the supplier whether the CORS header was dropped.
unreachable = The server cannot be reached.
unreachable-advice = Check the address and your connection, or try again in a while.
unreachable-in-browser = A browser reports the same for a bad certificate, a proxy that asks for a login, a local network that it blocks, and a server that forbids other sites (Cross-Origin-Resource-Policy). The desktop app and the command line name the cause.
dns = This domain name was not found (DNS).
tls = The secure connection failed: the server's certificate is not trusted, or the server does not speak https.
tls-advice = Tell the supplier. If your organisation uses its own certificates, ask its administrator to install them on this device.
too-many-redirects = The server keeps redirecting.
private-address = This leads to an address on a private network or on this device.
private-address-advice = A link or a public feed may not steer there. If you trust the address, type it yourself.
host-not-allowed = This site's relay is not allowed to contact this server.
host-not-allowed-advice = Ask this site's administrator to add the server to its list.
relay-down = This site's relay does not answer.
relay-down-advice = Start “ori-inspector serve” again, or tell this site's administrator.
stalled = The server has sent nothing for a minute, or is far too slow.
too-large = The answer is larger than 64 MiB.
too-many-records = One page holds more than 100,000 records; at most 1,000 were asked for.
cut-off = The server's answer was cut off halfway.
html-for-json = The server sends a web page instead of JSON.
html-for-json-advice = That is often a maintenance or login page. Open the address in a browser to see what it says, and tell the supplier if need be.
not-json = The answer is not JSON.
other-json = The answer is JSON, but not what an ORI feed should give here.
no-cursor = The feed says that there is more, but gives no cursor to read on.
no-feed = No ORI feed was found at this address.
no-feed-advice = This organisation may not publish a feed yet, or the feed may be with the supplier of its council information system. Ask the griffie or the supplier for the address.
no-feed-elsewhere = Most organisations have no feed of their own yet. Their information is often there through an aggregator.
events-api = This is the old /events API (concept 0.0.1), which cannot be followed.
events-api-advice = That version pages by offset and time, so a reader can miss changes and retractions without noticing. Ask the supplier for a feed that follows concept 0.0.2.
status-not-found = The server does not know this address (HTTP { $status }).
status-refused = The server refuses access (HTTP { $status }).
status-refused-advice = An ORI feed should be readable without logging in. Tell the supplier.
status-proxy = A proxy on your network asks for a login (HTTP 407).
status-proxy-advice = That is not the feed's fault. Put the name and password in the proxy's address (HTTPS_PROXY), or ask your administrator to let this address through.
status-rate-limited = The server asks for a pause (HTTP 429).
status-rate-limited-advice = Wait a little; reading can go on after that.
status-server-error = The server has a fault (HTTP { $status }).
status-other = The server rejects the request (HTTP { $status }).
server-says = The server says: “{ $detail }”

## Following a feed

cursor-loops = The feed goes round in circles: it says that there is more, but repeats an earlier page.
endless-empty-pages = The feed keeps saying that there is more, and has given over a thousand empty pages in a row.
cursors-refused = The feed keeps refusing the cursors that it has just given out.
answer-outdated = The feed gave an answer that is older than this copy.
answer-outdated-advice = That usually comes from a cache or a server that lags, and passes by itself. The copy stays as it is.
ends-early = The feed says that it goes up to number { $head }, but gives nothing after { $position }. What it holds back may include a retraction.
feed-restarted = The feed has started its numbering again.
feed-moved = The service document now points to another feed.
feed-moved-to = The feed has moved to { $address }, and numbers its records differently there.
very-large = This feed is very large: about { $records } records.
very-large-advice = Reading all of it takes much time and storage. You can also pick one organisation, or start from the current state.

## Storage

store-full = The storage is full.
store-full-advice = Free some space or remove another copy. Reading then goes on where it was.
store-read-only = The folder with the copies is read-only.
store-read-only-advice = Change its permissions, or choose another folder.
store-locked = Another process is already updating this copy.
store-locked-advice = Wait until it is done, or stop it.
store-newer = This storage was made by a newer version of ORI Inspector.
store-newer-advice = Use the latest version. Nothing in the storage was changed.
store-damaged = The copy is damaged: a part ({ $part }) is missing or unreadable.
store-damaged-advice = The next sync reads again what the feed still has. If this stays, restore a backup or remove the copy.
ledger-repaired = On { $date } a damaged part of this copy was read again from the feed. When those records were first seen is no longer known.
store-half-restored = Restoring a backup stopped halfway.
store-half-restored-advice = Restore the backup again, or remove this copy.
store-unavailable = The storage cannot be used ({ $detail }).
store-unavailable-advice = A private window, or a setting that blocks site data, may keep ORI Inspector from storing anything. Use an ordinary window, and check that it may keep data on this device.
