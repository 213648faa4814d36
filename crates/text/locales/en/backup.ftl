## Making one

backup-title = Backup
backup-detail = Your copy is evidence that cannot be fetched again: what it saw and when, its findings and its traces. You restore a backup on the start page, also on another computer.
backup-warning = A backup holds the feed's content. A later retraction cannot reach that file: keep it safe, and no longer than you need it.
backup-download = Download a backup
backup-busy = Making the backup…
backup-made = Backup made of { $records } { $records ->
    [one] record
   *[other] records
}.
backup-damaged-segments = It lacks the content of { $n } damaged { $n ->
    [one] part
   *[other] parts
} of the copy. Its ledger is whole.

## Restoring

restore-title = Restore a backup
restore-detail = A backup may come from the site, the desktop app or the command line. The file stays on this device.
restore-choose = Choose a backup
restoring = Verifying and restoring { $file }…
restored = The copy of { $name } is restored, from a backup of { $when }.
restored-catches-up = It now reads on, and erases what was retracted since.
restored-open = Open { $name }
this-feed = this feed
restore-loss = Your copy of { $name } knows more than the backup of { $when }: { $what }.
restore-loss-unreadable = You already have a copy of { $name } that cannot be read. It may know more than the backup of { $when }.
restore-loss-records = { $n } { $n ->
    [one] record
   *[other] records
} that the backup lacks or saw later
restore-loss-traces = { $n } { $n ->
    [one] trace
   *[other] traces
}
restore-loss-cases = { $n } { $n ->
    [one] case
   *[other] cases
}
restore-loss-check = a later thorough check
restore-replace-advice = Nothing has changed yet. If you replace the copy, that is lost; back it up first if you need it.
restore-keep = Keep my copy
restore-replace = Replace it with the backup

## Why not

backup-foreign = This file is no backup of ORI Inspector.
backup-foreign-advice = Choose the file that ends in .oribackup. If it is in an archive, unpack it first.
backup-newer = This backup was made with a newer version of ORI Inspector.
backup-newer-advice = Restore it with the latest version.
backup-cut-off = The backup is incomplete or damaged: the file ends too soon.
backup-damaged = The backup is damaged.
backup-damaged-advice = Copy the file from the original again, or use another backup.
backup-file-failed = The file cannot be read or written ({ $detail }).
backup-file-failed-advice = Check the file and the free space, and try again.
backup-copy-changed = The copy kept changing while the backup was being made.
backup-copy-changed-advice = Wait until it is up to date, or pause its reading, and try again.

## On the command line

cli-backing-up = Making the backup
cli-backup-file-needed = A backup needs a file.
cli-restoring = Verifying and restoring the backup
cli-restore-replace-advice = Nothing has changed. --replace replaces the copy all the same; back it up first if you need it.
cli-restore-caught-up = It is up to date, and what was retracted since is erased.
cli-restore-not-caught-up = It is not up to date yet, and may hold what was retracted since. Bring it up to date with: { $command }
cli-restore-private = The feed is at a private address, which is contacted only when you type it yourself.
