## The outcome

compare = Compare
compare-same = No differences: { $n } { $n ->
    [one] resource is
   *[other] resources are
} on both sides.
compare-organisations-lacking = The feed lacks { $n } of the { $total } organisations of the list.
compare-organisations-all = The feed has all { $n } organisations of the list.
compare-same-so-far = No differences among the { $n } that could be compared.
compare-differs = { $n } { $n ->
    [one] difference
   *[other] differences
}; { $equal } equal.
compare-scope = Only what both sides cover is compared: { $types }, of { $organisations }.
compare-by-key = A table has only keys, so no content was compared.
compare-column-op = operations from column “{ $column }”
compare-column-type = types from column “{ $column }”
compare-column-organisation = organisations from column “{ $column }”
compare-column-id = ids from column “{ $column }”
compare-sheet = the sheet “{ $sheet }”
compare-read = Read of { $source }: { $n } { $n ->
    [one] row
   *[other] rows
} ({ $first }–{ $last }), with { $columns }.
compare-organisations-only = The file has no ids, so only its organisations were compared.
compare-left-out = { $side } has { $n } more { $n ->
    [one] resource
   *[other] resources
} outside that.
compare-without-key = { $side } has { $n } { $n ->
    [one] row or record
   *[other] rows or records
} without a usable key.
compare-lacks-history = Not all of the history of { $side } was read, so what it retracted may show as only on the other side.
compare-unsettled = { $n } { $n ->
    [one] resource
   *[other] resources
} changed during the comparison and { $n ->
    [one] was
   *[other] were
} set aside.
side-snapshot = the fresh snapshot
group-held = Retracted on one side, still held on the other
group-different = Other content
group-only = Only in { $side }
difference-held = Still in { $holder }. { $operation } in { $other }: { $reason }.
difference-newer = The version in { $side } is newer.
difference-unordered = Which is newer is not known.

## What cannot be compared

compare-same-copy = Both sides are the same feed.
compare-same-copy-advice = Choose another feed or a file, or compare with a fresh snapshot.
compare-nothing-shared = The two sides have nothing in common: one covers { $left }, the other { $right }.
compare-nothing-shared-advice = Check that both are about the same organisation and the same types.
table-other-format = The file is neither UTF-8 text nor an XLSX workbook that opens.
table-format-advice = Save it as XLSX without a password, or as “CSV UTF-8”.
table-no-keys = The file has no keys: no column is headed as ids, and none holds an id, link or organisation that the other side knows.
table-no-rows = The table has a header, but no rows with an id.
table-keys-advice = Give records as the feed publishes them, or a table with a column “bronidentificatie” or “id”, and if need be “organisatiecode” and “resourceType”.
table-not-utf8 = Row { $row } has a letter that is not saved as UTF-8. Excel's plain “CSV” is in Windows-1252.
table-rounded = The id in row { $row } was rounded by a spreadsheet, as in 1.23E+11.
table-rounded-advice = Export the list again, with that column as text.
table-unknown-organisation = The organisation in row { $row } is not known.
table-unknown-organisation-advice = Use a code such as gm0363, or the name that the feed gives it.
table-ambiguous = The id in row { $row } fits more than one resource.
table-ambiguous-advice = Add the columns “organisatiecode” and “resourceType”.

## The page

compare-title = Does another copy agree?
compare-with-feed = With another feed
compare-feed-label = Its domain or address
compare-with-snapshot = With a fresh snapshot
compare-snapshot-detail = Shows whether the feed's history adds up to its current state.
compare-snapshot-start = Read the snapshot
compare-with-file = With your own file
compare-file-detail = Records as JSON or NDJSON, or a table or list of ids, links or municipalities. It does not leave this device.
compare-busy = Comparing…
compare-moment = { $left } and { $right }, on { $moment }.
compare-fields-gone = One side no longer has this content.
