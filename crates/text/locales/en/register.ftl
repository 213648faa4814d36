## The list of feeds

activity-unread = Not read yet
activity-unreadable = Cannot be read
feeds-count = { $n ->
    [one] { $n } feed
   *[other] { $n } feeds
}
feeds-behind = { $n } behind
feeds-with-errors = { $n } with errors
feeds-failing = { $n } failing
feeds-unread-detail = Of a feed that is not read yet, only the service document is checked, every quarter of an hour. Open it to read everything.
findings-service-only = No findings in the service document
find-feed = Find a feed
only-attention = Only those that need attention
look-again = Measure now
storage-label = Storage
remove-unread = Remove unread feeds
remove-unread-question = { $n ->
    [one] Take this one unread feed off the list?
   *[other] Take these { $n } unread feeds off the list?
}
remove-unread-consequence = Their measured lag goes with them. Feeds that you have read stay.

## Adding many

add-many = Add many feeds at once
add-many-label = Addresses, one to a line
add-many-detail = Paste domains or addresses, or choose a file: text, CSV, XLSX or JSON. The feeds are looked up, not yet read.
add-them = Add them
list-read = { $n ->
    [one] One address found in { $name }. Check it, and choose Add them.
   *[other] { $n } addresses found in { $name }. Check them, and choose Add them.
}
list-skipped = { $n ->
    [one] Row { $rows } has no address, and was skipped.
   *[other] These rows have no address, and were skipped: { $rows }.
}
adding = { $done } of { $total } looked up
added = { $added } added, { $known } already listed, { $failed } failed.
add-failed-detail = What failed is still in the box.
list-one-file = Choose one file at a time.
list-advice = Put a domain or address on each line, such as www.gemeente.nl. A name alone is not enough.
list-no-addresses = This holds no domain or address.
list-too-large = The file is larger than { $n } MiB, so it is probably no list of feeds.
list-too-many = This holds more than { $n } addresses.
list-too-many-advice = Split the list, or keep only the column with the feeds.
list-other-format = This is no text, CSV, XLSX or JSON.
list-broken-json = The JSON cannot be read, at line { $n }.
list-not-utf8 = The address in row { $n } has a letter that is not UTF-8.
default-list-failed = The default list of this site cannot be read.
default-list = From the default list of this site:

## Notifications

alert-retractions = { $n ->
    [one] New retraction at { $name }
   *[other] { $n } new retractions at { $name }
}
alert-retractions-detail = See Retractions in ORI Inspector.
alert-behind = { $n ->
    [one] { $name } has fallen behind
   *[other] { $name } and others: { $n } organisations have fallen behind
}
alert-behind-detail = See Organisations in ORI Inspector.
