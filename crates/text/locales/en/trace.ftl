## The conclusion

conclusion-blind = Deleted without cause
conclusion-blind-detail = An aggregator deleted this, while the feed that it reads still publishes it.
conclusion-still-there = Not gone everywhere
conclusion-still-there-detail = The retraction has not taken effect in every feed and every place.
conclusion-on-its-way = Still on its way
conclusion-on-its-way-detail = Not every feed has had its turn yet. Trace it again later.
conclusion-feed-unread = Not known for every feed
conclusion-feed-unread-detail = It was found nowhere, but a feed or a server that may still have it could not be read.
conclusion-only-in-history = Found only in the history
conclusion-only-in-history-detail = A delete leaves the old versions in a feed's history. If those must go too, it takes a redact.
conclusion-kept-in-history = Still in a history that cannot be erased
conclusion-kept-in-history-detail = The content was to go everywhere, but this service keeps its old records, and anyone can read them.
conclusion-gone-where-checked = Gone where it could be checked
conclusion-gone-where-checked-detail = It was found nowhere, but not every place could be checked.
conclusion-gone = Gone everywhere in this chain
conclusion-gone-detail = Every place in every feed was checked.
conclusion-gone-earlier-detail = It was found nowhere.
trace-origin = { $operation } in { $feed } on { $moment }. Reason: { $reason }.
trace-limit = A feed does not know who reads it. Readers that are not among your feeds, search engines and web archives are outside this trace.

## Places

place-history = Feed history
place-snapshot = Snapshot
place-resource = Own address
place-file = File
place-references = References
place-copies = Own copies
place-present = Still there
place-pending = On its way
place-unchecked = Not checked
place-gone = Gone
place-void = Not applicable
place-reason-never-carried = This feed never carried it.
place-reason-not-in-history = The history has none of its content.
place-reason-in-history = Record #{ $number } still has the content.
place-reason-kept-after-delete = Record #{ $number } still has the content, as a delete allows.
place-reason-kept-by-service = Record #{ $number } still has the content: this service never erases its history.
place-reason-history-not-read = That part of the history was not read.
place-reason-not-listed = The snapshot does not list it.
place-reason-listed = The snapshot still lists it.
place-reason-snapshot-too-large = The snapshot is too long to search. A full trace reads all of it.
place-reason-served = Its address still gives the content.
place-reason-status = The address answers HTTP { $status }.
place-reason-republished = A new version with other content has taken its place.
place-reason-republished-unchanged = The redacted content was published again, unchanged.
place-reason-file-served = The file is still on { $host }.
place-reason-file-gone = { $host } answers HTTP { $status }.
place-reason-file-refused = { $host } answers HTTP { $status } and no longer gives it. Only its administrator can tell whether it is also erased.
place-reason-host-fails = { $host } answers HTTP { $status }, but gives no live file either.
place-reason-file-seen-gone = It was seen to be gone on { $moment }; its address was then erased.
place-reason-file-is-web-page = { $host } gives something else, such as a login page or a notice. The file may still be behind it.
place-reason-file-in-use = A live document points to the same address on { $host }, so the file may have been replaced.
place-reason-file-unknown = No copy has the file's address. Give it if you know it.
place-reason-no-file = It had no file.
place-reason-no-references = Nothing live refers to it.
place-reason-referred = { $n ->
    [one] { $by } still refers
   *[other] { $n } resources, among them { $by }, still refer
} to it.
place-reason-no-such-place = This service has no such address.
place-reason-other-protocol = References in this service's own format are not followed.
place-reason-feed-unread = The feed could not be read.
place-reason-seen-earlier = It was there on { $moment }, and could not be checked this time.
place-reason-copies-served = Of the { $total } addresses of its PDF, page image and stored file, { $served } still { $served ->
    [one] gives
   *[other] give
} it.
place-reason-copies-gone = Its PDF, page image and stored file are gone ({ $total } addresses asked).

## A feed in the chain

hop-began = The retraction began here.
hop-blind = Deleted here, while it is live upstream.
hop-passed = Passed on after { $delay }.
hop-weakened = The redact became a delete here, after { $delay }.
hop-overtaken = It skipped the delete, and has what was published since.
hop-stopped = It stopped here: the feed calls itself current, and lacks the retraction.
hop-erased-quietly = It stopped here: the content was erased without a retraction, so its readers were never told.
hop-not-told = The previous feed in the chain has not passed it on properly.
hop-on-its-way = The retraction has not arrived yet.
hop-overdue = The retraction should have arrived by now.
hop-live = It is live here, and was not retracted.
hop-retracted = It was retracted here.
hop-unseen = The copy missed the part of the feed where the retraction would be.
hop-unread = Not read. { $cause }
hop-reads = Reads { $feed }.
hop-supplier = Gets it from the supplier, not from a feed, so the trace ends here.
hop-named-supplier = Gets it from { $supplier }, not from a feed, so the trace ends here.
hop-loop = Its herkomst leads back to a feed in this chain.
hop-too-long = The chain goes on, but no more than { $n } feeds are followed.
hop-elsewhere = It reads a feed outside this chain.
hop-renamed = It has another identity here: { $key }.
upstream-no-address = The herkomst is not a web address.
upstream-not-listed = This feed does not list the organisation.
upstream-history-skipped = Its copy lacks the older history, where a retraction may lie.
feed-not-read = { $feed } was not read. { $cause }

## The timeline

trace-timeline = Timeline
trace-public = How long it was published
estimated = { $value } (estimate)
public-period-ongoing = { $duration } so far
public-period-outlasted = { $published }, but it can still be had there: { $total }

## What cannot be traced

trace-unknown = No resource with this id or link is known in this chain.
trace-unknown-advice = Check the id, or pick the retraction from the list. If only a source of this feed knows it, give the whole key: code/type/id. A link is recognised if a copy saw the document before it was redacted, or if the id is part of it.
trace-ambiguous = This fits more than one resource.
trace-ambiguous-advice = Give one of these keys.
trace-not-retracted = { $what } was not retracted in any feed that could be read.
trace-not-retracted-advice = If it must go, retract it at the source, in the council information system, and then trace it again. If it is gone there already, ask whoever runs this feed to remove it. You can look up where it is now.
source-needed = Each organisation here has a feed of its own.
source-needed-advice = Pick an organisation first.

## A period

period-trace-none = No retractions were found in this selection.
period-trace-none-so-far = No retractions were found in what could be read.
period-trace-complete = { $n ->
    [one] The one retraction has
   *[other] All { $n } retractions have
} taken effect wherever that could be checked.
period-trace-complete-so-far = { $n ->
    [one] The one retraction that was found has
   *[other] The { $n } retractions that were found have
} taken effect, but there may be more.
period-trace-incomplete = { $n } of { $total } retractions { $n ->
    [one] is
   *[other] are
} not complete.
period-trace-partly = { $n ->
    [one] One retraction counts
   *[other] { $n } retractions count
} as complete although a place could not be checked. A file may still be online: open the trace to see why, and give the file's address if you have it.
period-trace-progress = Tracing: { $traced } done, { $done } of { $total } organisations
period-trace-delays = Delay per hop
period-trace-delays-detail = From a retraction in one feed to the same one in the next. The solid part is the median, the whole bar the longest.
delay-figures = { $n } passed on: median { $median }, longest { $longest }
delay-lacking = { $n } not arrived
period-trace-outcome = Outcome
period-until = Up to { $until }
period-from = From { $from }
period-between = From { $from } to { $until }
period-all = All retractions
period-label = Period
period-trace-where = Who must act

## The evidence and the request

evidence-title = Trace of { $what }
evidence-period-title = Retractions in { $name }
evidence-places = Per feed and per place
evidence-requests = Requests
evidence-requests-detail = Each feed was first read to its end. These requests followed. A file's address is given by its hash, since it may tell what the file is.
evidence-read = Read up to #{ $number } on { $moment }.
evidence-file = Headers of a file on { $host }; SHA-256 of its address: { $hash }
evidence-body = SHA-256 of the answer: { $hash }
evidence-earlier = Earlier results
evidence-disclaimer = This report says what was seen at the stated times. It holds no retracted content, and is no judgement of legal compliance.
request-subject = Request about the retraction of { $what }
request-intro = This is about { $key }. { $origin }
request-seen = On { $moment } we saw the following in your feed, { $feed }:
request-seen-on-host = On { $moment } we saw the following on your server, { $host }:
request-remove = Would you remove it from these places, see to it that your feed passes the retraction on, and let us know when that is done?
request-remove-file = Would you remove the file, and let us know when that is done?
request-restore = Would you publish it again, or let us know why it was deleted?

## The chain

chain = Chain
chain-sources = Reads from
chain-readers = Is read by
chain-not-asked = Not asked yet
chain-supplier = Supplier route, no feed
chain-any-supplier = Supplier
chain-up-to = { $freshness }, up to { $moment }
chain-no-sources = This feed names no feed that it reads.
chain-no-readers = None of your other feeds reads this one. Open a feed that does, and it is drawn here.
chain-unlinked = Your other feeds that carry these organisations, with no herkomst that leads here: { $feeds }. A trace looks there too.

## The page

trace = Trace
trace-one = Is it gone everywhere?
trace-intro = Follows a retraction from its source through every feed that copies it. Feeds upstream are added to your feeds, with only the organisation that is needed. No file is downloaded.
trace-label = Id, or link to the page or the file
trace-named = Trace { $what }
trace-this = Trace this retraction
trace-again = Trace again
trace-options = More options
trace-file-label = Address of the file
trace-also-label = Another feed that may hold a copy
trace-full = In full: read long snapshots to their end
trace-forget = Forget the feeds and files that I gave earlier
trace-busy = Reading the chain…
trace-moment = Traced on { $moment }.
trace-is-earlier = This is an earlier result.
trace-results = All results
trace-given-files = { $n ->
    [one] the address of its file
   *[other] { $n } addresses of its file
}
trace-remembers = Given by you, and used again next time: { $what }.
trace-gravest = It was retracted { $n } times. This is the one that fared worst.
trace-all-retractions = Its retractions
trace-others = Its other retractions
back-to-tracing = Back to tracing
request-to = Request to { $feed }
period-trace-title = All retractions of a period
period-trace-start = Trace them all
job-stop = Stop
download-ledger = Download the ledger
noun-ledger = Ledger
retracted-upstream = Retracted upstream; content erased
state-retracted-upstream = This feed still publishes it, but a feed upstream has retracted it. So its content is erased from your copy.
export-left-out = { $n } live { $n ->
    [one] resource was
   *[other] resources were
} left out: the content is known to be retracted, or was damaged here.
export-has-bsn = { $n } { $n ->
    [one] record
   *[other] records
} in this file may hold a BSN. It is as published, so the number is not masked.
chain-intro = Which feed reads which. An arrow says how current the feed at its point is, by its own account.
chain-this = This feed
chain-ask = Ask { $n ->
    [one] the source
   *[other] the { $n } sources
} too
chain-more = { $n } more { $n ->
    [one] source
   *[other] sources
}
chain-troubled = { $n ->
    [0] None of them is behind
    [one] One needs attention
   *[other] { $n } need attention
}
try-chain = Follow a retraction
try-chain-detail = A fictional chain of three feeds, in which not every retraction arrives.
try-national = See what a national aggregator keeps
try-national-detail = A fictional one that works as OpenBesluitvorming does: with a failing source, a gap, and a takedown that left traces.

trace-public-detail = The faded part of a bar came after the retraction began.

## Where it is now

locate = Where is it now?
locate-title = Where { $what } is now
locate-held = It is in { $n } of { $total } { $total ->
    [one] feed
   *[other] feeds
}.
locate-nowhere = It was found in no feed.
locate-detail = A retraction has to reach each of these places.
locate-moment = Looked up on { $moment }.
locate-again = Look again
place-there = There
place-not-there = Not there
locate-in-history = Record #{ $number } has the content.
locate-listed = The snapshot lists it.
locate-served = Its address gives the content.
locate-file-served = The file is on { $host }.
locate-referred = { $n ->
    [one] { $by } refers
   *[other] { $n } resources, among them { $by }, refer
} to it.
