## Quantities

thousands-separator = ,
month-names = Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
weekday-names = Monday Tuesday Wednesday Thursday Friday Saturday Sunday
seconds = { $n ->
    [one] { $n } second
   *[other] { $n } seconds
}
minutes = { $n ->
    [one] { $n } minute
   *[other] { $n } minutes
}
hours = { $n ->
    [one] { $n } hour
   *[other] { $n } hours
}
days = { $n ->
    [one] { $n } day
   *[other] { $n } days
}
just-now = just now
time-ago = { $duration } ago
time-ahead = in { $duration }
unknown = unknown
lag-at-most = at most { $n }
lag-nothing-more = none
lag-more-to-read = more to read

## The contract's terms

op-upsert = Published
op-delete = Deleted
op-redact = Redacted
op-unknown = Unknown
reason-ingetrokken = Withdrawn
reason-correctie = Correction
reason-niet-langer-openbaar = No longer public
reason-persoonsgegevens = Personal data
reason-overig = Other
reason-unknown = Reason unknown
role-bronhouder = Bronhouder
role-aggregator = Aggregator
role-unknown = Role unknown
type-vergadering = Meeting
type-agendapunt = Agenda item
type-informatieobject = Document
type-motion = Motion
type-recording = Recording
type-committee = Committee
type-party = Party
type-person = Person
type-attendee = Attendee
freshness-current = Current
freshness-stale = Behind
freshness-unknown = Unknown
freshness-discontinued = Discontinued

## What is wrong with a field

problem-missing = is missing
problem-unknown-value = has a value that the contract does not know
problem-empty = is empty
problem-repeated = holds the same reference twice
problem-unreadable = is unreadable: nested too deeply, or with a broken character or number
problem-data-on-retraction = does not belong on a retraction and was not stored
problem-not-object = is not an object
problem-not-list = is not a list
problem-not-text = is not text
problem-not-integer = is not a whole number
problem-not-positive = is not a whole number from 1 up
problem-not-boolean = is not true or false
problem-not-uri = is not a valid, full address
problem-not-date = is not a date such as 2026-10-30
problem-not-date-time = is not a time with its zone, such as 2026-10-30T19:30:00+01:00
problem-not-code = is not an organisation code such as gm0363
problem-not-sha256 = is not “sha256:” with 64 lower-case hexadecimal digits
problem-not-organisation = does not name exactly one gemeente, provincie or waterschap, with a naam
