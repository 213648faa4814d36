## What a verdict does not cover

gap-not-read-whole = The feed has not been read to its end.
gap-unknown-since = What has happened since { $moment } is not known.
gap-nothing-known = Nothing could be read of the feed.
gap-freshness-unknown-since = The service document cannot be read, so how current the feed is has been unknown since { $moment }.
gap-freshness-not-given = The feed does not say for every organisation how current it is.
gap-rules-unchecked = { $n } { $n ->
    [one] rule was
   *[other] rules were
} not checked.
gap-rules-sampled = { $n } { $n ->
    [one] rule
   *[other] rules
} saw only a sample.
gap-left-out = { $feed } was left out. { $cause }
left-out-copy = Your copy { $id }
left-out-other-ids = It has this organisation under ids of its own, which cannot be matched.
gap-history-unseen = The history of { $feed } was not read { $span }, so retractions of that time are lacking.
span-between = from { $from } to { $until }
span-until = up to { $until }
span-from = from { $from } on
span-always = for any time
gap-places-unanswered = { $n } { $n ->
    [one] place
   *[other] places
} that may still have it could not be read.
gap-places-unchecked = { $n } { $n ->
    [one] place
   *[other] places
} could not be checked.
gap-file-seen-gone = The file was last seen gone on { $moment }. Its address was then erased, so it was not asked for again.
gap-untraced = { $n } older { $n ->
    [one] retraction of it was
   *[other] retractions of it were
} not followed; the later ones cover the same content.
gap-unsettled = Not all that was retracted has been seen gone yet.
gap-guessed = This is a guess: nothing has exactly that address, and this has the same id in its own.
gap-in-doubt = The copy of { $side } may not match the feed: it ends early, or a snapshot lacked some of it.
gap-sheet-unread = The sheet “{ $sheet }” has no ids, and was not read.
gap-lines-not-json = { $n ->
    [one] Line { $rows } is
   *[other] Lines { $rows } are
} not JSON, and left out.
rows-named = { $n ->
    [one] Row { $rows }
   *[other] { $n } rows ({ $rows })
}
gap-rows-rounded = { $rows }: left out, since a spreadsheet has rounded the id, as in 1.23E+11.
gap-rows-ambiguous = { $rows }: left out, since the id fits more than one resource. Add its organisation and type.
gap-rows-other-organisation = { $rows }: left out, since the other side does not know the organisation.
gap-rows-may-be-retracted = { $rows }: the id is that of a retracted resource, but the organisation or the type is not. Look at it yourself.
gap-rows-unknown-type = { $rows }: the type is not known, so the id alone was compared.
gap-rows-unknown-op = { $rows }: the operation is not known, so it counts as live.
gap-rows-guessed = { $rows }: the link was matched by the id in it, which is a guess.
not-covered = Not covered
freshness-unknown-since = Unknown since { $moment }
sentence-unknown-now = { $name } was updated up to { $moment } when the feed last said so. How current it is now is not known.
changes-empty-so-far = No change was seen in what could be read.
verdict-no-errors-until = No errors were found up to { $moment }, when the feed was last read
leak-open = Retracted or personal content is still public
leak-traces = { $n } retracted { $n ->
    [one] resource is
   *[other] resources are
} still public
leak-held-by = still at { $feeds }
leak-more = and { $n } more; trace the period to see them all
feeds-with-leak = { $n } with a leak
chain-unchecked = This feed copies from others, and has not been held against all of them. A retraction that it missed does not show here until then.
chain-check = Check the chain
chain-trace-all = Trace every retraction
cli-open-traces = { $n } retracted { $n ->
    [one] resource was
   *[other] resources were
} still public when last traced. Run `trace` again to see where.
cli-chain-unchecked = This feed copies from others, and has not been held against all of them. Run `check` or `trace --all` to see whether it missed a retraction.
