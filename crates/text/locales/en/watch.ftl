## Alerts

alert-failing = { $name }: the feed cannot be read. { $cause }
alert-failing-over = { $name }: the feed can be read again.
alert-cannot-store = { $name }: we cannot store what the feed gives, so it is not being watched. { $cause }
alert-cannot-store-over = { $name }: what the feed gives is being stored again.
alert-not-listed = The feed does not have this organisation.
alert-falls-behind = { $name } is behind: it was last updated on { $moment }.
alert-behind-undated = { $name } is behind.
alert-behind-over = { $name } is no longer behind.
alert-retracted = { $name }: { $what } was retracted, and is still public at { $holders }.
alert-leak-finding = { $name }: a leak in { $what }. { $wrong }.
alert-flagged = { $name }: the screening of { $what } found something that perhaps should not be public.
alert-leak-over = { $name }: the leak in { $what } is no longer found.
alert-finding = { $name }: { $wrong } ({ $rule }, { $cases }).
alert-finding-over = { $name }: the finding “{ $wrong }” ({ $rule }) is mended.
alert-dropped = No longer watched, and not seen to be over: { $text }
alert-public-leak = { $name }: something is public that perhaps should not be. Those who must act get the details.
alert-public-leak-over = { $name }: a possible leak is no longer found.

## Mail

mail-opened = New
mail-closed = Over
mail-subject-one = { $happening }: { $kind }, { $name }
mail-subject-many = Feed alerts: { $opened } new, { $closed } over
mail-subject-leak = Leak at { $names }. { $subject }
mail-leak-advice = Open the feed in ORI Inspector and paste the key under “{ $view }”: that shows who has it, with a request to each.
mail-footer = Sent by ORI Inspector. You get one message when something opens, and one when it is over.
kind-feed-failing = Feed fails
kind-finding = Finding

## The status site

board-title = Status of council feeds
board-made = Made on { $made }. The next round is due on { $next }. If that is long past, the watch has stopped and this page is out of date.
board-attention = { $n ->
    [one] { $n } of the { $total } organisations needs attention.
   *[other] { $n } of the { $total } organisations need attention.
}
board-unknown = { $n ->
    [one] Of { $n } of the { $total } organisations it is not known how it stands.
   *[other] Of { $n } of the { $total } organisations it is not known how they stand.
}
board-fine = No problems were found in what was checked.
board-by-state = By state
board-state = State
board-supplier = Supplier or feed
board-needing-attention = Need attention
board-all = All organisations
board-updated = Updated
board-history = Last 90 days
board-history-words = Days current: { $current }. Behind: { $behind }. Not known: { $unknown }.
board-history-detail = The oldest day is on the left. A day counts as behind if any round of that day found it so.
board-last-read = Last read
board-last-checked = Last thorough check
board-never = Not yet
board-documents = Inside documents
board-not-screened = Not looked at.
board-screened = { $n ->
    [0] New ones are screened.
    [one] New ones are screened; one of this feed could not be read whole.
   *[other] New ones are screened; { $n } of this feed could not be read whole.
}
board-open-findings = Open findings
board-no-findings = None, in what was checked.
board-private-findings = Some are not described here, since that could lead to a document which should not be public.
board-findings-unknown = Not known.
board-whole-feed = of the whole feed
board-alerts = Alerts
board-atom = Alerts as Atom
board-no-alerts = No alert is open.
board-since = Since { $moment }
board-footer = Made by ORI Inspector. Times are those of the Netherlands. These pages never say which document leaks.
standing-leak = Possible leak
standing-findings = Has findings
standing-reading = Not fully checked yet
says-findings = The feed of { $name } has open findings.
says-unsettled = Not all that { $name } has retracted has been seen gone yet.

## The command

watch-round = { $feeds } watched; { $alerts }.
watch-feeds = { $n } { $n ->
    [one] feed
   *[other] feeds
}
watch-open-alerts = { $n } { $n ->
    [one] alert is open
   *[other] alerts are open
}
watch-failing-once = Could not be read this round: { $feeds }
watch-undelivered = Not delivered to { $to }: { $cause }. It is tried again next round.
watch-the-webhook = the webhook
watch-rows-skipped = These rows of the list hold no address: { $rows }
watch-unmatched = { $to } is to hear of “{ $organisation }”, but no watched feed has that organisation.
watch-config-wrong = { $file }, line { $line }: { $cause }
watch-config-advice = Nothing was started. The manual’s page on watching has a whole example.
watch-bad-webhook = The webhook’s address must start with https:// or http://.
watch-running = Another process is watching this list with this cache.
watch-running-advice = Let it finish, or stop it first.
watch-cannot-write = { $file } cannot be written: { $cause }
watch-cannot-write-advice = Check the folder’s rights and free space. Alerts still go out, and may be repeated.
watch-state-damaged = { $file } holds what the watch remembers, and cannot be read.
watch-state-newer = { $file } was written by a newer release.
watch-state-advice = Move it away to begin anew. The copies and cases stay, and open alerts are sent once more.
