## Frame

skip-to-content = Skip to content
main-menu = Main menu
start = Start
help = Help
footer = ORI Inspector { $version }. Copies stay on this device; nothing is sent about your use. Times are those of Amsterdam.
download-log = Download the diagnostic log
download-log-detail = For when something goes wrong: the requests of this tab, without any content of feeds.
worker-crashed = ORI Inspector has stopped working.
view-not-loaded = This part of ORI Inspector could not be loaded.
new-release = There is a new version of ORI Inspector.
reload-advice = Reload the page. What has been read is kept.
storage-cleared = The browser's storage was cleared, and your copies with it.
storage-cleared-advice = Reload the page to read the feed again. What only the old copy had seen is lost.
reload = Reload the page
loading = One moment…
copy-text = Copy
copied = Copied
copy-failed = Could not copy
cancel = Cancel
all = All
yes = yes
no = no
back = Back
previous = Previous
next = Next
page-of = Page { $page } of { $pages }
not-given = not given
not-read = not read
not-yet-known = Not known yet
the-whole = The whole
feeds = Feeds
feed = Feed
overview = Overview
summary = Summary
meetings-and-documents = Meetings and documents
organisations = Organisations
all-organisations = All organisations
organisation = Organisation
log = Log
retractions = Retractions
checks = Checks
technical = Technical
views-of-feed = Views of this feed

## Feeds

start-title = What does the council publish, and is it current?
start-lead = See what a municipality, province or water board publishes of its meetings, how current that is, and what was retracted.
address-label = Name, website or address
address-hint = The name or code of a municipality, province or water board, its website, or a link to a feed.
inspect = Inspect
quick-start = Quick start: only the current state, without earlier retractions
name-matches = Organisations with this name
via = via { $host }
search-national = Look for “{ $name }” at OpenBesluitvorming
search-national-detail = The national collection of council information. It is contacted only when you choose this.
national-needs-relay = A browser may not read OpenBesluitvorming from this site. Use the desktop app, or ask your administrator to run the site with “ori-inspector serve”.
national-blocked = OpenBesluitvorming answers, but the browser may not read it.
no-address-at-hand = No address at hand?
try-example = Try the example
try-example-detail = Eight fictional organisations with meetings, documents and retractions. Works offline too.
open-national = Open OpenBesluitvorming
open-national-detail = The national aggregator, with real data from over 300 sources.
open-national-needs = That needs the desktop app, or a site with a relay.
your-feeds = Your feeds
your-organisations = Your organisations
more-to-try = More to try
no-feeds-yet = You have no feeds yet. Enter a name or an address above, or try the example.
our-copy = Your copy
live-resources = Live resources
unreadable-copy = the unreadable feed
storage-persistent = Your copies take { $size } on this device, with the site’s own files, and are kept until you remove them.
storage-evictable = Your copies take { $size } on this device, with the site’s own files. The browser may clear them when space runs out.
remove = Remove
remove-copy-of = Remove the copy of { $name }
remove-question = Remove the copy of { $name }?
remove-consequence = The feed itself does not change. What this copy has seen and the feed no longer keeps, such as when a redacted document appeared, cannot be fetched again.
remove-also = { $n ->
    [one] The copy that its traces made, and that you never opened, goes too.
   *[other] The { $n } copies that its traces made, and that you never opened, go too.
}
remove-open-cases = { $n ->
    [one] You also lose a case that is not closed yet, with its evidence.
   *[other] You also lose { $n } cases that are not closed yet, with their evidence.
} To keep that, make a backup first.
remove-confirm = Remove the copy
fictional = Fictional example
one-organisation = One organisation

## Finding a feed

search-title = Find an organisation or feed
which-organisation = Which organisation do you mean?
searching = Searching…
steps-tried = Addresses tried
step-found = Service document found
step-redirected = Service document found, redirected to { $address }
step-refers = { $n ->
    [one] Points to one address
   *[other] Points to { $n } addresses
}
step-absent = Not there (HTTP { $status })
step-web-page = A web page, not a feed
step-other = Not a service document
several-feeds = This address leads to several feeds. Which do you mean?
try-again = Try again
unknown-organisation = This feed has no organisation “{ $code }”.
unknown-organisation-advice = Check the spelling, or open the whole feed and pick the organisation from the list.
ambiguous-organisation = More than one organisation is called “{ $name }”.
ambiguous-organisation-advice = Choose one of these.
open-whole-feed = Open the whole feed

## How a copy stands

activity-idle = Stored copy
activity-unfinished = Not fully read
activity-connecting = Connecting…
activity-reading-feed = Reading…
activity-reading-snapshot = Reading the current state…
activity-erasing = Erasing retracted content…
activity-examining = Holding earlier records to new rules…
activity-up-to-date = Up to date
activity-repairing = Repairing the copy…
activity-ended-early = The feed stops short
activity-paused = Paused
activity-waiting = Waiting for the feed
activity-waiting-for-you = Waiting for your choice
activity-stopped = Reading has stopped
progress = Progress
records-so-far = { $n ->
    [one] { $n } record read
   *[other] { $n } records read
}
time-left = about { $duration } left
last-checked = Last read
nothing-read-yet = Nothing read yet
via-relay = through the relay
read-elsewhere = in another tab
pause = Pause
resume = Resume
try-now = Try now
retry-in = Next try in { $duration }.
copy-intact = Your copy is intact.
large-feed = This is a large feed. You can look around already, or take a shorter way.
pick-one-organisation = Pick one organisation
skip-to-snapshot = Read only the current state
read-everything = Read everything anyway
read-history = Read the history too
provisional = Provisional: the feed has not been read to its end. What you see here may have been changed or retracted since.
unseen-limited-history = This feed does not keep its whole history.
unseen-quick-start = This copy started from the current state.
unseen-cursor-expired = On { $moment } the cursor had expired, and the copy could not read all that came after it.
unseen-numbers = So changes and retractions with the numbers { $numbers } were not seen.
doubted = { $n ->
    [one] One resource is suddenly missing from the feed's current state.
   *[other] { $n } resources are suddenly missing from the feed's current state.
}
doubted-advice = That may be an outage. They stay in your copy until the feed confirms it an hour later, or you do.
confirm-doubted = They are really gone: erase them
see-which = See which
freshness-not-given = Not given
all-current = { $total ->
    [one] Current
   *[other] All { $total } current
}
some-current = { $current } of { $total } current, the rest unknown
some-stale = { $stale ->
    [one] { $stale } of { $total } is behind
   *[other] { $stale } of { $total } are behind
}

## Overview

what-it-holds = What does it hold?
live-count = { $n ->
    [one] { $n } live resource
   *[other] { $n } live resources
}
what-was-retracted = What was retracted?
retractions-count = { $n ->
    [one] { $n } retraction
   *[other] { $n } retractions
}
also-disappeared = { $n ->
    [one] Besides, one resource disappeared without a retraction.
   *[other] Besides, { $n } resources disappeared without a retraction.
}
see-retractions = See what was retracted
this-copy = Your copy
head-label = Head
position-label = Position
lag-label = Lag
left-to-read = Left to read
position-detail = Head is the highest number in the feed; position is how far your copy has read. Both are as of the last check.
records-held = Records
cursor = Cursor
your-cursor = How far behind is your own system?
cursor-label = Paste its cursor
measure = Measure
cursor-lag = Lag of this cursor: { $lag }.
cursor-next = The next record is #{ $number }.
cursor-refused = The feed does not know this cursor, or no longer.
cursor-refused-advice = Check that it is complete and belongs to this feed. If it has expired, that system must start again from the snapshot.
how-found = How this feed was found
about-feed = About this feed
role-label = Role
role-bronhouder-detail = Bronhouder: publishes its own information
role-aggregator-detail = Aggregator: republishes the information of others
types = Types
history = History
history-from = From { $date }
history-limited = Limited by its retention
history-whole = No limit given
retention = Retention
licence = Licence
contact = Contact
service-document = Service document
snapshot = Snapshot
stream = Stream
read-at = Fetched
service-raw = The service document as JSON
service-problems = The service document departs from the contract

## Organisations

organisations-intro = “Current up to” is what the feed itself says. An old latest record at a current organisation only means that nothing has happened since.
directory-intro = Each source has a feed of its own here. Pick one to read its records.
find-organisation = Find by name or code
organisations-count = { $n ->
    [one] { $n } organisation
   *[other] { $n } organisations
}
status = Status
current-up-to = Current up to
route = Origin
latest-record = Latest record
none-seen = none seen
undeclared = not in the service document
open-alone = open on its own
open-alone-named = { $name }: open on its own
route-unusable = Unusable address
route-other = Not named
route-own = Publishes itself

## Log

type-label = Type
operation = Operation
id-contains = Id contains
only-with-problems = Only with findings
filters = Filters
clear-filters = Clear filters
records-count = { $n ->
    [one] { $n } record
   *[other] { $n } records
}
show-newer = { $n ->
    [one] { $n } new record: to the top
   *[other] { $n } new records: to the top
}
jump-label = Go to number
jump-hint = A sequence number, such as 1204
jump = Go
log-empty = This feed has no records yet. As soon as something is published, it appears here by itself.
nothing-matches = Nothing matches these filters. Widen or clear them.
records-newest-first = Records, newest first
number-label = Number
record = Record
stored-at = In the feed since
op-edit = Changed
no-number = no number
no-key = Without a usable key
untitled = Untitled
no-data = Published without content
content-erased = Content erased

## Retractions

retractions-intro = With “deleted” the feed keeps the old versions in its history. With “redacted” it must erase those too.
reason-label = Reason
from-date = From
to-date = Up to and including
id-or-link = Id or link
what = What
when = When
numbers-removed = Removed from history
none-removed = nothing
and-more = and { $n } more
republished = Published again
retractions-empty = Nothing was retracted in the part of this feed that was read. A new retraction appears here by itself.
period-reversed = The end date lies before the start date.
missing-title = Gone without a retraction ({ $n })
missing-intro = These resources were in your copy, but are no longer in the feed's current state. They may have been retracted in a part of the history that was not seen.
missing-doubted = still in your copy, awaiting confirmation
missing-erased = erased from your copy

## A record

back-to-log = Back to the log
back-to-retractions = Back to the retractions
absent-number = Your copy has no record #{ $number }
absent-record = Your copy does not have this record
absent-redacted = It was redacted: the feed has removed it from its history.
absent-above-head = At the last check the feed had not reached this number.
absent-not-read = This part of the feed was not read, or not yet.
absent-narrowed = This copy holds one organisation. The number probably belongs to another.
absent-skipped = The feed skipped this number, and no retraction has named it so far.
retraction-title = Retraction: { $reason }
state-redact = This resource is erased from your copy. The feed should have erased its earlier versions from its own history too.
state-delete = This resource is erased from your copy. The feed may keep its earlier versions in its own history.
state-retracted = This resource was retracted later, and its content is erased from your copy.
state-republished = This resource was retracted, and then published again.
state-superseded = This is an older version.
state-disappeared = This resource left the feed without a retraction, and its content is erased from your copy.
state-unclear = This record has no usable key, or no known operation. It is kept as published, and changes nothing.
see-retraction = See the retraction
see-current = See the current version
record-problems = This record departs from the contract
details = Details
explanation = Explanation
date-label = Date
web-page = Web page
file = File
first-seen = First seen
seen-in-feed = in the feed
seen-in-snapshot = in the snapshot
taken-from = Taken from
key = Key
as-published = As published
bsn-masked = What may be a BSN or someone’s contact details is masked.
bsn-reveal = Show it
fetch-yourself = Fetch it yourself
changed-since = Changed since { $number }
field = Field
before = Before
after = After
field-absent = absent
no-changes = The content is the same.
versions = Versions
versions-partial = The { $shown } nearest of { $total }.
kept-file = The file's address
kept-file-detail = Your copy still keeps the address of the retracted file (on { $hosts }), since without it nobody can check that the file itself is gone too.
forget-file = Erase the address too

## Findings

activity-checking = Checking
check-now = Check thoroughly
check-again = Check again
check-full = In full, with no limit on requests
check-detail = Sends at most { $n } extra requests to the feed and to the servers that hold its files. No file is downloaded.
take-away = Take it with you
download-report = Report (HTML)
download-report-json = Report (JSON)
letter = Letter to the supplier
letter-detail = The letter holds the points that the supplier or the aggregator can act on, with examples.
letter-to = Contact according to the feed:
letter-no-contact = The feed names no contact.
letter-open = Open in your mail program
letter-shortened = The whole letter does not fit in a link. Your mail program gets a short version; attach the report to it.
show-command = Command that shows it
see-all-in-log = See { $n ->
    [one] the record
   *[other] all { $n } records
} in the log
see-findings = See the findings
back-to-findings = Back to the findings
only-with-rule = Only with finding { $rule }
start-afresh = Read it anew
start-afresh-detail = Read the feed anew. What was observed so far is kept; the old content is erased.
former-numbering = Former numbering
check-file = Check a saved page
check-file-detail = Choose a file with JSON or NDJSON from a feed, or drop it here. It does not leave this device.
choose-file = Choose a file
file-unreadable = The file cannot be read. If it opens elsewhere, reload this page.
one-file-only = One file can be checked at a time.
check-file-offer = Test JSON or NDJSON from a feed, without a server.
