## Published

published = Published
meeting = Meeting
upcoming = Upcoming
meetings = Meetings
loose = Without a meeting
loose-intro = These belong to no published meeting, such as incoming post, or a document whose meeting is missing.
loose-empty = All that is published belongs to a meeting.
meetings-empty = This feed has no meetings. See “Without a meeting” for what it does hold.
gremium = Body
unknown-gremium = A body that is not in this copy
meetings-count = { $n ->
    [one] { $n } meeting
   *[other] { $n } meetings
}
items-count = { $n ->
    [one] { $n } agenda item
   *[other] { $n } agenda items
}
documents-count = { $n ->
    [one] { $n } document
   *[other] { $n } documents
}
sessions-count = { $n ->
    [one] { $n } session
   *[other] { $n } sessions
}
things-count = { $n ->
    [one] { $n } item
   *[other] { $n } items
}
agenda = Agenda
sessions = Sessions
part-of = Part of
agenda-items = Agenda items
documents = Documents
title-label = Title
id-label = Id
organisation-code = Organisation code
location = Location
undated = No date
contents = Contents
in-meeting = in
presence-missing = Missing
presence-retracted = Retracted
presence-withheld = Retracted, but still in this feed
presence-disappeared = Gone without a retraction
presence-elsewhere = Of another organisation
parts-missing = { $n } missing
parts-retracted = { $n } retracted
meeting-whole = All that this meeting refers to is in the feed
meeting-rest-whole = Nothing else that is referred to is missing
meeting-lacks = { $n ->
    [one] One part is missing from the feed
   *[other] { $n } parts are missing from the feed
}
meeting-retracted = { $n ->
    [one] One part was retracted
   *[other] { $n } parts were retracted
}
meeting-elsewhere = { $n ->
    [one] One part is of another organisation, and was not checked
   *[other] { $n } parts are of another organisation, and were not checked
}
meeting-empty = This meeting has no agenda and no documents in the feed
meeting-provisional = Whether all is there shows once the feed has been read
meeting-limit = A document that was never in the feed, or was erased from it before you opened this feed, does not show here. For that, compare with your own agenda.
meeting-unknown = This meeting is not in your copy. Pick one from the list.
meeting-documents = For the whole meeting
closed-session = Closed session
back-to-meetings = Back to the meetings
see-meetings = See the meetings
print = Print
is-it-gone = Is it gone everywhere?
link-to = { $kind } of { $title }

## Search

find = Search
find-label = Search this feed
find-placeholder = Search: title, date, id or link
find-results = Search results
find-hint = Above, type words from a title, a date such as 14-1-2026 or 14 January, or an id. You can also paste a link from your council portal.
found-count = { $n ->
    [one] { $n } result
   *[other] { $n } results
}
found-nothing = Nothing found. Titles were searched, not the text of documents. A retracted document is found only by its id or link.
found-nothing-of = Nothing found of { $name }. Titles were searched, not the text of documents. Choose all organisations to search the whole feed.
found-no-link = Your copy does not have this link. If the document was erased before you opened this feed, your copy never saw the link: search by its id instead.

## Changes

changes = Changes
since-date = Since
since-week = The past week
since-visit = Not yet seen
changes-since-date = What has changed since { $date }?
changes-since-visit = What has changed since you last looked, on { $moment }?
changes-since-opened = What has changed since you first opened this, on { $moment }?
mark-seen = Mark these as seen
unseen-stays = What was here when you opened this list counts as seen, and leaves it after half an hour.
changes-empty = Nothing changed in this period.
changes-empty-stale = Note that the feed is behind or incomplete, so more may have happened.
change-label = Change
change-new = New
change-new-or-changed = New or changed
changed-fields = Changed fields
changed-unknown = The earlier version is no longer there.
field-description = Description
field-start = Start
field-planned-start = Planned start
field-end = End
field-planned-end = Planned end
field-modified = Last changed
field-heading = Heading
field-handled = Dealt with
field-formality = Without debate
field-file-content = The file's content

## How current an organisation is

is-it-current = Is the information current?
sentence-current = { $name } is current: up to date as of { $moment }, { $route }.
sentence-facts = Current up to { $moment }; the information arrives { $route }.
sentence-route = The information arrives { $route }.
sentence-quiet = Nothing has been published since { $date }.
sentence-stale = { $name } has been behind since { $moment }; its information arrives { $route }.
sentence-unknown = It is unknown how current { $name } is; its information arrives { $route }.
sentence-discontinued = { $name } no longer exists, so nothing more will come.
standing-incomplete = Incomplete
standing-not-arriving = Nothing arrives
standing-not-imported = Not imported
standing-failing = Import fails
import-failing = The aggregator's import fails.
import-never = The aggregator has never imported it.
import-not-implemented = The aggregator lists this organisation, but does not import it yet.
import-not-implemented-advice = Ask whoever runs the aggregator to add it. Until then, use the organisation's own portal.
import-supplier-fails = That holds for all organisations of this supplier.
import-reason = Its reason: “{ $words }”
import-lacks = { $missing } of the supplier’s { $total } documents are missing.
succeeded-by = It was succeeded by { $name }.
open-successor = Open { $name }
title-cancelled = { $title } (cancelled)
arrives-by-feed = through the feed of { $host }
arrives-by-supplier = through the supplier { $name }
arrives-otherwise = probably through the supplier
arrives-directly = straight from the organisation
arrives-unknown = by an unknown route

## Exports

download-resources = Download the live resources
download-list = Download this list
download-missing = Download what has disappeared
download-agenda = Download the agenda
download-counts = Download the counts
download-fields = Download the fields
download-rules = Download all rules
export-progress = { $done } of { $total } rows
export-note = A later retraction does not reach a downloaded file.
export-too-long = An Excel file made here can have at most { $n } rows.
export-too-long-advice = Filter the list, choose CSV, or use the command line.
export-unsettled = Retractions kept arriving during the download.
export-unsettled-advice = Pause the reading of the feed, and try again.
export-failed = The file could not be made.
export-failed-advice = Reload the page, or choose CSV.
