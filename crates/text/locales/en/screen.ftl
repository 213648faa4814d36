## Signals

signal-bsn = Citizen service number (BSN)
signal-identity-document = Passport or identity card
signal-hidden-text = Text that can be copied but not seen
signal-contact-details = A private person's details
signal-marked-confidential = Marked as secret or confidential
signal-file-differs = The file differs from its record's checksum or size

## A document

screened-flagged = Needs a look
screened-harmless = Looked at, harmless
screened-unread = Not read
screened-partly-read = Partly read
screened-clean = No signal found
screened-on-pages = { $what } (p. { $pages })
screened-document = Document
screened-state = Result
screened-signals = Signals
screened-link = Link

## Why something was not read

not-read-password = Needs a password
not-read-damaged = Damaged
not-read-empty = Holds no text
not-read-unknown-format = A format that cannot be read; save it as PDF
not-read-not-the-file = A web page or a notice in the file's place
not-read-too-large = Too large
not-read-too-many-pages = Too many pages
not-read-unpacks-too-large = Too large when unpacked
not-read-too-deep = Nested too deeply
not-read-too-complex = Too many letters, shapes or cells
not-read-picture = A scan, or a picture that may hold text
not-read-unknown-letters = Its fonts do not say which letters they draw
not-read-attachments = Holds other files
not-read-hidden-layers = Has layers that are switched off
not-read-floating-shape = A shape may cover text; screen it as PDF
not-read-ocr-failed = Text recognition failed
not-read-timed-out = Reading took too long
not-read-out-of-memory = Reading took too much memory
not-read-crashed = The reader crashed on it
not-read-cannot-open = Cannot be opened
not-read-no-file = The feed gives no address of a file
not-read-not-fetched = Not fetched
not-read-not-screened-yet = Not screened yet

## The verdict

screening-no-documents = There are no documents to screen.
screening-flagged = { $flagged ->
    [one] 1 document needs
   *[other] { $flagged } documents need
} a look, out of { $total }.
screening-nothing-read = No document was read, so nothing is known.
screening-only-harmless = No signal was found in what was read, apart from { $n } marked as harmless.
screening-all-clean = No signal was found in { $n ->
    [one] the document
   *[other] the { $n } documents
}.
screening-none-in-what-was-read = No signal was found in what was read.
screening-caveat = Only six signals are looked for. A document without them can still hold personal data.
gap-documents-unread = { $n ->
    [one] 1 document was
   *[other] { $n } documents were
} not read, or only in part.

## Errors

screen-no-meeting = The feed has no published meeting with that id or link.
screen-no-document = The feed has no published document with that id or link.
screen-ambiguous = That id fits more than one.
screen-id-advice = Give its whole key, as in gm0363/Informatieobject/1234, or the link that the feed has for it.
screen-not-flagged = The present version of { $key } has no signal to mark.
screen-not-flagged-advice = It may have changed since you looked. Screen it first.

## The command line

cli-screening = Screening: { $done } of { $total } documents
cli-screen-ocr-hint = Add --ocr to read scans and pictures.
cli-screen-more = { $n } more were not read whole; --format csv lists all.
cli-no-tesseract = --ocr needs Tesseract with Dutch, and that was not found.
cli-no-tesseract-advice = On Debian or Ubuntu: sudo apt install tesseract-ocr tesseract-ocr-nld. On macOS: brew install tesseract tesseract-lang. On Windows, choose Dutch in Tesseract's installer and add its folder to PATH.
cli-screen-needs-feed = --meeting, --since, --until, --harmless, --not-harmless, --again and --offline are for a feed.
cli-screen-needs-feed-advice = Leave them out, or give one address instead of files.
cli-no-files = There are no files in that folder.
cli-no-files-advice = Give the files to screen, or a folder that holds them.

## The page

screening = Screening
screen-now = { $n ->
    [one] Screen 1 document
   *[other] Screen { $n } documents
}
screen-now-detail = Fetches the files one by one, the newest first, and looks for BSNs, identity documents, personal details and text under a black box. No file or found value is kept. Scans and pictures are read only by the command line, with --ocr.
screening-progress = { $done } of { $total } documents
screened-count = { $n } screened
screen-meeting = Screen its documents
screening-of-meeting = The documents of
all-documents = All documents
mark-not-harmless = Needs a look after all
page-short = p. { $n }
flagged-count = { $n ->
    [one] One document needs a look
   *[other] { $n } documents need a look
}
flagged-detail = A screening found a signal, such as a BSN or text under a black box.
screen-own = Screen documents before you publish
screen-own-offer = Look for BSNs and text under black boxes. The files stay on this device.
screen-own-detail = Choose PDF, Word, Excel, ODF or text files, or drop them here. They do not leave this device, and nothing of them is kept.
choose-files = Choose files
