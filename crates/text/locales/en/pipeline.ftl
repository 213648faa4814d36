## A run in a pipeline

only-rules = This covers only the rules that were asked for: { $rules }.
baseline-cases = Against the baseline: { $new } new, { $accepted } accepted.
baseline-new-first = The new cases are listed first.
baseline-by-count = { $n } { $n ->
    [one] case is
   *[other] cases are
} accepted only by number, since not every case is listed. A new one could hide behind one that was mended.
baseline-accepted = Accepted by the baseline
baseline-not-json = The baseline is not JSON: it fails at line { $line }, column { $column }.
baseline-no-report = The baseline is no JSON report of “check”.
baseline-advice = Make one with “ori-inspector check ADDRESS --output baseline.json”.
baseline-other-feed = The baseline is of { $then }, and this check of { $now }.
baseline-other-feed-advice = Make a baseline of this one. If it is the same feed at another address, change feedUrl in the file.
baseline-saved-file = a saved file

## Explaining a rule

guide-fires-when = What is wrong
guide-sends-requests = sends requests
guide-any-protocol = also for OpenBesluitvorming
guide-place = Place in the contract
guide-no-place = None: this rule is ORI Inspector's own.
guide-bad = Bad example
guide-good = Good example
guide-notation = “#41 upsert doc-1” is short for the record with that sequenceNumber, op and bronidentificatie. Braces after it hold part of its data.
guide-demo = A whole feed with this fault
guide-ask-for-one = “ori-inspector rules ID” explains one, with examples.
