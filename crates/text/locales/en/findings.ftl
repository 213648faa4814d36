## The verdict

findings = Findings
verdict-errors = This feed breaks its promises on { $n } { $n ->
    [one] point
   *[other] points
}.
verdict-leaks = Retracted or personal content may be public, on { $n } { $n ->
    [one] point
   *[other] points
}.
verdict-errors-in-file = This file breaks the contract on { $n } { $n ->
    [one] point
   *[other] points
}.
verdict-no-errors = No errors were found
verdict-no-errors-so-far = No errors were found in what was checked
verdict-warnings = { $clean }, but { $n } { $n ->
    [one] point needs
   *[other] points need
} attention.
verdict-advice = { $clean }; { $n } { $n ->
    [one] point is
   *[other] points are
} worth a look.
verdict-nothing-read = Nothing has been read yet that could be judged.
outcome-counts = Of { $total } rules: { $failed } with findings, { $passed } passed, { $unchecked } not checked and { $void } not applicable.
basis-records = This rests on { $n } { $n ->
    [one] record
   *[other] records
}.
basis-incomplete = The feed was not read to its end.
basis-organisation = It covers only organisation { $code }.
basis-probing = The thorough check of { $moment } sent { $n } extra { $n ->
    [one] request
   *[other] requests
}.
basis-compared = New and fixed are since { $moment }.
checking = Checking: { $n } extra { $n ->
    [one] request
   *[other] requests
} sent

## A finding

level-error = Error
leak = Leak
level-warning = Warning
level-advice = Advice
gravity-label = Gravity
tally-errors = { $n } { $n ->
    [one] error
   *[other] errors
}
tally-leaks = { $n } { $n ->
    [one] leak
   *[other] leaks
}; { $rest } in all
tally-warnings = { $n } { $n ->
    [one] warning
   *[other] warnings
}
tally-advice = { $n } { $n ->
    [one] piece
   *[other] pieces
} of advice
tally-none = No findings
actor-griffie = The griffie
actor-supplier = The supplier of the council information system
actor-aggregator = The aggregator
actor-publisher = Whoever runs the feed: the supplier or the aggregator
finding-cases = { $n } { $n ->
    [one] case
   *[other] cases
}
finding-cases-before = was { $n }
finding-unconfirmed = { $n } still open and not checked this time
finding-unconfirmed-all = still open, not checked this time
finding-new = New
finding-matters = Why it matters
finding-contract = The contract
finding-fix = How to fix it
finding-actor = Who must act
finding-examples = Examples
finding-more = And { $n } more.
finding-coverage = sample: { $checked } of { $of }
rules-fixed = Fixed
rules-passed = Passed
rules-unchecked = Not checked
rules-not-applicable = Not applicable

## One case

case-record = Record #{ $number }
case-in-general = The feed itself
note-compare = see also #{ $number }
note-comes-after = comes after #{ $number }
note-missing-through = is missing, up to and including #{ $number }
note-head = head is { $number }
note-since = since { $moment }
note-cached-for = may be cached for { $duration }
note-share = { $part } of { $whole }
note-limit = { $given } records for limit={ $asked }
note-absent = is absent
note-line-not-json = Line { $line } is not JSON
note-not-the-file = the address gives something else than the file
note-no-documents = it has meetings with agendas, and not one document
note-no-resources = it has nothing in the feed
note-off-the-agenda = its meeting no longer lists it
note-gone-at-source = the supplier answers HTTP { $status } for its file, and gives others
note-unexpected = should not be there
note-different = differs
note-file = the file is still on { $host }
note-masked-number = holds the number *********
note-personal = contact details are masked here

## Why a rule was not judged

skip-not-requested = This needs a thorough check, with extra requests to the feed.
skip-needs-server = This needs the server; a file cannot show it.
skip-not-in-file = What this needs is not in the file.
skip-nothing-read = No page of the feed has been read yet.
skip-no-source-chosen = Pick an organisation first: this list has no records of its own.
skip-not-up-to-date = The feed has not yet been read to its end.
skip-on-its-way = A change may still be on its way. Check again in five minutes.
skip-hidden-by-browser = The browser hides this answer. The desktop app and the command line can see it.
skip-budget-spent = The allowed requests ran out. A full check has no such limit.
skip-no-answer = No usable answer came. { $cause }
skip-inconclusive = The answer was inconclusive.
skip-did-not-arise = This situation did not arise.
skip-too-few-records = There are too few records to judge this.
skip-explained-by = The finding { $rule } is in the way.
skip-no-update-times = The feed does not say when its organisations were updated.
skip-no-head = The feed gives no head.
skip-no-resource-endpoint = Even a live resource cannot be fetched under /organisaties/.
skip-no-addresses = The resources that were looked at have no usable address.
skip-never-seen = What this needs was gone before this copy could see it.
skip-copy-unreadable = Our own copy could not be read.
skip-not-examined = This rule is newer than the records in the copy, and has not seen them yet. Bring the copy up to date.
skip-other-protocol = This service has an API of its own and does not promise this.
skip-own-address-entered = The feed's own address was entered, not a domain.
skip-loopback = The feed runs on this device.
skip-aggregator = This is an aggregator.
skip-one-organisation = This copy is narrowed to one organisation.
skip-no-stream = The feed announces no stream.
skip-no-next = The feed does not use next.
skip-no-records = The feed has no records.
skip-no-retractions = Nothing was retracted.
skip-no-redacts = Nothing was redacted.
skip-no-files = There are no files to which this applies.
skip-no-documents = The feed carries no documents.

## A saved file

saved-empty = The file is empty.
saved-html = The file is a web page, not JSON.
saved-with-headers = The file starts with the HTTP headers, as after “curl -i”.
saved-cut-off = The JSON in the file stops halfway.
saved-not-json = The file is not JSON: it goes wrong on line { $line }, at character { $column }.
saved-other-json = The file is JSON, but holds no page, record or service document of an ORI feed.
saved-broken-page = A page in the file has no list of “records”, or promises more without giving a cursor.
saved-too-large = The file is larger than 256 MiB.
saved-too-many-cells = The workbook is too large once it is unpacked: over 8 million cells, counting the empty ones before a filled one, or over 128 MiB of text.
saved-too-many-records = The file holds more than 500,000 records, or more than 100,000 on one page.
saved-advice = Save the answer of the feed or the snapshot unchanged as JSON, or the records as NDJSON.
saved-too-large-advice = Split the file, or check the feed by its address.

## The report and the letter

report-title = Findings on { $name }
report-feed = Feed
report-moment = Looked at on
report-numbers = Numbers read
report-made-with = Made with
report-failed = Not in order ({ $n })
report-passed = In order ({ $n })
report-evidence = Evidence
report-evidence-in-file = The evidence of each retraction is in the report as JSON.
report-not-complete = Not complete
report-still-in = Still in { $feed }: { $places }
report-disclaimer = This report tests against the draft of the ORI publicatiefeed (0.0.2). It holds no titles or other content, and is no judgement of legal compliance.
letter-greeting = Dear Sir or Madam,
letter-intro = On { $moment } we tested { $subject } against the draft of the ORI publicatiefeed. This brought up the following { $n ->
    [one] point
   *[other] { $n } points
}.
letter-see-report = The explanation and the examples are in the attached report.
letter-request = Would you let us know whether you recognise this, and when it will be fixed?
letter-closing = Kind regards,

## The chain's rules

note-upstream = #{ $number } upstream
skip-upstream = The feed upstream could not be read. { $cause }
skip-no-upstream = This feed names no feed upstream.
skip-not-measured = The aggregator gives no count of what it lacks.
skip-no-imports = The feed says nothing about imports of its own.
skip-no-supplier-route = The feed reads no supplier's system.
