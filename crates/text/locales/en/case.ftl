## Cases

cases = Cases
cases-intro = A case is looked at again by itself while this app is open, until the document is gone everywhere.
cases-none-cli = No case has been opened in this copy.
cases-open = { $n ->
    [one] One open case
   *[other] { $n } open cases
}
says-open-cases = { $n ->
    [one] One case of { $name } is still open.
   *[other] { $n } cases of { $name } are still open.
}
case-title = Case: { $what }
case-open = Follow as a case
case-see = To the case
case-absent = This document has no case yet.
case-absent-advice = Open one without --offline, --close or facts.
case-reopen = Take it up again
case-close = Stop following it
case-see-trace = See every place, and the evidence
stage-still-there = Retracted, and still public
stage-not-retracted = Not retracted yet
stage-on-its-way = The retraction is on its way
stage-unknown = Not known whether it is gone
stage-closed-by-user = No longer followed, and not seen gone
stage-gone-where-checked = Gone, as far as could be checked
stage-gone = Gone everywhere in this chain
case-reference = Case number
case-discovered = Discovered
case-opened = Case opened
case-closed = Case closed
case-looked = Last looked at
case-given = { $value } (as given by the user)
case-holders = Who has or had it
case-file-server = File server { $host }
case-published = Published
case-request-sent = Request sent
case-retracted = Retracted
case-last-seen = Last seen there
case-gone = First seen gone
case-unchecked = Not established
case-seen-in = Where it was then
case-in-feed = Time in the feed
case-longest = Time public, at most
case-not-yet = Not yet
case-requests = Requests
case-requests-detail = The app sends nothing itself.
case-facts = Your own facts
case-facts-detail = They go on the fact sheet. Write no names or other personal data here.
case-sent-to = Request sent to { $holder }
case-save = Save
case-saved = Saved.
case-unknown-holder = “{ $holder }” is none of this case’s holders.
case-unknown-holder-advice = Choose from: { $holders }
fact-sheet = fact-sheet
fact-sheet-download = Download the fact sheet
fact-sheet-title = Fact sheet: { $what }
fact-sheet-method = Times of publication and retraction are the feeds’ own. “First seen gone” is the first look at which that holder no longer had it, so it may have gone sooner. Only the feeds listed here were looked at; who downloaded it cannot be seen.
fact-sheet-partly = Some place could not be checked, or a history that may keep it still does.
fact-sheet-disclaimer = This sheet holds no content. It is no legal advice, and does not say that any duty was met.
case-request-subject = Request to remove { $what }
case-request-intro = This is about { $key }, which should not be public.
case-request-source = Would you retract it with a redact, so that it also leaves the feed’s history, remove it from these places, and let us know when that is done?
