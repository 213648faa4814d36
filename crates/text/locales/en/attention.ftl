## The verdict on an organisation or a feed

says-leak = Retracted or personal content of { $name } is still public.
says-flagged = { $n ->
    [one] One document of { $name } may hold something that should not be public.
   *[other] { $n } documents of { $name } may hold something that should not be public.
}
says-not-imported = { $name } is listed here, but nothing of it is imported.
says-unknown = How { $name } stands now is not known.
says-import-fails = Nothing new of { $name } arrives: its import fails.
says-behind = { $name } has been behind since { $date }.
says-incomplete = Documents of { $name } are missing here.
says-some-in-trouble = { $n ->
    [one] { $n } of the { $total } organisations is not current or not complete.
   *[other] { $n } of the { $total } organisations are not current or not complete.
}
says-reading = { $name } has not been read to the end yet.
says-freshness-not-given = The feed does not say how current { $name } is
says-current = { $name } is current
says-all-current = All { $n } organisations are current
says-nothing-found = { $freshness }; no problems were found in what was checked.
says-retractions-unchecked = { $freshness }; whether retracted documents are really gone has not been checked yet.
says-points = { $freshness }; { $n ->
    [one] one point needs
   *[other] { $n } points need
} attention.

## Its page

needs-attention = What needs attention?
need-attention = { $n ->
    [one] One needs attention
   *[other] { $n } need attention
}
more-findings = { $n ->
    [one] See the one other finding
   *[other] See the other { $n } findings
}
actor-holder = Whoever runs { $feeds }
see-request = To the request
see-what-to-do = What to do
last-meeting = Last meeting
next-meeting = Next meeting
no-last-meeting = No past meeting is published.
no-next-meeting = No coming meeting is published.
not-known-in-trouble = None is known here, but the information is not current or not complete.
what-is-new = What is new?
nothing-new = Nothing new
nothing-arrived = Nothing has arrived
unseen-count = { $n ->
    [one] { $n } change not yet seen
   *[other] { $n } changes not yet seen
}
since-first-opened = Since you first opened this, on { $moment }.
since-last-look = Since you last looked, on { $moment }.
see-changes = See the changes
latest-on = The latest on { $date }.
by-source = By supplier or feed
in-trouble = In trouble
see-all-organisations = See all { $n } organisations
see-feed = Service document and lag
