## A period's table

span-public = Public
span-delay = Delay
span-at-least = at least { $duration }

## Making a dossier

fingerprint = Fingerprint
dossier-chain = Feeds traced
dossier-ledger-lacking = The ledger rows of { $feed } are not in this dossier, since the copy that was traced is not at hand.
dossier-keep-fingerprint = Record the fingerprint now, apart from the dossier: in the case file, or in a message to whoever will receive it.
fingerprint-proves = The same fingerprint proves that every file in the dossier is, byte for byte, what it was when that fingerprint was recorded, and that none was added or removed.
fingerprint-proves-not = It does not prove who made the dossier or when, that the feeds really answered as it says, or that the verdicts still hold. It is no signature: anyone can make another dossier, with a fingerprint of its own. So it counts only if it reached you by another way than the dossier.
dossier-readme-files =
    data/report.html: the report, to read and to print
    data/report.json: the same for programs, with every request
    data/table.csv: a row for each retraction, with the time public and the delay
    data/ledger.ndjson: the records that the verdicts rest on, without their content
    data/dossier.json: the scope and the verdicts above
dossier-readme-verify = This is a BagIt bag (RFC 8493). “ori-inspector verify” checks it, and so does any program that knows BagIt. Its fingerprint is the SHA-256 of tagmanifest-sha256.txt, not of the ZIP. It cannot stand in the dossier itself: ask the maker for it. The fingerprint counts only together with that check.

## Verifying one

dossier-is-that-one = The dossier is intact, and it is the one with this fingerprint.
dossier-intact = The dossier is intact: its files agree with its own checksums.
dossier-intact-advice = Whoever changes a file can also renew those checksums. Only if the fingerprint is the one that the maker recorded, is this their dossier, byte for byte.
dossier-changed = The dossier is not as it was made.
dossier-changed-advice = Its verdicts are not shown. Saving a file again, as from a spreadsheet, changes it too. Go back to the ZIP as you received it, or ask the maker for it.
dossier-other = This is not the dossier with that fingerprint.
dossier-other-advice = Its verdicts are not shown. It is another dossier, or it was changed and its checksums too. Check that you have the dossier's fingerprint, which is not the checksum of the ZIP.
dossier-expected = Expected
dossier-ignored = Not part of the dossier, and left by the operating system: { $files }
dossier-file-changed = Changed
dossier-file-missing = Missing
dossier-file-added = Added
dossier-file-duplicate = In the ZIP more than once
dossier-file-unreadable = Cannot be unpacked
dossier-file-other = Has another fingerprint

## Refusals

dossier-foreign = This is no dossier of ORI Inspector.
dossier-foreign-advice = Choose the dossier's own ZIP, or the folder that it unpacks to.
dossier-several = This holds more than one dossier.
dossier-several-advice = Verify the folder of each on its own.
dossier-damaged = This ZIP is damaged or cut off.
dossier-damaged-advice = Fetch it again. If another program still unpacks it, verify that folder.
dossier-locked = This ZIP has a password, or is packed in an unusual way.
dossier-locked-advice = Unpack it, and verify the folder.
dossier-too-large = This is larger than a dossier can be: { $megabytes } MB unpacked, in { $files } files.
dossier-too-large-advice = To verify one, choose only its own ZIP or folder. To make one, choose a shorter period or fewer organisations.
dossier-newer = This dossier was made by a later version of ORI Inspector.
dossier-newer-advice = Verify it with that version. Any browser opens data/report.html in it.
dossier-download = Download a dossier
dossier-not-made = The dossier could not be made.
verify-title = Verify a dossier
verify-offer = See what a colleague’s evidence says, and whether a byte of it has changed.
verify-detail = Choose the dossier’s ZIP, or drop it here. It does not leave this device.
verify-fingerprint-label = The fingerprint that its maker recorded, if you have it
verify-no-fingerprint = That is no fingerprint: one has 64 characters, from 0 to 9 and from a to f.
