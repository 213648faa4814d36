## Progress

cli-looking = Looking for the feed
cli-connecting = Connecting
cli-reading = Reading: { $records } { $records ->
    [one] record
   *[other] records
}
cli-reading-with-time = Reading: { $records } records, about { $time } left
cli-reading-snapshot = Reading the current state: { $records } { $records ->
    [one] record
   *[other] records
}
cli-erasing = Erasing retracted content
cli-examining = Holding earlier records to new rules
cli-waiting = Waiting for changes. Ctrl-C stops.
cli-retrying = { $cause } Trying again in { $wait }.

## Labels

cli-feed = Feed
cli-role = Role
cli-head = Highest number
cli-copy = Copy
cli-synced = Synced
cli-lag = Lag
cli-cursor-lag = Lag of the cursor
cli-organisations-label = Organisations
cli-records-label = Records
cli-code = Code
cli-organisation = Organisation
cli-updated = Updated
cli-state = State
cli-source = Source
cli-number = No.
cli-stored = Stored
cli-type = Type
cli-id = Id
cli-title = Title
cli-operation = Action
cli-reason = Reason
cli-size = Size

## Results

cli-up-to-date = up to date
cli-no-lag = none: the feed has nothing newer
cli-not-read = nothing read yet
cli-cursor-refused = unknown: the cursor has expired, or is not this feed's
cli-records = { $n } { $n ->
    [one] record
   *[other] records
}
cli-resources = { $n } { $n ->
    [one] live resource
   *[other] live resources
}
cli-retractions = { $n } { $n ->
    [one] retraction
   *[other] retractions
}
cli-organisations = { $n } { $n ->
    [one] organisation
   *[other] organisations
}
cli-holds = { $records } { $records ->
    [one] record
   *[other] records
}, { $live } { $live ->
    [one] live resource
   *[other] live resources
}, { $retractions } { $retractions ->
    [one] retraction
   *[other] retractions
}
cli-freshness-counts = { $current } current, { $stale } behind, { $unknown } unknown
cli-written = Wrote { $what } to { $file }
cli-copies-in = { $count } { $count ->
    [one] copy
   *[other] copies
} in { $folder }
cli-remove-open-cases = Nothing was removed, because { $n ->
    [one] an open case would be lost with its evidence
   *[other] { $n } open cases would be lost with their evidence
}: { $keys }.
cli-remove-open-cases-advice = Keep the evidence with `ori-inspector backup`. To remove all the same, add --with-cases.
cli-removed = Removed { $n } { $n ->
    [one] copy
   *[other] copies
}.

## What a copy cannot vouch for

cli-directory = Each organisation here has a feed of its own. Pick one with --organisation to read its records.
cli-provisional = The copy has not reached the end of the feed, so what it holds is provisional. “ori-inspector sync” reads on.
cli-limited-history = This feed keeps only part of its history, so older retractions are not known.
cli-quick-start = This copy started from the state of { $date }, so earlier retractions are not known. --from-start reads them.
cli-cursor-expired = The copy's cursor had expired on { $date }, so retractions from before that day may be missing.
cli-disappeared = { $n } { $n ->
    [one] resource has
   *[other] resources have
} disappeared without a retraction that this copy saw.
cli-doubted = The snapshot lacks { $n } { $n ->
    [one] resource
   *[other] resources
}, and the feed does not confirm the loss. The copy keeps them until a snapshot still lacks them an hour later, or until you give --accept-disappeared.
cli-with-problems = { $n } { $n ->
    [one] record departs
   *[other] records depart
} from the contract.

## Servers

cli-serving-personal = Open this address in a browser. The relay works only for this computer. Ctrl-C stops.
cli-serving-shared = The relay reaches only the hosts on its list ({ $n } { $n ->
    [one] entry
   *[other] entries
}). Ctrl-C stops.
cli-no-relay-tag = This site's index.html has no meta tag named ori-relay, so the page will not use the relay.
cli-demo-running = These are a fictional aggregator and two bronhouders. Try “ori-inspector sync { $url }” in another terminal. Ctrl-C stops.

## Failures

cli-error = Error: { $cause }
cli-tried = Tried:
cli-step-found = service document
cli-step-refers = refers to { $n } { $n ->
    [one] address
   *[other] addresses
}
cli-several-feeds = This address leads to { $n } feeds.
cli-several-feeds-advice = Give the address of one of them.
cli-similar = Perhaps you mean:
cli-organisation-advice = Pick one with --organisation CODE. “ori-inspector status ADDRESS” lists the codes.
cli-no-copy = There is no readable copy by this address or id.
cli-no-copy-advice = “ori-inspector copies” lists what there is. A copy of one organisation needs --organisation too.
cli-interrupted = Stopped before the end.
cli-interrupted-advice = What was read is kept, and the next run goes on from there.
cli-stalled = The server has sent nothing for { $time }, or is far too slow.
cli-very-large-advice = Choose --from-start to read all of it, --from-snapshot to start from the current state, or --organisation CODE for one organisation.
cli-locked-advice = Meanwhile status works, and so do retractions and export with --offline.
cli-cache-is = The copies are in { $folder }; --cache chooses another folder.
cli-file-failed = Cannot write { $file }: { $detail }
cli-file-failed-advice = Check that the folder exists and has room, and that no other program has the file open. An existing file was left as it was.
cli-output-failed = Cannot write the result: { $detail }
cli-file-needed = This format needs a file here.
cli-file-needed-advice = Name a file with --output.
cli-no-site = No built site (index.html) was found in { $folders }
cli-no-site-advice = Name its folder with --site. In a checkout of the source, “cargo xtask dist” builds it in dist.
cli-host-list-needed = A relay that other computers can reach needs a list of hosts.
cli-host-list-needed-advice = Give it with --allow-host, or leave out --listen.
cli-cannot-listen = Cannot listen on { $address }: { $detail }
cli-cannot-listen-advice = Choose another port with --port; 0 picks a free one.
cli-demo-failed = The example feeds cannot be served: { $detail }
cli-demo-failed-advice = “ori-inspector demo --help” lists the options.

## Checking

cli-specimen-running = This is the fictional municipality of Proefdorp. Try “ori-inspector check { $url }” in another terminal. Ctrl-C stops.
cli-unreadable-file = Cannot read { $file }: { $detail }
cli-unreadable-file-advice = Check the name. If it is an address, put https:// before it.
cli-wrong-format = This command cannot write that format.
cli-wrong-format-advice = Choose one of these with --format: { $formats }.
cli-no-letter = There is no letter: no finding is the supplier's to fix.
cli-restarted-advice = Read the feed anew with --start-afresh. What was observed so far is kept; the old content is erased.
cli-restarted-caveat = The feed has other numbers now, so this copy no longer follows it and may hold what was retracted since. --start-afresh reads it anew.
cli-damaged-advice = “ori-inspector check ADDRESS” reads again what the feed still has. If this stays, restore a backup, or find the copy’s id with “ori-inspector copies” and remove it with “ori-inspector remove ID”.
cli-beyond-repair-advice = This part cannot be read again. Restore a backup, or find the copy’s id with “ori-inspector copies” and remove it with “ori-inspector remove ID”.
cli-passed-on-sample = Passed, on a sample

## Tracing and comparing

cli-chain-running = These are two fictional aggregators in a row, and their bronhouder. Try “ori-inspector trace { $url } --all” in another terminal. Ctrl-C stops.
cli-no-request = There is no request to send: nobody is known to have anything left to do.
cli-request-to = To: { $contact }
cli-more-differences = And { $n } more; --format json, csv or xlsx gives them all.
cli-snapshot-needs-feed = Only a feed has a snapshot.
cli-snapshot-needs-feed-advice = Give the feed's address, or a second side to compare the file with.
