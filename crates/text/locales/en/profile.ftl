## The profile

profile = Profile
by-month = By month
by-month-detail = What is live now, by the date of the meeting or document itself. A hatched month is empty.
by-type = By type
by-organisation = By organisation
year-label = Year
month-label = Month
total = Total
count-label = Count
period = Period
year-empty = Nothing from this year
years-empty = Nothing from these years
silence = Silent for { $n } months: { $period }
no-silence = No silence of three months or more.
silent-organisations = { $n ->
    [one] One organisation has been silent for three months or more.
   *[other] { $n } organisations have been silent for three months or more.
}
nothing-published = Nothing published
undated-count = { $n ->
    [one] { $n } resource has no usable date.
   *[other] { $n } resources have no usable date.
}
from-to = { $first } to { $last }
in-brief = In brief
reach-dates = Content dated
reach-stored = Records seen from
fields-title = How often is each field filled?
fields-filled = Filled
fields-summary = { $kind }: { $fields } fields in { $resources } resources
fields-unknown = { $n ->
    [one] { $n } unknown field
   *[other] { $n } unknown fields
}
fields-cut-short = There are more fields than are listed here.
fields-waiting = The fields are counted once the feed has been read.
field-required = required
field-unknown = Not in the contract
start-here = Start here: building on this feed
start-snapshot = Read the current state. Follow “next” to the last page, and keep the “feedCursor” of the first.
start-snapshot-national = Read the current state, as NDJSON. Pass X-Next-Cursor as the cursor while X-Has-More is true, and keep the X-Changes-Cursor of the first page.
start-history = Or read the history from its start: only that holds the retractions.
start-onward = Then keep asking what follows your cursor, and store each page together with the new cursor. With this copy’s cursor, this picks up where a download from here ends:
start-obey = Know a resource by its organisation, type and id; the highest number wins. On a delete or redact, erase it everywhere, also from indexes and caches.
start-stream = The stream is only a signal to ask at once:

## Lag over time

over-time = Lag over time
over-time-detail = Measured while ORI Inspector is open. Older measurements are merged into the highest.
over-time-waiting = After the second measurement, in a minute or more, a chart appears here.
lag-chart-lag = Records not yet read
lag-chart-age = Delay of the slowest organisation
lag-chart-highest = highest: { $value }
lag-chart-table = The measurements as a table
for-developers = For developers
see-profile = See the profile, and how to build on this feed
